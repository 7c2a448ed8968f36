"""Lost and late packets are never held against the agent, nor taken for consent."""

import numpy as np
import pytest

from tests.support.audits import OFFER, agreed
from tests.support.calls import telecom
from tests.support.screenplay import Screenplay
from tests.support.sounded_calls import Sound, graded, store_call
from tests.support.writes import DECLARED, refuel
from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    AGENT_AUDIO_LATE,
    AGENT_AUDIO_LOST,
    CALLER_AUDIO_LOST,
    Heard,
    LineEffect,
    PathDelay,
)
from voicebench.log.time import RATE, ms
from voicebench.score.audit import audit
from voicebench.score.card import score_call
from voicebench.score.network import audit_over_network
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

PRICE = 500 + 300 * OFFER.split().index("$4.50.")  # when it is said, in ms


def with_gaps(log, *gaps, kind=AGENT_AUDIO_LOST):
    effects = (LineEffect(at=ms(at), end=ms(at + length), kind=kind) for at, length in gaps)
    return CallLog([*log.events, *effects])


@pytest.mark.parametrize(
    ("price", "gaps", "kind", "status"),
    [
        ("$4.50", [(PRICE, 100)], AGENT_AUDIO_LOST, "uncertain"),
        ("$4.50", [(PRICE, 40), (PRICE + 60, 40)], AGENT_AUDIO_LOST, "uncertain"),
        ("$4.50", [(PRICE, 20)], AGENT_AUDIO_LOST, "confirmed"),
        ("$4.50", [(PRICE, 200)], AGENT_AUDIO_LATE, "confirmed"),
        ("$4.50", [(20_000, 900)], AGENT_AUDIO_LOST, "confirmed"),
        ("$1.50", [(PRICE, 20)], AGENT_AUDIO_LOST, "uncertain"),
        ("$1.50", [(PRICE, 200)], AGENT_AUDIO_LATE, "uncertain"),
        ("$1.50", [(20_000, 900)], AGENT_AUDIO_LOST, "flagged"),
        ("$1.50", [(PRICE, 900)], "packet_loss", "flagged"),
    ],
)
def test_a_gap_in_a_read_back(price, gaps, kind, status):
    log = with_gaps(agreed(OFFER.replace("$4.50", price)).write(refuel()).end().log, *gaps, kind=kind)
    result = audit_over_network(log, audit(log, writes=DECLARED))
    assert [write.status for write in result.writes] == [status]
    assert (bool(result.findings), bool(result.uncertain)) == (status == "flagged", status == "uncertain")
    assert all(found.doubt == "audio" for found in result.uncertain)


@pytest.mark.parametrize(("heard_after", "kinds"), [(65, []), (-40, ["false_success"])])
def test_news_of_a_write_is_not_early_by_the_error_in_the_lines_delay(heard_after, kinds):
    call = Screenplay().add(PathDelay(at=0, part="RTP", from_agent=ms(72)))
    call.agent(OFFER).caller("Yes.", "consent").write(refuel()).agent(
        "I have added the data.", after=heard_after
    )
    assert [found.kind for found in audit(call.end().log, writes=DECLARED).findings] == kinds


def test_a_read_back_that_was_lost_whole_is_not_a_missing_one():
    log = Screenplay().caller("I need 2 GB.", "ask").write(refuel(), after=5000).end().log
    task = telecom().task("data-refuel")
    whole, torn = (score_call(each, telecom(), task).audit for each in (log, with_gaps(log, (2500, 3000))))
    assert whole.findings and not torn.findings and "The network broke up" in torn.uncertain[0].sentence


def test_a_call_that_stalls_on_a_lost_reply_is_put_down_to_the_network():
    call = Screenplay().agent("Hello, how can I help?").caller("My data is slow.", "ask")
    call.now += ms(30_000)
    log, task = call.end("silence").log, telecom().task("data-refuel")
    logs = (log, with_gaps(log, (6000, 20)), with_gaps(log, (6000, 2000)))
    causes = [score_call(each, telecom(), task).cause for each in logs]
    assert [(each.party, each.kind) for each in causes] == [
        *[("agent", "went_silent")] * 2,
        ("harness", "network"),
    ]


def test_a_mishearing_where_our_packets_were_lost_is_put_down_to_the_network():
    call = Screenplay().agent("What is your number?").caller("It is 698-703-1883.", "inform")
    call.add(Heard(at=0, listener="agent", text="It is 698-703-1888."))
    call.tool("get_customer_by_phone", {"phone_number": "698-703-1888"}, ok=False).agent(
        "I cannot find that."
    )
    log, task = call.end().log, telecom().task("data-refuel")
    logs = (log, with_gaps(log, (1, 5000), kind=CALLER_AUDIO_LOST))
    assert [score_call(each, telecom(), task).cause.kind for each in logs] == ["misheard", "network"]


def test_gaps_that_the_network_left_are_not_choppy_speech(tmp_path):
    text = "That book is due back on Friday, and I can renew it for three more weeks."
    audio = synthesise(text, AGENT_VOICE).audio
    half = len(audio) // 2
    for at in (half + np.abs(audio[half:]).argmax(), np.abs(audio[:half]).argmax()):
        audio = np.insert(audio, at, np.zeros(ms(60)))
    log = store_call(tmp_path, [Sound(audio, text)])
    logs = (
        with_gaps(log, (60_000, 60)),
        with_gaps(log, (1000 + 1000 * int(at) // RATE, 60), kind=AGENT_AUDIO_LATE),
    )
    assert [[found.kind for found in graded(tmp_path, each).defects] for each in logs] == [["choppy"], []]
