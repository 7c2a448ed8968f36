import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from voicebench.audio.playout import Played, Playout
from voicebench.log.time import FRAME


def ramp(length, start=1):
    return np.arange(start, start + length, dtype=np.float32)


def test_audio_starts_and_stops_in_mid_frame():
    playout = Playout()
    playout.advance(100)
    playout.add("a", ramp(1000))
    assert playout.advance(300) == [Played("a", 100, 200)]
    playout.clear()
    assert playout.advance(FRAME) == []
    assert np.array_equal(
        playout.take_frame(), np.concatenate([np.zeros(100), ramp(200), np.zeros(FRAME - 300)])
    )


def test_a_mark_is_reached_when_the_audio_before_it_has_played_or_is_dropped():
    playout = Playout()
    for name in ("first", "second"):
        playout.add("a", ramp(FRAME))
        playout.add_mark(name)
    playout.advance(FRAME - 1)
    assert playout.take_marks() == []
    playout.advance(FRAME)
    assert playout.take_marks() == ["first"]
    playout.clear()
    assert playout.take_marks() == ["second"]


@given(st.lists(st.tuples(st.integers(0, FRAME), st.integers(0, 3 * FRAME)), min_size=1, max_size=20))
def test_every_sample_is_played_once_in_order_where_it_is_reported(arrivals):
    playout, sent, frames, pieces = Playout(), 0, [], []
    for number, (offset, length) in enumerate(arrivals):
        pieces += playout.advance(number * FRAME + offset)
        playout.add("a", ramp(length, sent + 1))
        sent += length
        pieces += playout.advance((number + 1) * FRAME)
        frames.append(playout.take_frame())
    line = np.concatenate(frames)
    reported = [sample for piece in pieces for sample in line[piece.start : piece.start + piece.length]]
    assert reported == list(line[line > 0]) == list(ramp(sent - playout.queued))
