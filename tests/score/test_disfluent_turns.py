"""Word errors and masking, where what the caller voiced is not what it meant."""

from dataclasses import replace

import pytest

from tests.support.timed_calls import call, heard
from voicebench.log.call_log import to_line
from voicebench.log.events import Disfluency, KeysPressed, ToolRequested, Utterance, Word
from voicebench.log.time import ms
from voicebench.run.redact.fields import Fields
from voicebench.run.redact.speech import MaskedSpeech
from voicebench.run.redact.values import Redaction
from voicebench.score.asr import hearing

VOICED = tuple(
    Word(text, ms(100 * n), ms(100 * n + 100))
    for n, text in enumerate("Um, my zip, my zip is 0 2 8, sorry, 0 2 1, 3 9.".split())  # noqa: SIM905
)
TURN = Utterance(
    id="c1",
    speaker="caller",
    at=0,
    end=ms(1500),
    said="My zip is 02139.",
    played="My zip is 02139.",
    words=(replace(VOICED[3], text="My"), *VOICED[4:6], Word("02139.", ms(600), ms(1500))),
    timing="synthesiser",
    act="inform",
    verbatim=VOICED,
    disfluencies=(
        Disfluency("hesitation", 0, 0),
        Disfluency("false_start", 1, 2),
        Disfluency("self_correction", 6, 9),
    ),
)
KEYED = replace(
    TURN, said="02139", played="02139", words=(Word("02139", 0, TURN.end),), verbatim=(), disfluencies=()
)
KEYS = KeysPressed(at=0, end=TURN.end, keys="02139#", times=(0,) * 6)


@pytest.mark.parametrize(
    ("report", "errors", "missed"),
    [
        ("Uh, my zip, my zip is 028, sorry, 02139.", 0, ()),
        ("My zip is 028-Sorry, 021. 3-9", 0, ()),
        ("My zip is 02139.", 0, ()),
        ("My sip is 028, sorry, 021-39.", 1, ()),
        ("My zip is 028, sorry, 022-39.", 1, ("02139",)),
        ("My zip is 028, sorry, 021-399.", 1, ("02139",)),
        ("My zip is 02839.", 1, ("02139",)),
    ],
)
def test_a_recogniser_may_keep_or_drop_a_slip_but_not_the_value(report, errors, missed):
    [pair] = hearing(call([TURN], heard(2, report))).pairs
    assert (pair.said, pair.errors, pair.entities_missed) == (TURN.said, errors, missed)


def test_keys_are_nothing_to_hear():
    spoken = replace(TURN, at=ms(5000), end=ms(6000), words=(), verbatim=None, disfluencies=())
    result = hearing(call([KEYED, KEYS, spoken], heard(7, TURN.said)))
    assert (len(result.pairs), result.word_error_rate) == (1, 0)


@pytest.mark.parametrize("events", [[TURN, *heard(2, "My zip is 028, sorry, 021-39.")], [KEYED, KEYS]])
def test_no_digit_of_a_masked_value_is_left_in_a_slip_or_in_keys(events):
    log = call(
        events, [ToolRequested(at=ms(3000), call="1", by="agent", tool="t", arguments={"zip": "02139"})]
    )
    redaction = Redaction(Fields(["zip"]))
    redaction.learn(log.events)
    masked = [*map(MaskedSpeech(log, None, redaction).event, log.events[1:3])]
    texts = [masked[0].said, masked[0].voiced, getattr(masked[1], "keys", None) or masked[1].text]
    assert not any(character.isdecimal() for text in texts for character in text)
    assert "02139" not in "".join(map(to_line, masked))
