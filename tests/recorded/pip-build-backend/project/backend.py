def prepare_metadata_for_build_wheel(metadata_directory, config_settings=None):
    return open("VERSION").read()
