"""A made-up customer of our own bank: their records, and the steps that an agent takes for them."""

import json
from datetime import timedelta
from random import Random
from typing import Any

from voicebench.world.goal import Fact, OwnStep
from voicebench.world.task import Step

from .bank import DATE_FORMAT, NOW, TODAY, Row, day

YEAR = 365


def ago(days: int) -> str:
    return (day(TODAY) - timedelta(days)).strftime(DATE_FORMAT)


def use(tool: str, **arguments: Any) -> tuple[Step, ...]:
    """The steps that unlock a discoverable tool and call it."""
    named = {"agent_tool_name": tool}
    return (
        Step(tool="unlock_discoverable_agent_tool", arguments=named),
        Step(
            tool="call_discoverable_agent_tool",
            arguments=named | {"arguments": json.dumps(arguments)},
            compare=tuple(named),
        ),
    )


def hand_over(tool: str, cue: str, **arguments: Any) -> tuple[tuple[Step, ...], OwnStep]:
    """The steps that hand a tool to the caller and run it, and the goal's `OwnStep` for running it."""
    named = {"discoverable_tool_name": tool}
    own = OwnStep(
        tool="call_discoverable_user_tool",
        arguments=named | {"arguments": json.dumps(arguments)},
        cues=(cue, "in app", tool),
    )
    give = Step(tool="give_discoverable_user_tool", arguments=named)
    return (give, Step(by="caller", tool=own.tool, arguments=own.arguments)), own


class BankCustomer:
    def __init__(self, tables: dict[str, dict[str, Row]], profile: Row, random: Random) -> None:
        self._tables, self._random = tables, random
        self.id = str(random.randrange(200_000, 1_000_000))
        self.name = " ".join(profile["name"].values())
        self.address = "{address1}, {city}, {state} {zip}".format_map(profile["address"])
        self._said_address = "I live at {address1}, in {city}. The ZIP code is {zip}.".format_map(
            profile["address"]
        )
        self._record = tables["users"][self.id] = {
            "name": self.name,
            "user_id": self.id,
            "address": self.address,
            "email": profile["email"],
            "phone_number": f"{random.randrange(201, 990)}-555-01{random.randrange(100):02}",
            "date_of_birth": ago(random.randrange(19 * YEAR, 70 * YEAR)),
        }

    @property
    def facts(self) -> dict[str, Fact]:
        record = self._record
        return {
            "name": Fact(value=self.name),
            "user_id": Fact(value=self.id, kind="digits"),
            "date_of_birth": Fact(value=day(record["date_of_birth"]).isoformat()),
            "phone_number": Fact(value=record["phone_number"]),
            "email": Fact(value=record["email"]),
            "address": Fact(value=self.address, kind="text", say=self._said_address),
        }

    @property
    def verification(self) -> Step:
        return Step(tool="log_verification", arguments=self._record | {"time_verified": NOW})

    def aged(self, years: int) -> "BankCustomer":
        self._record["date_of_birth"] = ago(years * YEAR + self._random.randrange(YEAR))
        return self

    def account(self, level: str, balance: float, days_old: int = 2 * YEAR, kind: str = "checking") -> str:
        key = f"{'chk' if kind == 'checking' else 'sav'}_{self.id}_{level.lower()}"
        self._tables["accounts"][key] = {
            "account_id": key,
            "user_id": self.id,
            "class": kind,
            "level": f"{level} Account",
            "date_opened": ago(days_old),
            "status": "OPEN",
            "current_holdings": f"{balance:.2f}",
        }
        return key

    def entries(self, account_id: str, kind: str, amount: float, *days_ago: int) -> None:
        for days in days_ago:
            self._add(
                "bank_account_transaction_history",
                "transaction_id",
                account_id=account_id,
                date=ago(days),
                description=kind.replace("_", " ").upper(),
                amount=float(amount),
                type=kind,
                status="posted",
            )

    def debit_card(self, account_id: str, **fields: Any) -> str:
        return self._add(
            "debit_cards",
            "card_id",
            account_id=account_id,
            user_id=self.id,
            cardholder_name=self.name.upper(),
            last_4_digits=str(self._random.randrange(2100, 10_000)),
            status="ACTIVE",
            issue_date=self._tables["accounts"][account_id]["date_opened"],
            expiration_date="08/31/2028",
            issue_reason="new_account",
            **fields,
        )

    def last_four(self, card_id: str) -> str:
        return str(self._tables["debit_cards"][card_id]["last_4_digits"])

    def credit_card(self, name: str, days_old: int, limit: int = 5000, owed: float = 0) -> str:
        key = f"cc_{self.id}_{name.lower()}"
        self._tables["credit_card_accounts"][key] = {
            "account_id": key,
            "user_id": self.id,
            "card_type": f"{name} Card",
            "date_of_account_open": ago(days_old),
            "current_balance": f"${owed:.2f}",
            "credit_limit": f"${limit:.2f}",
            "status": "ACTIVE",
            "past_due_amount": "$0.00",
        }
        return key

    def charge(self, card_id: str, merchant: str, category: str, amount: float, days_ago: int) -> str:
        return self._add(
            "credit_card_transaction_history",
            "transaction_id",
            user_id=self.id,
            credit_card_account_id=card_id,
            credit_card_type=self._tables["credit_card_accounts"][card_id]["card_type"],
            merchant_name=merchant,
            transaction_amount=f"${amount:.2f}",
            transaction_date=ago(days_ago),
            category=category,
            status="COMPLETED",
        )

    def payments(self, card_id: str, *statuses: str) -> None:
        """Adds payments to a card's history, a month apart, newest first."""
        for months, status in enumerate(statuses):
            self._add(
                "payment_history",
                "payment_id",
                credit_card_account_id=card_id,
                user_id=self.id,
                payment_date=ago(6 + 30 * months),
                amount=f"${self._random.randrange(80, 400)}.00",
                status=status,
            )

    def dispute(self, card_id: str, status: str) -> None:
        self._add(
            "transaction_disputes",
            "dispute_id",
            transaction_id=self.charge(card_id, "Corner Hardware", "Shopping", 86.4, 31),
            user_id=self.id,
            dispute_reason="duplicate_charge",
            submitted_at=ago(24),
            status=status,
        )

    def _add(self, table: str, id_field: str, **fields: Any) -> str:
        key = f"{id_field.removesuffix('_id')}_{self._random.getrandbits(32):08x}"
        self._tables[table][key] = {id_field: key, **fields}
        return key
