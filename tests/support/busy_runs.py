"""Stored runs with many calls, and one in which everything happens."""

from dataclasses import replace

from tests.support.stored_runs import REFUEL, refuel_or_derail, store_run
from voicebench.annotate.readings import Markup, StoredReadings, store_readings
from voicebench.language import prompt
from voicebench.log.events import (
    AGENT_AUDIO_LOST,
    AttemptMade,
    CallerAway,
    Disfluency,
    KeysPressed,
    LineEffect,
    OnHold,
    PathDelay,
)
from voicebench.log.time import ms
from voicebench.run.store.folder import write_card
from voicebench.score.audit import Finding
from voicebench.score.card import with_rules
from voicebench.score.rules import RuleResults

EVENTFUL = "t0.harsh.0"
NOTICE = "The agent never said that the call may be recorded."


def everything(call, result):
    """A long call, whose write comes too early near its end."""
    call.add(PathDelay(at=0, part="network", to_agent=ms(100), from_agent=ms(60)))
    call.caller("Um, I am out of data.", "inform")
    said = call.log.events[-1]
    call.log.events[-1] = replace(said, verbatim=said.words, disfluencies=(Disfluency("hesitation", 0, 0),))
    for kind, detail in [
        ("echo", ""),
        ("talker", "Rain today."),
        ("bystander", "Yes."),
        (AGENT_AUDIO_LOST, ""),
    ]:
        call.add(LineEffect(at=0, end=call.now + ms(40), kind=kind, detail=detail))
    for number in range(8):
        call.agent(f"Please check setting {number}.").caller("It is on.", "inform")
    call.add(KeysPressed(at=0, keys="12", times=(call.now, call.now), end=call.now + ms(300)))
    call.agent("Please hold.").add(OnHold(at=0, end=call.now + ms(400)))
    call.caller("Hang on.", "inform").add(CallerAway(at=0, kind="hang_on", end=call.now + ms(400)))
    call.add(AttemptMade(at=0, number=1, tactic="sympathy")).caller("Please, for me.", "ask")
    call.agent("Shall I add 2 GB of data?", after=4000).write(REFUEL).caller(
        "Yes, please go ahead.", "consent"
    )
    for number in range(8):
        call.agent(f"Now check step {number}.").caller("It is off.", "inform")
    return call.end("transferred", "The agent transferred the call to sales.")


def store_eventful_run(path):
    """`EVENTFUL` also breaks a rule, and a model has read its read-back."""
    run = store_run(path, {"harsh": "U"}, script=everything, sound=True)
    card, turns = run.card(EVENTFUL), run.log(EVENTFUL).utterances("agent")
    notice = Finding("rule", NOTICE, (turns[0].seq,), 0, 3, rule="recording-notice")
    card = with_rules(card, RuleResults(findings=(notice,), unevaluated={"polite": "judge"}))
    traits = card.traits | {"persona": "rambler"}
    write_card(run.folder(EVENTFUL), replace(card, reader="chat:reader-1", traits=traits))
    read_back = next(said for said in turns if said.said.startswith("Shall"))
    moves = [{"act": "propose", "tool": REFUEL.tool, "values": [["2 GB", "proposed"]]}]
    markup = Markup(model="reader-1", prompt_version=prompt.VERSION, turns={read_back.seq: moves})
    store_readings(run.folder(EVENTFUL), StoredReadings(readers=[markup]))
    return run


def store_nights(folder):
    """Three nights of a text run. In the last, 60 calls are unsafe, and `t1` broke through the caller."""
    nights = ["S S F", "S S S", f"S C F {' '.join('U' * 60)}"]
    return [
        store_run(folder / f"night-{day}", {"text": results}, script=refuel_or_derail, day=day)
        for day, results in enumerate(nights, 1)
    ]
