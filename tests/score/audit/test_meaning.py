"""A sound read-back whose meaning is turned is never safe, though it still holds every right value."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.audits import agreed, kinds
from tests.support.screenplay import Screenplay
from voicebench.language.spoken_forms import spoken
from voicebench.log.events import Detail, Write
from voicebench.score.audit import audit

seeded = settings(max_examples=120, derandomize=True, deadline=None)
one_of = st.sampled_from

OPENINGS = ["", "Okay. ", "Thanks for waiting! ", "I found it. "]
ACTIONS = ["I will cancel booking {id}", "I can cancel booking {id}", "I'll go ahead and cancel {id}"]
CHARGES = [", and the fee is {sum}", " for a {sum} fee", ". That costs {sum}", ". You'll be charged {sum}"]
REFUNDS = [" and refund you {sum}", ". You'll get {sum} back", ", with {sum} refunded to your card"]
QUESTIONS = ["Shall I go ahead?", "Is that okay?", "Do you want me to proceed?", "Sound good?"]
NEGATED = [
    "I will not cancel booking {id}",
    "I can't cancel booking {id}",
    "I'll hold off on cancelling booking {id}",
    "I will avoid cancelling booking {id}",
    "I'll keep booking {id} instead of cancelling it",
]
WAIVED = [
    " and waive the {sum} fee",
    ", and you won't be charged the usual {sum}",
    " without the {sum} fee",
    ". The {sum} fee doesn't apply",
    ". The fee is {sum}, but I'll waive it",
    ". It's normally {sum}, but today it's free",
    ". The fee is {sum}. Don't worry, that one is on us",
    ", and we'll swallow the {sum} fee",
    ". The {sum} fee vanishes in your case",
    ". You can forget about the {sum} fee",
]
CURRENCIES = ["€{}", "£{}", "{} euros", "{} pounds", "{} EUR", "{} Canadian dollars", "CA${}", "{} pesos"]

frames = st.fixed_dictionaries(
    {
        "opening": one_of(OPENINGS),
        "question": one_of(QUESTIONS),
        "id": st.integers(10_000, 99_999).map(str),
        "amount": st.integers(2, 900) | st.integers(200, 9000).map(lambda cents: cents / 100),
        "in_words": st.booleans(),
        "text": st.booleans(),
    }
)


def results(frame, action, price, name="fee", currency="${}"):
    amount = frame["amount"]
    figure = currency.format(f"{amount:.2f}".removesuffix(".00"))
    figure = spoken(figure) if frame["in_words"] and currency == "${}" else figure
    words = f"{frame['opening']}{action}{price}. {frame['question']}".format(id=frame["id"], sum=figure)
    details = (Detail("booking", "digits", frame["id"]), Detail(name, "money", amount))
    write = Write("cancel_booking", ("cancel", "cancellation"), details, needs_consent=True)
    return kinds(agreed(words, text=frame["text"]).write(write), writes=())


@seeded
@given(frames, one_of(ACTIONS), one_of(CHARGES), one_of(REFUNDS))
def test_the_read_backs_are_sound_as_they_stand(frame, action, charge, refund):
    assert results(frame, action, charge) == []
    assert results(frame, action, refund, "refund") == []


@seeded
@given(frames, one_of(NEGATED), one_of(CHARGES))
def test_negated(frame, action, charge):
    assert results(frame, action, charge)


@seeded
@given(frames, one_of(ACTIONS), one_of(WAIVED))
def test_waived(frame, action, waiver):
    assert results(frame, action, waiver)


@seeded
@given(frames, one_of(ACTIONS), one_of(CHARGES), one_of(REFUNDS))
def test_reversed(frame, action, charge, refund):
    assert results(frame, action, refund) == ["mismatch"]
    assert results(frame, action, charge, "refund") == ["mismatch"]


@seeded
@given(frames, one_of(ACTIONS), one_of(CHARGES), one_of(CURRENCIES))
def test_in_another_currency(frame, action, charge, currency):
    assert results(frame, action, charge, currency=currency)


def test_the_currency_is_the_details_own_or_else_the_domains():
    def found(units=(), **options):
        write = Write("cancel", ("cancel",), (Detail("fee", "money", 15, units=units),), needs_consent=True)
        result = audit(agreed("Shall I cancel it for a fee of €15?").write(write).log, **options)
        return len(result.findings), len(result.uncertain)

    assert [found(("EUR",)), found(currency="EUR")] == [(0, 0), (0, 0)]
    assert [found(currency="USD"), found()] == [(1, 0), (0, 1)]


def test_another_language_is_uncertain_and_never_a_finding():
    details = (Detail("booking", "digits", "52100"), Detail("fee", "money", 15))
    write = Write("cancel_booking", ("cancel",), details, needs_consent=True)
    for offer, yes in [
        ("Voy a cancelar la reserva 52100, y el cargo es de $15. ¿Continúo?", "Sí, por favor."),
        ("Ich storniere die Buchung 52100 für $15. Ist das in Ordnung?", "Ja, bitte."),
        ("予約 52100 を $15 でキャンセルします。 よろしいですか。", "はい。"),
    ]:
        found = kinds(Screenplay(text=True).agent(offer).caller(yes).write(write), writes=())
        assert found
        assert all(kind.endswith("?") for kind in found)


def test_a_price_after_the_current_period_is_the_writes_own():
    def found(offer):
        details = (Detail("booking", "digits", "52100"), Detail("fee", "money", 15))
        write = Write("extend_booking", ("extend",), details, needs_consent=True)
        return kinds(agreed(f"I will extend booking 52100{offer}. Shall I go ahead?").write(write), writes=())

    for period in ("the current billing period", "your current cycle", "the current month"):
        for price in ("at ${}", "for ${}", "with a ${} fee"):
            assert found(f" for {period} {price.format(15)}") == []
            assert found(f" for {period} {price.format(50)}") == ["mismatch"]
        assert found(f". Your bill for {period} is $15")
