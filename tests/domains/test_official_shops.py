"""Retail and airline against tau2-bench's recorded behaviour."""

import pytest

from tests.support.golden import assert_agrees_with_golden, assert_follows_contract
from voicebench.tau.official import load_official

pytestmark = pytest.mark.parametrize("name", ["retail", "airline"])


def test_agrees_with_every_golden_case(name, tau_dir):
    assert_agrees_with_golden(load_official(name, tau_dir), tau_dir)


def test_tools_follow_the_contract(name, tau_dir):
    assert_follows_contract(load_official(name, tau_dir), tau_dir)
