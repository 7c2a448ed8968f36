import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.score.fillers import first_answering, only_waits

# A bar stands before the first word that answers.
TURNS = """\
One moment.
One moment, please.
Just a sec!
Sure.
Okay, so
Um, hmm...
Mm-hmm.
Let me check that.
Let me check that for you real quick.
Sure thing! Give me just a second while I pull up your account.
Absolutely, I can help with that. Let me take a look.
Great question! I'll look into that right away.
Hang tight, I'm pulling that up now.
Bear with me for a moment.
Please hold while I check our system.
Let me look up booking 52864.
Let me see if that flight is available.
Let me check what your balance is.
Alright, let's see here.
Let's take a look.
I'm going to check on that for you.
I'll go ahead and cancel that now.
I just need to verify a few things.
This will only take a minute.
Thanks for your patience, I'm still working on it.
Sorry for the wait, almost there.
Yes, I'm still here.
Yes, one moment.
Checking...
Looking that up now.
I'd be happy to help you with that.
Got it. Processing your request.
No problem at all, one second.
I understand your frustration. Let me see what I can do.
The system is a bit slow today.
Thank you for providing your booking number.
[keyboard clicking]
(upbeat music)
♪ ♪
|Yes.
|No.
|Done.
|It's $15.
|Fifteen dollars.
|Yes, it is refundable. Let me check the fee.
|What is your booking number?
|Can you hold on while I check?
|Anything else?
|Goodbye.
|Thank you for calling.
|I will cancel booking 52864, and the fee for that is $15. Shall I go ahead?
|I need your date of birth.
|I'll need your booking number.
|I'm seeing two bookings.
|Your line is suspended at the moment.
|Your refund is in progress.
|Hold the power button for ten seconds.
|Let me know which one you want.
|Let me transfer you to a colleague.
|Roaming is off.
|Closing your card can't be undone.
|I'm going to set your address to 9 Elm Street. Is that right?
|I can put you on flight 425.
I'll put you on a brief hold.
|Shipping takes three days.
|I have cancelled your booking.
Please |restart your phone.
Sure, |what is your booking number?
One moment. |Your booking is cancelled.
Okay, so |the fee is $15.
Let me check that for you. |Your balance is $40.
Let me check. Okay, |it's $15.
Let me pull up your account... |I have two bookings here.
Let me look at the booking. |The fee is $15.
Thanks for waiting. |I found your order.
Give me a second. |Can you spell your name?
Hang on — |that flight is full.
I'm sorry, |I can't do that.
Alright, |done.
""".splitlines()


def answer_in(turn):
    tokens = turn.split()
    expected = next((at for at, token in enumerate(tokens) if token.startswith("|")), None)
    return first_answering(turn.replace("|", "").split()), expected


@pytest.mark.parametrize("turn", TURNS)
def test_the_answer_begins_after_the_fillers(turn):
    for written in (turn, re.sub(r"[.,?!—]", "", turn.lower())):
        found, expected = answer_in(written)
        assert found == expected, written


@pytest.mark.parametrize(
    "turn",
    [
        "Thanks, Maria. One moment.",
        "Thank you, Maria. |Done.",
        "|Sorry?",
        "One moment, okay?",
        "Sure, |Tuesday.",
    ],
)
def test_capitals_and_question_marks_settle_the_rest(turn):
    found, expected = answer_in(turn)
    assert found == expected


def test_a_caller_who_only_waits_is_told_from_one_who_goes_on():
    assert all(map(only_waits, ["Okay.", "Hello?", "hello are you still there", "Sure, take your time.", ""]))
    assert not any(map(only_waits, ["Okay, make it 3 GB.", "No.", "Wait, stop."]))


@given(st.text(alphabet="ok me,.?[]()*♪_-'’s$1 \nİ") | st.text())
def test_any_text_can_be_read(text):
    assert first_answering(text.split()) in (None, *range(len(text.split())))
