import sys


def main() -> int:
    from logwhy.cli.rules import test_rules
    from logwhy.config.discovery import no_config

    return test_rules(no_config(), sys.argv[3:])
