import os

import pytest


def missing(what):
    """Skip for want of a browser or a data set, except in CI, where that must not go unseen."""
    if os.environ.get("CI"):
        pytest.fail(what)
    pytest.skip(what)
