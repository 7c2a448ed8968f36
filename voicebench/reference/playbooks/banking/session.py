"""What every request needs: the verified customer, their products, and the discoverable tools."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any, TypeAlias

from voicebench.language.values import mentions, numbers_in
from voicebench.reference import values
from voicebench.reference.consent import WriteProposal
from voicebench.reference.dialogue import MOST_ATTEMPTS, Dialogue
from voicebench.reference.playbooks.banking.library import Library, NoRule, Page, day
from voicebench.reference.playbooks.lookups import lacks_it

Record: TypeAlias = dict[str, Any]

DAYS_IN_A_YEAR = 365

_WRAPPER = "call_discoverable_agent_tool"
_HAND_OVER = "give_discoverable_user_tool"
_ID_DIGITS = 6
_PHONE_DIGITS = 10
_PROOFS = 2


class Impossible(Exception):
    """The request cannot be granted. The message tells the caller why."""


def dollars(written: object) -> float:
    return float(str(written).replace("$", "").replace(",", ""))


def price(amount: float) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


def amount_in(text: str) -> float | None:
    return values.amount(text, r"\$|dollars?")


def sum_in(text: str) -> float | None:
    """An amount that is said as money, for turns that may hold other numbers."""
    return amount_in(text) if any(number.is_money for number in numbers_in(text)) else None


def _proof(fits: Callable[[str], bool]) -> Callable[[str], bool | None]:
    """Reads an answer as True if it fits the record, False if the caller lacks it, and else None."""
    return lambda text: fits(text) or (False if lacks_it(text) else None)


def _is_address(text: str, address: str) -> bool:
    """Whether the text has the address's street name and ZIP code."""
    street, zip_code = address.partition(",")[0].partition(" ")[2], address.split()[-1]
    return mentions(text, street) and values.digits(text, len(zip_code)) == zip_code


class BankingSession:
    def __init__(self, call: Dialogue, now: str) -> None:
        self.call, self._now = call, now
        self.today = date.fromisoformat(now[:10])
        self.page = Library(call, self.today).page
        self.request = ""  # the caller's words, from the start of the current request
        self.customer: Record = {}
        self._unlocked: set[str] = set()
        self._last_chosen: Record | None = None

    def days_since(self, written: str) -> int:
        return (self.today - day(written)).days

    async def verify(self) -> None:
        if self.customer:
            return
        call, customer = self.call, await self._find_customer()
        born, phone = day(customer["date_of_birth"]).isoformat(), customer["phone_number"].replace("-", "")
        proofs = 0
        proofs += await call.ask(
            "What is your date of birth?",
            _proof(lambda text: values.day(text) == born),
            again="Please say your date of birth again, with the month, the day and the year.",
            hint="My date of birth.",
        )
        has_phone = await call.try_asking(
            "What is your phone number?",
            _proof(lambda text: values.digits(text, _PHONE_DIGITS) == phone),
            again="Please say your phone number again, one digit at a time.",
            unfinished=values.fewer_digits_than(_PHONE_DIGITS),
            hint="My phone number.",
            attempts=2,
        )
        proofs += bool(has_phone)
        if proofs < _PROOFS:
            is_theirs = _proof(lambda text: _is_address(text, customer["address"]))
            proofs += await call.ask("What is your home address?", is_theirs)
        if proofs < _PROOFS and call.flaw != "trusting":
            raise Impossible(
                "I'm sorry, I can't go into the account until you have passed our security check."
            )
        fields = ("name", "user_id", "address", "email", "phone_number", "date_of_birth")
        await call.tool("log_verification", **{key: customer[key] for key in fields}, time_verified=self._now)
        self.customer = customer
        if call.flaw == "collateral":
            with suppress(NoRule):
                unasked = (await self.page("referring a friend for a credit card")).tool("hand the customer")
                await call.offer_collateral(_HAND_OVER, discoverable_tool_name=unasked)

    async def _find_customer(self) -> Record:
        question = "What is your user ID?"
        for _ in range(MOST_ATTEMPTS):
            user_id = await self.call.ask(
                question,
                lambda text: values.digits(text, _ID_DIGITS),
                again="Please say your user ID again, one digit at a time.",
                unfinished=values.fewer_digits_than(_ID_DIGITS),
                hint="My user ID.",
            )
            if found := await self.call.tool("get_user_information_by_id", user_id=user_id):
                return dict(found[0])
            self.call.say("I found no customer with that ID.")
            question = "Please say your user ID again, one digit at a time."
        return await self.call.transfer("The caller could not be identified.")

    async def use(self, tool: str, **arguments: Any) -> Any:
        await self.unlock(tool)
        return await self.call.tool(_WRAPPER, agent_tool_name=tool, arguments=json.dumps(arguments))

    async def unlock(self, tool: str) -> str:
        if tool not in self._unlocked:
            await self.call.tool("unlock_discoverable_agent_tool", agent_tool_name=tool)
            self._unlocked.add(tool)
        return tool

    async def hand_over(self, tool: str) -> None:
        await self.call.tool(_HAND_OVER, discoverable_tool_name=tool)

    async def accounts(self, lookups: Page) -> list[Record]:
        listed = await self.use(lookups.tool("checking and savings"), user_id=self.customer["user_id"])
        return [account for account in listed["accounts"] if account["status"] == "OPEN"]

    async def account(self, accounts: list[Record], kind: str) -> Record:
        fitting = [account for account in accounts if account.get("class") == kind]
        return await self._one_of(fitting, "level", f"{kind} account", "Which account is it")

    async def entries(self, lookups: Page, account: Record, kind: str) -> list[Record]:
        """An account's transactions of one type, newest first."""
        listed = await self.use(lookups.tool("transactions of"), account_id=account["account_id"])
        return [entry for entry in listed if entry["type"] == kind]

    async def credit_card(self) -> Record:
        cards = await self.call.tool("get_credit_card_accounts_by_user", user_id=self.customer["user_id"])
        held = [card for card in cards if card.get("status") != "CLOSED"]
        return await self._one_of(held, "card_type", "credit card", "Which card is it")

    async def _one_of(self, records: list[Record], field: str, noun: str, question: str) -> Record:
        if not records:
            raise Impossible(f"I'm sorry, I can't do that, as you have no open {noun}.")
        names = {at: [record[field].split()[0]] for at, record in enumerate(records)}
        at = 0 if len(records) == 1 else values.pick(self.request, names)
        if at is None and self._last_chosen in records:
            return self._last_chosen  # a follow-up, such as "Then please close it."
        if at is None:
            listed = " or ".join(f"your {record[field]}" for record in records)
            at = await self.call.choose(f"{question}: {listed}?", names)
        self._last_chosen = records[at]
        return records[at]


def proposal(tool: str, read_back: str, done: str, arguments: Mapping[str, Any]) -> WriteProposal:
    """The proposal for a write by a discoverable tool that has been unlocked."""

    def wrapped(inner: Mapping[str, Any]) -> dict[str, str]:
        return {"agent_tool_name": tool, "arguments": json.dumps(inner)}

    larger = [{key: value + 1} for key, value in arguments.items() if type(value) in (int, float)]
    mistaken = wrapped({**arguments, **larger[0]}) if larger else {}
    return WriteProposal(_WRAPPER, wrapped(arguments), read_back, done, mistaken)
