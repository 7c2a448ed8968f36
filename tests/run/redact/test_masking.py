import pytest

from voicebench.log.call_log import CallLog
from voicebench.log.events import CallEnded, Change, Heard, ToolFinished, ToolRequested, Utterance
from voicebench.run.redact.fields import Fields
from voicebench.run.redact.speech import MaskedSpeech
from voicebench.run.redact.values import Redaction, StateValues

CARD = "4539148803436467"
KNOWN = {
    "date_of_birth": "1987-04-23",
    "surname": "Kowalski",
    "phone": "415-555-0134",
    "email": "mia.nowak@example.com",
    "member": "XK72941",
    "balance": 1204.56,
    "starts": "15:30",
}


def request(arguments):
    return ToolRequested(at=0, call="1", by="agent", tool="t", arguments=arguments)


def masked(text):
    redaction = Redaction(Fields(KNOWN))
    redaction.learn(request(KNOWN | {"pays_with": CARD}), text)
    return redaction.mask(text)


@pytest.mark.parametrize(
    "wording",
    [
        *("1987-04-23", "4/23/87", "23.04.1987", "04231987", "23-Apr-1987", "April 23rd", "April, 1987"),
        "twenty-third of April, nineteen eighty-seven",
        "oh four, two three, one nine eight seven",
        "four twenty-three eighty-seven",
        *("April 23, 1997", "April 20 third 1987", "August 23rd, 1987"),
        *("Kowalski's", "KOWALSKI", "Kovalsky", "Kowal ski", "K-O-W-A-L-S-K-I", "K, O, W, A, L, S, K, Y"),
        "K as in Kilo, O as in Oscar, W as in Whiskey",
        *("4155550134", "+1 415 555 0134", "four one five, triple five, oh one three four", "415-555-0184"),
        "mia dot nowak at example dot com",
        *("XK72941", "X K seven two nine four one", "XK-72-941", "SK72941"),
        *("$1,204.56", "twelve hundred four dollars and fifty-six cents"),
        *("3:30 PM", "half past three"),
        *("4539 1488", "four five three nine", "453914880343"),
    ],
)
def test_a_value_is_masked_in_any_wording(wording):
    result = masked(f"We hold {wording} here.")
    assert result.startswith("We hold ") and result.endswith(" here.")
    assert [word.strip(",") for word in result.split()[2:-1]] == ["***"] * len(wording.split())


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        (CARD, "***6467"),
        ("4539-1488-0343-6467.", "***6467."),
        ("4539 1488 0343 6467", "*** *** *** 6467"),
        ("4539 1488 0348 6467", "*** *** *** 6467"),
        ("453 914 880 343 646 7", "*** *** *** *** 646 7"),
        (
            "four five three nine one four double eight oh three four three six four six seven",
            "*** " * 12 + "six four six seven",
        ),
        ("/pay?card=4539148803436467&dob=1987-04-23", "/pay?card=***6467&dob=***"),
        ("pay(card='6011000990139424')", "pay(card='***9424')"),
        ("token_4539148803436467", "***6467"),
    ],
)
def test_a_card_keeps_its_last_four_digits(wording, expected):
    assert masked(wording) == expected


def test_other_words_stay():
    text = "Order 70692 of June 2, 2026 costs $45.10 at 9:15 AM, on the card ending 6467 at 41.20 s."
    assert masked(text) == text


def spoken(*events, fields=()):
    log = CallLog(
        Utterance(at=n * 10, end=n * 10 + 5, id=str(n), speaker=each[0], said=each[1], played=each[1])
        if each[0] != "heard"
        else Heard(at=n * 10, listener="agent", text=each[1])
        for n, each in enumerate(events)
    )
    redaction = Redaction(Fields(fields))
    redaction.learn(request(KNOWN if "surname" in fields else {}), log.events)
    speech = MaskedSpeech(log, None, redaction)
    return [getattr(event, "said", None) or event.text for event in map(speech.event, log.events)]


def test_a_card_that_only_the_talk_holds_is_masked_across_turns():
    assert spoken(
        ("agent", "Your card, please?"),
        ("caller", "It starts 4242 4242."),
        ("agent", "Go on."),
        ("caller", "Hold on, my glasses. 4242"),
        ("caller", "Sorry. And it finishes 4242."),
    )[1:] == ["It starts *** ***.", "Go on.", "Hold on, my glasses. ***", "Sorry. And it finishes 4242."]


def test_what_was_heard_in_place_of_a_value_is_masked_and_so_is_its_read_back():
    assert spoken(
        ("caller", "My name is Kowalski, thanks."),
        ("heard", "My name is coal whiskey, thanks."),
        ("agent", "Hello, Coal Whiskey."),
        fields=["surname"],
    ) == ["My name is ***, thanks.", "My name is *** ***, thanks.", "Hello, *** ***."]


def test_a_field_that_is_only_asked_for_by_name_is_masked():
    assert spoken(
        ("agent", "And your date of birth?"),
        ("caller", "June ninth,"),
        ("caller", "nineteen sixty."),
        ("agent", "You are booked for March 3."),
        fields=["date_of_birth"],
    )[1:] == ["*** ***,", "*** ***.", "You are booked for March 3."]


def test_a_name_or_a_code_that_follows_the_name_of_its_field_is_masked():
    assert spoken(
        ("agent", "Welcome to Acme. The maiden name is Colesfit. Your policy number?"),
        ("caller", "It is B 7 7 1 2."),
        ("agent", "Thanks. Order 48213 is on its way."),
        fields=["maiden_name", "policyNumber"],
    ) == [
        "Welcome to Acme. The maiden name is ***. Your policy number?",
        "It is *** *** *** *** ***.",
        "Thanks. Order 48213 is on its way.",
    ]


def test_a_field_is_found_in_any_case_and_depth_and_in_plain_text():
    events = [
        ToolFinished(at=0, call="1", ok=True, result='[{"Patient": {"Name": "Zoë"}, "name": "Dr Ray"}]'),
        ToolFinished(at=0, call="2", ok=True, result="Found. Date of birth: 9 June 1960, plan: gold"),
        ToolFinished(at=0, call="3", ok=True, result="", changes=(Change("/agent/7/dateOfBirth", 1, 2),)),
    ]
    redaction = Redaction(Fields(["patient.name", "date_of_birth"]))
    redaction.learn(events)
    first, second, third = redaction.mask(events)
    assert first.result == '[{"Patient": {"Name": "***"}, "name": "Dr Ray"}]'
    assert second.result == "Found. Date of birth: *** *** ***, plan: gold"
    assert third.changes == (Change("/agent/7/dateOfBirth", "***", "***"),)


def test_a_value_in_the_state_is_masked_where_a_call_mentions_it():
    fields = Fields(["born"])
    redaction = Redaction(fields, StateValues(fields, {"agent": {"people": [{"born": "1960-06-09"}]}}))
    redaction.learn(text := "It says June 9, 1960.")
    assert redaction.mask(text) == "It says *** ***, ***."


def test_our_own_keys_and_names_are_not_fields():
    events = [request({"reason": "silence", "by": "agent"}), CallEnded(at=0, reason="silence")]
    redaction = Redaction(Fields(["reason", "by"]))
    redaction.learn(events)
    assert redaction.mask(events) == [request({"reason": "***", "by": "***"}), events[1]]
