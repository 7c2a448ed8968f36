"""The database that agent and caller share, with the bank's clock, IDs and ways of writing money."""

import hashlib
from datetime import date, datetime
from typing import Any, TypeAlias, TypeVar

from voicebench.world import Refusal, Store, Table

from .catalogue import OFFICIAL, Catalogue
from .records import Account, CreditCard, DebitCard, User

R = TypeVar("R")
Row: TypeAlias = dict[str, Any]

NOW = "2025-11-14 03:40:00 EST"
TODAY = "11/14/2025"
DATE_FORMAT = "%m/%d/%Y"
TABLES = (
    "users",
    "accounts",
    "debit_cards",
    "referrals",
    "credit_card_applications",
    "verification_history",
    "credit_card_transaction_history",
    "cash_back_disputes",
    "bank_account_transaction_history",
    "credit_card_accounts",
    "transaction_disputes",
    "credit_card_orders",
    "debit_card_orders",
    "credit_card_closure_reasons",
    "credit_card_account_flags",
    "credit_limit_increase_requests",
    "payment_history",
    "user_discoverable_tools",
    "user_discoverable_tool_calls",
    "agent_discoverable_tools",
    "task_config",
    "human_transfer_requests",
    "debit_card_disputes",
)


class Bank:
    def __init__(self, store: Store) -> None:
        self.task = store.task
        self.official = store.task.official
        self.unlocked: set[str] = store.memory.setdefault("unlocked", set())
        self.catalogue: Catalogue = store.peek().get("catalogue", OFFICIAL)
        self._store = store

    def table(self, name: str) -> Table[Any]:
        return self._store.table(name, "data")

    def rows(self, table: str, **wanted: str) -> list[Row]:
        """Exact matches in table order, for reading only."""
        rows = self.table(table).peek().values()
        return [row for row in rows if all(row.get(key) == value for key, value in wanted.items())]

    def add_if_new(self, table: str, key: str, row: R) -> R:
        if key not in self.table(table):
            self.table(table)[key] = row
        return row

    def add(self, table: str, key: str, row: R) -> R:
        if key in self.table(table):
            raise Refusal(f"that has been recorded already, as {key}.")
        return self.add_if_new(table, key, row)

    def record(self, table: str, key: str, noun: str, owner: str | None = None) -> Any:
        if key not in self.table(table):
            raise Refusal(f"there is no {noun} {key!r}.")
        record = self.table(table)[key]
        if owner is not None and record.get("user_id") != owner:
            raise Refusal(f"the {noun} {key!r} is not customer {owner!r}'s.")
        return record

    def user(self, user_id: str) -> User:
        user: User = self.record("users", user_id, "customer")
        return user

    def account(self, account_id: str, owner: str | None = None) -> Account:
        account: Account = self.record("accounts", account_id, "account", owner)
        return account

    def open_account(self, account_id: str) -> Account:
        account = self.account(account_id)
        if not is_open(account):
            raise Refusal(f"the account {account_id!r} is not open.")
        return account

    def credit_card(self, account_id: str, owner: str | None = None) -> CreditCard:
        card: CreditCard = self.record("credit_card_accounts", account_id, "credit card account", owner)
        return card

    def debit_card(self, card_id: str, *statuses: str) -> DebitCard:
        """The debit card with this ID. With `statuses`, it must have one of them."""
        card: DebitCard = self.record("debit_cards", card_id, "debit card")
        if statuses and card.get("status") not in statuses:
            raise Refusal(f"the card is {card.get('status')}, and must be {' or '.join(statuses)} for this.")
        return card

    def add_funds(self, account: Account, amount: float, *, dollar_sign: bool = False) -> None:
        # Upstream quirk: some tools write "$" and others do not, so the order of two writes can matter.
        sign = "$" if dollar_sign and self.official else ""
        account["current_holdings"] = f"{sign}{balance(account) + amount:.2f}"

    def post(self, transaction_id: str, account_id: str, description: str, amount: float, kind: str) -> Row:
        """Adds an entry to a bank account's history. One with the same ID is overwritten."""
        entry = {
            "transaction_id": transaction_id,
            "account_id": account_id,
            "date": TODAY,
            "description": description,
            "amount": amount,
            "type": kind,
            "status": "posted",
        }
        self.table("bank_account_transaction_history")[transaction_id] = entry
        return entry


def digest(length: int, *parts: object) -> str:
    return hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()[:length]


def digits_of(text: str, count: int) -> str:
    return "".join(filter(str.isdigit, text))[:count].zfill(count)


def dollars(written: object) -> float:
    try:
        return float(str(written).replace("$", "").replace(",", ""))
    except ValueError:
        return 0.0


def balance(account: Account) -> float:
    return dollars(account.get("current_holdings", account.get("balance")))


def is_open(account: Account) -> bool:
    return account.get("status") in ("OPEN", "ACTIVE")


def day(written: object) -> date:
    """The date in the text, or the earliest possible date if it cannot be read."""
    try:
        return datetime.strptime(str(written)[: len(TODAY)], DATE_FORMAT).date()
    except ValueError:
        return date.min


def days_open(account: Account) -> int:
    return (day(TODAY) - day(account.get("date_opened"))).days
