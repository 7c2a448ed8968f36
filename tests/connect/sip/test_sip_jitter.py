import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from voicebench.audio.frames import silence
from voicebench.connect.link import AudioSent
from voicebench.connect.sip.jitter import JitterBuffer, RtpArrival
from voicebench.log.events import LineEffect, PathDelay
from voicebench.log.time import FRAME, ms


def packet(number, late=0, *, size=20, level=0.3, slot=None, sent=None, source=1):
    """`slot` is its place in the timestamps, and `sent` its time in ms. Both counters wrap early on."""
    slot = number if slot is None else slot
    at = ms(1000 + (slot * size if sent is None else sent) + late)
    audio = np.full(8 * size, level, np.float32)
    return RtpArrival(at, source, (65530 + number) % 2**16, (8 * size * slot - 800) % 2**32, False, audio)


class Heard:
    """The packets as the playout queue plays them. Times are in ms from the first packet's leaving."""

    def __init__(self, packets):
        buffer, self.track, self.events = JitterBuffer(), silence(0), []
        ticks = [(now, None) for now in range(0, max(each.at for each in packets) + ms(1200), FRAME)]
        for now, each in sorted([*ticks, *((each.at, each) for each in packets)], key=lambda pair: pair[0]):
            for event in buffer.add(each) if each else buffer.take(now):
                self.events.append(event)
                if isinstance(event, AudioSent):
                    idle = silence(max(0, now - len(self.track)))
                    self.track = np.concatenate([self.track, idle, event.audio])

    @property
    def sounds(self):
        edges = np.flatnonzero(np.diff(np.pad(self.track > 0.15, 1)))
        return [
            (round(at / 240) * 10 - 1000, round(end / 240) * 10 - 1000) for at, end in edges.reshape(-1, 2)
        ]

    @property
    def gaps(self):
        effects = (each for each in self.events if isinstance(each, LineEffect))
        return [(each.kind[-4:], each.at // 24 - 1000, each.end // 24 - 1000) for each in effects]

    @property
    def delays(self):
        return [each.from_agent // 24 for each in self.events if isinstance(each, PathDelay)]


@given(st.lists(st.integers(0, 39), min_size=20, max_size=20), st.sampled_from([10, 20, 30]))
def test_jitter_reordering_and_duplicates_within_the_buffer_leave_no_trace(lateness, size):
    packets = [packet(number, late, size=size) for number, late in enumerate([0, *lateness])]
    heard = Heard([*packets, packet(5, 45, size=size)])
    assert (heard.sounds, heard.gaps, heard.delays) == ([(60, 60 + 21 * size)], [], [62 + size // 2])


def test_lost_packets_are_silence_in_their_place():
    heard = Heard([packet(number) for number in range(60) if number != 10 and not 20 <= number < 50])
    assert heard.sounds == [(60, 260), (280, 460), (1060, 1260)]
    assert heard.gaps == [("lost", 260, 280), ("lost", 460, 1060)]


def test_a_stall_loses_no_sound_and_its_delay_is_given_back_in_the_next_silence():
    def stalled(number):
        return packet(
            number, max(0, 1000 - 20 * number) if number >= 10 else 0, level=0.3 * (not 60 <= number < 200)
        )

    heard = Heard([stalled(number) for number in range(210)])
    assert heard.sounds == [(60, 260), (1060, 2060), (4060, 4260)]
    assert heard.gaps == [("late", 260, 1060)] and (max(heard.delays), heard.delays[-1]) == (872, 72)


def test_a_senders_own_pauses_are_not_gaps():
    def after_a_pause(**how):
        later = [
            packet(10 + n, **{name: first + n * step for name, (first, step) in how.items()})
            for n in range(10)
        ]
        heard = Heard([*map(packet, range(10)), *later])
        return heard.sounds[1:], heard.gaps

    for how in (
        {"slot": (100, 1)},
        {"sent": (2000, 20)},
        {"sent": (2000, 20), "slot": (-9000, 1), "source": (2, 0)},
    ):
        assert after_a_pause(**how) == ([(2060, 2260)], [])
    assert after_a_pause(slot=(15, 1)) == ([(360, 560)], [])


def test_keys_and_comfort_noise_are_not_losses():
    sound = [packet(number + (number >= 5), slot=number) for number in range(10)]
    key = RtpArrival(sound[4].at, 1, 65535, 0, True, silence(0))
    assert Heard([*sound, key]).gaps == Heard(sound).gaps == []


@given(
    st.lists(st.tuples(st.integers(-5, 70000), st.integers(-(2**24), 2**24), st.integers(1, 2)), min_size=1)
)
def test_wild_counters_never_queue_much_more_than_was_sent(counters):
    packets = [
        packet(n, slot=slot, sent=20 * i, source=source) for i, (n, slot, source) in enumerate(counters)
    ]
    heard = Heard(packets)
    assert len(heard.track) < packets[-1].at + ms(1200) and all(at <= end for _, at, end in heard.gaps)
