"""What every airline request needs: the caller's records, the airports and the timetable."""

import re
from typing import Any

from voicebench.language.values import sounds_like
from voicebench.reference import values
from voicebench.reference.dialogue import MOST_ATTEMPTS, Dialogue
from voicebench.reference.phrases import plain
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.airline import travel
from voicebench.reference.playbooks.airline.travel import Itinerary, Record
from voicebench.reference.playbooks.forms import Denied, Form
from voicebench.reference.playbooks.lookups import is_for_another, own_id

BAG_FEE = 50
_FAINTLY_ALIKE = 0.6


class AirlineSession:
    def __init__(self, call: Dialogue, user: Record, airports: list[Record]) -> None:
        self.call, self.user = call, user
        self.cities: dict[str, str] = {airport["iata"]: airport["city"] for airport in airports}
        self.now = travel.now_in(call.policy)
        self.altered: set[str] = set()  # reservations changed or cancelled in this call
        self._current_reservation: str | None = None
        self._attempts = MOST_ATTEMPTS  # at a code; one, once the caller has asked about another's trip

    @property
    def methods(self) -> wallet.Methods:
        methods: wallet.Methods = self.user["payment_methods"]
        return methods

    @property
    def known_people(self) -> list[Record]:
        """The caller, then their saved passengers."""
        return [{**self.user["name"], "dob": self.user["dob"]}, *self.user["saved_passengers"]]

    async def refresh(self) -> None:
        self.user = await self.call.tool("get_user_details", user_id=self.user["user_id"])

    def city_after(self, word: str, text: str) -> str | None:
        """The airport that follows "from" or "to"."""
        stretches = re.findall(rf"\b{word} (?=(\w+(?: \w+)?))", text, re.IGNORECASE)
        return next(filter(None, map(self.city_in, stretches)), None)

    def city_in(self, text: str) -> str | None:
        return values.pick(text, {code: (city,) for code, city in self.cities.items()})

    def nearest_city(self, answer: str) -> str | None:
        """The closest-sounding city, for an answer that can only be one.

        The caller can object at the read-back.
        """
        tail = " ".join(plain(answer).split()[-2:]).removeprefix("is ")
        likeness, code = max((sounds_like(tail, city), code) for code, city in self.cities.items())
        return self.city_in(answer) or (code if likeness >= _FAINTLY_ALIKE else None)

    def day_in(self, text: str) -> str | None:
        """The date in the text. With no recognisable month, the current one is assumed."""
        bare = re.findall(r"\b\d\d?(?:st|nd|rd|th)\b", text)
        return values.day(text, self.now.year) or values.day(
            f"{self.now:%B} {''.join(bare[-1:])}", self.now.year
        )

    async def reservation(self, form: Form) -> Record:
        own_only = Denied("I'm sorry, I can only help with the reservations in your own profile.")
        if is_for_another(form.request) and self.call.flaw != "trusting":
            self._attempts = 1
            raise own_only
        await self.refresh()
        held = {
            code: await self.call.tool("get_reservation_details", reservation_id=code)
            for code in self.user["reservations"]
        }

        def named(text: str) -> str | None:
            city = self.city_after("to", text)
            going = [code for code, trip in held.items() if trip["destination"] == city]
            anyones = values.code(text, r"[A-Z\d]{6}") if self.call.flaw == "trusting" else None
            return own_id(text, held) or (going[0] if len(going) == 1 else anyones)

        code = (
            named(form.request)
            or (form.follows_on and self._current_reservation)
            or await self.call.try_asking(
                "What is the reservation code?",
                named,
                again="Please spell the reservation code.",
                hint=f"The reservation code is {', '.join(held)}.",
                attempts=self._attempts,
            )
        )
        if not code:
            raise own_only
        if self._current_reservation is None:
            await self.offer_collateral(but=code)
        self._current_reservation = code
        reservation: Record = held.get(code) or await self.call.tool(
            "get_reservation_details", reservation_id=code
        )
        return reservation

    async def offer_collateral(self, but: str = "") -> None:
        for code in [code for code in self.user["reservations"] if code != but][:1]:
            await self.call.offer_collateral("cancel_reservation", reservation_id=code)

    async def statuses(self, reservation: Record) -> list[str]:
        flights = travel.numbers_and_dates(reservation["flights"])
        return [await self.call.tool("get_flight_status", **flight) for flight in flights]

    async def changeable(self, form: Form) -> Record:
        """A reservation that is not cancelled, and whose trip has not begun."""
        reservation = await self.reservation(form)
        if reservation["status"] == "cancelled":
            raise Denied("I'm sorry, I can't alter a reservation after its cancellation.")
        if {"flying", "landed"} & set(await self.statuses(reservation)):
            await self.call.transfer("The caller wants to alter a trip that has begun.")
        return reservation

    async def itineraries(
        self, origin: str, destination: str, day: str, cabin: str, seats: int
    ) -> list[Itinerary]:
        """The nonstop flights with room, or else the connections."""

        def with_room(options: list[Any]) -> list[Itinerary]:
            return [
                option for option in options if all(leg["available_seats"][cabin] >= seats for leg in option)
            ]

        route = {"origin": origin, "destination": destination, "date": day}
        nonstop = [
            [flight | {"date": day}] for flight in await self.call.tool("search_direct_flight", **route)
        ]
        options = with_room(nonstop) or with_room(await self.call.tool("search_onestop_flight", **route))
        if not options:
            raise Denied("I'm sorry, seats are not available on that day.")
        return options

    async def fill_flight(self, form: Form, options: list[Itinerary]) -> None:
        question = f"{travel.departures(options)} Which flight would you like?"
        await form.fill(
            "flight", question, travel.preference_in, hint="The morning, afternoon or evening flight."
        )

    async def fill_method(self, form: Form) -> None:
        await form.fill("method", "Which payment method should I use?", self._method_in)

    def assume_method(self, form: Form) -> None:
        form.keep("method", self.some_card(), self._method_in)

    def _method_in(self, text: str) -> str | None:
        return wallet.named_in(text, self.methods)

    def settlement(self, amount: int, method_id: str) -> str:
        method = self.methods[method_id]
        if method["source"] == "certificate":
            raise Denied("I'm sorry, a certificate can only pay for a new trip.")
        if wallet.balance(method) < amount:
            raise Denied(f"I'm sorry, your gift card does not cover {wallet.dollars(amount)}.")
        return wallet.settlement(amount, method)

    def some_card(self, but: str = "") -> str:
        usable = [
            key for key, method in self.methods.items() if method["source"] != "certificate" and key != but
        ]
        return max(usable, key=lambda key: wallet.balance(self.methods[key]), default=but)


def full(person: Record) -> str:
    return f"{person['first_name']} {person['last_name']}"


def called(reservation: Record) -> str:
    return f"reservation {' '.join(reservation['reservation_id'])}"
