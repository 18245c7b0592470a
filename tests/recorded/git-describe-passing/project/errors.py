class FatalError(Exception):
    pass
