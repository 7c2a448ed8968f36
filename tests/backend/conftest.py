import copy

import pytest

from tests.support.workshop import BOOKINGS, open_workshop, write_domain


@pytest.fixture(scope="package")
def running_workshop():
    with open_workshop() as workshop:
        yield workshop


@pytest.fixture
def workshop(running_workshop):
    vars(running_workshop).update(seen=[], resets=[], fault=None, delay=0, bookings=copy.deepcopy(BOOKINGS))
    return running_workshop


@pytest.fixture
def domain(tmp_path, workshop):
    return lambda **changes: write_domain(tmp_path / "workshop", workshop, **changes)


@pytest.fixture(autouse=True)
def no_wait_for_parting_writes(monkeypatch):
    """These agents have made their last request by the time that they are closed."""
    monkeypatch.setattr("voicebench.world.backend_executor._QUIET_SECONDS", 0)
