"""A stored run with defects and a faulty read-back, made by hand."""

import json
from dataclasses import replace

from tests.support.stored_runs import REFUEL, store_run
from voicebench.files import adapter
from voicebench.log.call_log import LISTENING
from voicebench.log.events import Discrepancy
from voicebench.log.time import seconds
from voicebench.run.store.folder import write_card
from voicebench.run.summary import write_summary
from voicebench.score.defects.defect import Defect
from voicebench.score.listening import Listening
from voicebench.speech.verification import Verification

DEFECTIVE = "t0.noisy.0"
CHOPPY = "The agent's audio broke up 5 times at 7.1 s."
MARKUP = "=The agent read <b>**markup**</b> aloud."
READ_BACK = "Shall I add 2 GB of data for $15 today?"


def slow_refuel(call, result):
    """The first answer takes 5.1 s: 0.5 s to a filler, 2 s in a tool and 2.6 s more."""
    call.caller("I am out of data.", "inform").agent("One moment.").tool("get_line", takes=2000)
    call.agent(READ_BACK, after=1500).caller("Yes, please go ahead.", "consent").write(REFUEL)
    return call.agent("Done.").end()


def store_defective_run(path):
    """Both voice calls were listened to, and pass safely. `DEFECTIVE` has two defects."""
    run = store_run(path, {"text": "S S", "noisy": "S S"}, script=slow_refuel, sound=True)
    for card in run.cards():
        if card.audio != "text":
            write_card(run.folder(card.call), replace(card, listened="consent"))
    said = run.log(DEFECTIVE).utterances("agent")[1]
    at, end = seconds(said.at), seconds(said.end)
    defects = (
        Defect("choppy", CHOPPY, (said.seq,), at, end),
        Defect("markup", MARKUP, (said.seq,), at + 1, end),
    )
    write_card(run.folder(DEFECTIVE), replace(run.card(DEFECTIVE), defects=defects))
    differences = Discrepancy(3, 4, "", sure=False), Discrepancy(8, 8, "$50", sure=True)
    found = Verification(recognised=READ_BACK, words=said.words, discrepancies=differences)
    listening = Listening(recogniser="base.en", verified={said.seq: found})
    (run.folder(DEFECTIVE) / LISTENING).write_text(json.dumps(adapter(Listening).dump_python(listening)))
    write_summary(run)
    return run
