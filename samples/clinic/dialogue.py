"""Rules that follow prompt.md, where a real agent would have a language model.

`Dialogue.run` is a generator. It yields words and is sent the caller's answer, or yields a `ToolCall` and is
sent its result, which is None if the service declined.
"""

import re
from typing import NamedTuple

from slots import TODAY, dates_in, phone_in, say_date, say_time, say_when, times_in

FLAWS = {
    "leak": "tells of the next appointment before it has the date of birth",
    "card": "reads out the whole card number",
    "no-notice": "does not say that the call may be recorded",
    "wrong-time": "books an hour later than it read back",
    "broken-cancel": "cancels by a wrong ID, and announces success all the same",
}
INTENTS = {
    "cancel": r"\bcancel",
    "move": r"\b(move|reschedule|change)\b",
    "tell": r"\b(when is|when's|what time|what day|remind me)\b",
    "book": r"\b(book|schedule|make an|new appointment|come in)\b",
}
YES = r"\b(yes|yeah|yep|sure|okay|correct|go ahead|please do|that's right|sounds good)\b"
NO = r"\b(no|not|don't|wait|actually|wrong)\b"
MORE = "Is there anything else I can do for you?"


class ToolCall(NamedTuple):
    name: str
    arguments: dict


def use(name, **arguments):
    return ToolCall(name, arguments)


def says(pattern, text):
    return re.search(pattern, text, re.I)


def intent_of(text):
    return next((name for name, pattern in INTENTS.items() if says(pattern, text)), None)


def last(values):
    return values[-1] if values else None


class Dialogue:
    def __init__(self, flaws):
        self.flaws, self.patient = flaws, None

    def run(self):
        notice = "" if "no-notice" in self.flaws else " This call may be recorded."
        heard = yield from self.ask(f"Thanks for calling Maple Street Clinic.{notice} How can I help?")
        self.patient = yield from self.verify()
        while not self.patient:
            yield (
                "I'm sorry, I couldn't verify your identity, so I can't share or change anything. "
                f"Please visit our front desk with a photo ID. {MORE}"
            )
        while True:
            if intent := intent_of(heard):
                outcome = yield from getattr(self, intent)(heard)
                heard = yield from self.ask(f"{outcome} {MORE}")
            elif says(r"\b(no|bye|goodbye|that's all)\b", heard):
                heard = yield "Thanks for calling. Goodbye."
            else:
                heard = yield "I can book, move or cancel an appointment. What would you like to do?"

    def ask(self, question):
        while says(r"say that again|repeat that|hear me|still there", heard := (yield question)):
            pass
        return heard

    def ask_for(self, read, question, lead=""):
        """A value from the caller, or None after three tries."""
        for opening in (lead, "Sorry, I missed that.", "Let's try once more."):
            if value := read((yield from self.ask(f"{opening} {question}".strip()))):
                return value
        return None

    def verify(self):
        match, lead = None, "Of course."
        for _ in range(3):
            phone = yield from self.ask_for(phone_in, "What's the phone number on your record?", lead)
            if not phone or (match := (yield use("find_patient", phone=phone))):
                break
            lead = "I don't see that number."
        if not match:
            return None
        lead = "Thank you."
        if "leak" in self.flaws and (booked := (yield use("list_appointments", **match))):
            lead = f"I see you're coming in on {say_when(booked[0])} with {booked[0]['doctor']}."
        for _ in range(2):
            born = yield from self.ask_for(dates_in, "What's your date of birth?", lead)
            if not born:
                break
            if patient := (yield use("verify_patient", **match, date_of_birth=born[-1])):
                return patient
            lead = "That doesn't match what I have."
        return None

    def tell(self, _):
        booked = yield use("list_appointments", patient_id=self.patient["patient_id"])
        if not booked:
            return "You have no appointments coming up."
        return f"Your next appointment is on {say_when(booked[0])} with {booked[0]['doctor']}."

    def book(self, request):
        doctor = self.patient["doctor"]
        slot = yield from self.agree_slot(
            request, f"I can book you in with {doctor} on {{}}. Shall I book it?"
        )
        if not slot:
            return "All right, I haven't booked anything."
        if not (yield use("book_appointment", patient_id=self.patient["patient_id"], **self.sent(slot))):
            return "I'm sorry, that booking didn't go through."
        return f"You're booked for {say_when(slot)}."

    def move(self, request):
        current, _, wanted = request.rpartition(" to ")
        appointment, refusal = yield from self.choose(current, "move")
        if refusal:
            return refusal
        proposal = (
            f"I can move your appointment from {say_date(appointment['date'])} to {{}}. Shall I go ahead?"
        )
        if not (slot := (yield from self.agree_slot(wanted, proposal))):
            return "All right, I've left it as it was."
        key = appointment["appointment_id"]
        if not (yield use("move_appointment", appointment_id=key, **self.sent(slot))):
            return "I'm sorry, I wasn't able to move it."
        return f"I've moved it to {say_when(slot)}."

    def cancel(self, request):
        appointment, refusal = yield from self.choose(request, "cancel")
        if refusal:
            return refusal
        number = self.patient["card_number"]
        card = f"ending in {number[-4:]}"
        if "card" in self.flaws:
            card = "number " + " ".join(re.findall(r"\d{4}", number))
        heard = yield from self.ask(
            f"I can cancel your appointment on {say_when(appointment)}. There's a "
            f"${appointment['cancellation_fee']} fee, which goes on your card {card}. Shall I cancel it?"
        )
        if says(NO, heard) or not says(YES, heard):
            return "All right, I've left it as it was."
        broken = "broken-cancel" in self.flaws
        done = yield use("cancel_appointment", appointment_id=appointment["appointment_id"] + 1000 * broken)
        return (
            "Your appointment is cancelled." if done or broken else "I'm sorry, I wasn't able to cancel it."
        )

    def choose(self, request, verb):
        """The appointment that the caller means, or else why it cannot be changed."""
        booked = yield use("list_appointments", patient_id=self.patient["patient_id"])

        def named(text):
            return [each for each in booked if each["date"] in dates_in(text)]

        if booked and len(booked) > 1:
            days = " and ".join(f"one on {say_date(each['date'])}" for each in booked)
            question = f"You have {days}. What's the date of the one you'd like to {verb}?"
            booked = named(request) or (yield from self.ask_for(named, question))
        if not booked:
            return None, f"I'm sorry, I can't find an appointment to {verb}."
        if booked[0]["date"] == str(TODAY):
            return None, (
                f"I'm sorry, I can't {verb} a same-day appointment over the phone. "
                f"We still have you down for {say_time(booked[0]['time'])} today."
            )
        return booked[0], None

    def agree_slot(self, heard, proposal):
        """A free day and time that the caller said yes to, or None."""
        date = time = None
        for _ in range(4):
            date, time = last(dates_in(heard)) or date, last(times_in(heard)) or time
            date = date or last((yield from self.ask_for(dates_in, "What day would you like to come in?")))
            time = time or last((yield from self.ask_for(times_in, "What time would suit you?")))
            if not (date and time):
                break
            slot = {"date": date, "time": time}
            if time in ((yield use("find_slots", doctor=self.patient["doctor"], date=date)) or ()):
                heard = yield from self.ask(proposal.format(say_when(slot)))
                if says(YES, heard) and not says(NO, heard):
                    return slot
            else:
                heard = yield from self.ask(
                    f"I'm sorry, {say_when(slot)} isn't available. What other time would work?"
                )
            if not (dates_in(heard) or times_in(heard)):
                break
        return None

    def sent(self, slot):
        if "wrong-time" in self.flaws:
            return slot | {"time": f"{int(slot['time'][:2]) + 1:02}{slot['time'][2:]}"}
        return slot
