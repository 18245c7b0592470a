import json


def load(text):
    try:
        return json.loads(text)
    except ValueError as error:
        raise RuntimeError("cannot load the settings") from error


load("{port: 80}")
