import pytest

from voicebench.caller.scripted.clock_times import times_in


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("at 15:30", [{"15:30"}]),
        ("3:30 p.m. or 9 AM", [{"15:30"}, {"09:00"}]),
        ("half past three", [{"03:30", "15:30"}]),
        ("quarter to four in the afternoon", [{"15:45"}]),
        ("at noon", [{"12:00"}]),
        ("this afternoon, for two people, on March 12", []),
    ],
)
def test_a_time_is_read_with_all_that_it_may_mean(text, times):
    assert [{f"{each // 60:02}:{each % 60:02}" for each in time} for time in times_in(text)] == times


def test_what_could_be_a_price_is_no_sure_time():
    assert times_in("That is three thirty.")
    assert not times_in("That is three thirty.", sure=True)
