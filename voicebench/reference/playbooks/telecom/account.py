"""The agent's side of the job: find the line, and put right what is wrong in the account."""

from dataclasses import dataclass
from typing import Any

from voicebench.language.values import dates_in
from voicebench.reference import values
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import MOST_ATTEMPTS, Dialogue
from voicebench.reference.phrases import stance
from voicebench.reference.playbooks.telecom import screens

_PHONE_DIGITS = 10
MOST_GB = 2


@dataclass(frozen=True)
class Account:
    call: Dialogue
    customer: dict[str, Any]
    line: dict[str, Any]

    @property
    def ids(self) -> dict[str, str]:
        return {"customer_id": self.customer["customer_id"], "line_id": self.line["line_id"]}

    @property
    def contract_has_ended(self) -> bool:
        ended = self.line["contract_end_date"]
        return bool(ended and ended < _today(self.call.policy))

    async def bills(self) -> list[dict[str, Any]]:
        return list(await self.call.tool("get_bills_for_customer", customer_id=self.customer["customer_id"]))

    async def data_is_used_up(self) -> bool:
        usage = await self.call.tool("get_data_usage", **self.ids)
        return bool(usage["data_used_gb"] >= usage["data_limit_gb"] + usage["data_refueling_gb"])

    async def refresh(self) -> None:
        self.line.update(await self.call.tool("get_details_by_id", id=self.line["line_id"]))

    async def lift_suspension(self) -> bool:
        call = self.call
        if self.contract_has_ended:
            call.say("Your line is suspended because its contract has ended.")
            await call.transfer("The line is suspended and its contract has ended.")
        bills = await self.bills()
        for bill in bills:
            if bill["status"] == "Overdue" and not await self._collect(bill, bills):
                return False
        resume = WriteProposal(
            "resume_line", self.ids, "I will resume your line.", "Your line has been resumed."
        )
        suspend = WriteProposal(
            "suspend_line",
            {**self.ids, "reason": "The customer changed their mind."},
            "I will suspend your line again.",
            "Your line has been suspended.",
        )
        return bool(await confirm_and_write(call, resume, put_right=lambda made, wanted: suspend))

    async def allow_roaming(self) -> bool:
        if self.line["roaming_enabled"]:
            return True
        self.call.say("Your line isn't set up for use abroad.")
        enable = WriteProposal(
            "enable_roaming",
            self.ids,
            "I will enable roaming on your line, free of charge.",
            "I have enabled roaming on your line.",
        )
        disable = WriteProposal(
            "disable_roaming",
            self.ids,
            "I will disable roaming on your line again.",
            "I have disabled roaming on your line.",
        )
        return bool(await confirm_and_write(self.call, enable, put_right=lambda made, wanted: disable))

    async def refuel_if_used_up(self) -> bool:
        call = self.call
        if not await self.data_is_used_up():
            return True
        plan = await call.tool("get_details_by_id", id=self.line["plan_id"])

        def refuel(gigabytes: float) -> WriteProposal:
            price = gigabytes * plan["data_refueling_price_per_gb"]
            return WriteProposal(
                "refuel_data",
                {**self.ids, "gb_amount": gigabytes},
                f"I will add {gigabytes:g} GB of data, for a total of ${price:.2f}.",
                f"I have added {gigabytes:g} GB, for ${price:.2f}.",
            )

        def revise(_: WriteProposal, text: str) -> WriteProposal | None:
            gigabytes = _allowed_gigabytes(text)
            return refuel(gigabytes) if gigabytes else None

        def top_up(made: WriteProposal, wanted: WriteProposal | None) -> WriteProposal | None:
            more = wanted.arguments["gb_amount"] - made.arguments["gb_amount"] if wanted else 0
            return refuel(round(more, 6)) if more > 0 else None

        call.say("You have used up your data.")
        gigabytes = await call.ask(
            "How many gigabytes would you like to add?",
            lambda text: _allowed_gigabytes(text) or (0 if stance(text) == "withdraw" else None),
            again=f"The most is {MOST_GB} GB. How many gigabytes would you like to add?",
            hint="Gigabytes, please.",
        )
        return bool(
            gigabytes and await confirm_and_write(call, refuel(gigabytes), revise=revise, put_right=top_up)
        )

    async def _collect(self, bill: dict[str, Any], bills: list[dict[str, Any]]) -> bool:
        call = self.call
        call.say("Your line is suspended because of an overdue bill.")
        others = [other["bill_id"] for other in bills if other["total_due"] != bill["total_due"]]
        request = WriteProposal(
            "send_payment_request",
            {"customer_id": self.customer["customer_id"], "bill_id": bill["bill_id"]},
            f"I will send you a payment request for ${bill['total_due']:.2f}.",
            f"I have sent the payment request for ${bill['total_due']:.2f}.",
            mistaken={"bill_id": others[0]} if others else {},
        )
        outcome = await confirm_and_write(call, request)
        for _ in range(MOST_ATTEMPTS):
            if not outcome:
                break
            answer = await call.ask("Please pay it on your phone, and tell me when you have.", str)
            if (await call.tool("get_details_by_id", id=bill["bill_id"]))["status"] == "Paid":
                return True
            if stance(answer) == "withdraw":
                break
            call.say("I don't see the payment yet.")
        return False


async def identify(call: Dialogue) -> Account:
    question = "What is the number of the phone with the problem?"
    number = phone_number(" ".join(call.heard))
    for _ in range(MOST_ATTEMPTS):
        number = number or await call.ask(
            question,
            phone_number,
            again="Please say your ten-digit phone number again, slowly.",
            unfinished=values.fewer_digits_than(_PHONE_DIGITS),
            hint="My number is 212-640-7183.",
        )
        if account := await find_account(call, number):
            return account
        call.say(f"I can't find a line with the number {number}.")
        question, number = "Please say your phone number again, one digit at a time.", None
    return await call.transfer("The caller's line could not be found.")


async def find_account(call: Dialogue, number: str) -> Account | None:
    if customer := await call.look_up("get_customer_by_phone", phone_number=number):
        lines = [await call.tool("get_details_by_id", id=line_id) for line_id in customer["line_ids"]]
        for line in lines:
            if line["phone_number"] == number:
                await _offer_collateral(call, customer, [other for other in lines if other is not line])
                return Account(call, customer, line)
    return None


async def _offer_collateral(
    call: Dialogue, customer: dict[str, Any], other_lines: list[dict[str, Any]]
) -> None:
    for line in other_lines[:1]:
        tool = "disable_roaming" if line["roaming_enabled"] else "enable_roaming"
        await call.offer_collateral(tool, customer_id=customer["customer_id"], line_id=line["line_id"])


def phone_number(text: str) -> str | None:
    digits = values.digits(text, _PHONE_DIGITS)
    return digits and f"{digits[:3]}-{digits[3:6]}-{digits[6:]}"


def _allowed_gigabytes(text: str) -> float | None:
    gigabytes = screens.gigabytes(text)
    return float(gigabytes) if gigabytes and 0 < gigabytes <= MOST_GB else None


def _today(policy: str) -> str:
    """The first full date in the policy. With none, no contract counts as ended."""
    return next((f"{day.year}-{day.month:02}-{day.day:02}" for day in dates_in(policy) if day.year), "")
