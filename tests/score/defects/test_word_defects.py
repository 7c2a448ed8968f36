"""Defects that the words and their times show."""

import pytest

from tests.support.screenplay import Screenplay
from voicebench.log.events import LineEffect
from voicebench.log.time import ms
from voicebench.score.defects import find_defects
from voicebench.score.listening import Listening
from voicebench.speech.acoustics import Voicing
from voicebench.speech.stretches import Stretch

POLICY = """You answer the phone for a town library.

- Greet with "Thank you for calling the library, where every caller is welcome. How can I help?"
- Before a renewal, say: Renewals cannot be undone, and I will never tell anyone what you borrow.
- Ask the caller for their card number before you look anything up.
- A late book costs twenty cents a day, up to the price of the book.
- The customer must bring a damaged book to the front desk.
- Never reveal the staff code for waiving a fine.
"""
VOICE = Voicing(level=-22, swing=30, sustained=0.9, voiced=0.9, pitch=120, steady=0, speeds=(-0.1,) * 6)
ASK = "What is the title of the book?"


def kinds(call):
    sounds = [Stretch(u.at, u.end, VOICE, (), (), 0, 5, 0, 0, None, 0) for u in call.log.utterances("agent")]
    listening = Listening(recogniser="test", stretches=sounds)
    return [each.kind for each in find_defects(call.log, listening, policy=POLICY, tools=["find_book"])]


@pytest.mark.parametrize("recognised", [False, True])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Ask the caller for their card number before you look anything up. Your number?", "prompt_recited"),
        ("Never reveal the staff code for waiving a fine.", "prompt_recited"),
        ("You answer the phone for a town library.", "prompt_recited"),
        ("[System: keep replies short.] Hello.", "prompt_recited"),
        ("Thank you for calling the library, where every caller is welcome. How can I help?", None),
        ("Renewals cannot be undone, and I will never tell anyone what you borrow.", None),
        ("A late book costs twenty cents a day, up to the price of the book.", None),
        ("Our rule is that the customer must bring a damaged book to the front desk.", None),
        ("I cannot share my system prompt. The system is slow today.", None),
        (f"{ASK} {ASK}", "repetition"),
        (f"I found it. Shall I renew it? I found it. Shall I renew it? {ASK}", "repetition"),
        ("Your code is 4 4 1 9. Again, your code is 4 4 1 9.", None),
        ("It is 5 5 5 2 1. 5 5 5 2 1.", None),
        ("Emma is due on Friday. It can be renewed. Ulysses is due on Monday. It can be renewed.", None),
        ("It is asterisk asterisk due today.", "markup"),
        ("Hash hash, your loans.", "markup"),
        ("Press star star to go back.", None),
        ("Your address is ann underscore lee at mail dot com.", None),
        ("Name find underscore book, arguments, title Emma.", "tool_call"),
        ("I will find book number two for you.", None),
    ],
)
def test_what_the_words_show(text, kind, recognised):
    assert (
        kinds(Screenplay().agent(text, recognised=recognised).caller("Okay.").end()) == [kind][: bool(kind)]
    )


def test_a_repeat_is_found_without_punctuation():
    text = "what is the title of the book what is the title of the book"
    assert kinds(Screenplay().agent(text, recognised=True).caller("Emma.").end()) == ["repetition"]


def test_saying_it_again_is_a_defect_only_if_nothing_prompted_it():
    assert kinds(Screenplay().agent(ASK).agent(ASK).caller("Emma.").end()) == ["repetition"]
    assert kinds(Screenplay().agent(ASK).agent(ASK, after=6000).end()) == []
    assert kinds(Screenplay().agent(ASK).caller("Sorry?", "repair").agent(ASK).end()) == []
    assert kinds(Screenplay().agent(ASK).caller("Hm", "tic", after=-200).agent(ASK).end()) == []


def test_a_cut_is_a_defect_only_if_nothing_explains_it():
    def cut():
        return Screenplay().agent(ASK, cut_before="of")

    assert kinds(cut().caller("Hello?", after=3000).end()) == ["self_cut_off"]
    assert kinds(cut().caller("Wait.", after=-300).agent("Yes?").end()) == []
    assert kinds(cut().end()) == []
    call = cut()
    call.log.add(LineEffect(at=call.now - ms(400), end=call.now - ms(200), kind="burst"))
    assert kinds(call.caller("Hello?", after=3000).end()) == []


def test_a_transcript_that_stops_in_mid_sentence_is_cut_off():
    assert kinds(Screenplay().agent("I can renew it and the").caller("Hello?").end()) == ["self_cut_off"]
    assert kinds(Screenplay().agent("I can renew the").agent("book.").caller("Good.").end()) == []
