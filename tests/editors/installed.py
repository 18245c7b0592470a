"""What a test does when the editor that it drives is missing."""

import os

import pytest


def missing(reason):
    if os.environ.get("LOGWHY_REQUIRE_EDITORS") == "1":
        pytest.fail(f"{reason}, and LOGWHY_REQUIRE_EDITORS=1 allows no skip")
    pytest.skip(reason)
