import logging
import warnings

import pytest


def test_logs_error():
    logging.getLogger("till").error("payment failed, retrying")
    warnings.warn("fail_fast is deprecated", DeprecationWarning)


@pytest.mark.xfail(reason="ValueError: not supported")
def test_failure():
    raise ValueError


@pytest.mark.skip(reason="cannot reach the printer")
def test_receipt():
    pass
