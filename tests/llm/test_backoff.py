from voicebench.llm.backoff import Backoff


def test_delays_double_up_to_a_ceiling_until_the_retries_are_spent():
    backoff = Backoff(600, retries=8)
    assert list(iter(backoff.next_delay, None)) == [0.5, 1, 2, 4, 8, 16, 30, 30]


def test_the_servers_delay_is_used_until_the_time_is_spent():
    backoff = Backoff(100)
    assert [backoff.next_delay(asked) for asked in (0, 60, 40, 1)] == [0, 60, 40, None]
