"""What a caller should hear before a write: records go by the names that people use for them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from voicebench.world import Detail

from .bank import Bank, Row

Details: TypeAlias = Callable[[Bank, Mapping[str, Any]], Iterable[Detail]]

# These phrases fit both debit and credit cards.
NEW_CARD = ("order replacement", "replacement card")


def accounts(*names: str) -> Details:
    def details(bank: Bank, arguments: Mapping[str, Any]) -> Iterator[Detail]:
        for name in names:
            account = bank.account(arguments[name])
            others = bank.rows("accounts", user_id=account["user_id"])
            named = [bank.account(arguments[each])["account_id"] for each in names]
            rivals = [_level(other) for other in others if other["account_id"] not in named]
            yield _by_name(name, _level(dict(account)), account["account_id"], rivals)

    return details


def credit_card(bank: Bank, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    card = bank.credit_card(arguments["credit_card_account_id"])
    rivals = [_short(row["card_type"]) for row in bank.rows("credit_card_accounts", user_id=card["user_id"])]
    yield _by_name("credit_card_account_id", _short(card["card_type"]), card["account_id"], rivals)


def debit_card(bank: Bank, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    yield Detail("card_id", "digits", bank.debit_card(arguments["card_id"])["last_4_digits"])


def both(first: Details, second: Details) -> Details:
    return lambda bank, arguments: [*first(bank, arguments), *second(bank, arguments)]


def _by_name(argument: str, name: str, record_id: str, rivals: list[str]) -> Detail:
    others = tuple(dict.fromkeys(rival for rival in rivals if rival != name))
    return Detail(argument, "text", name, aliases=(record_id,), rivals=others)


def _level(account: Row) -> str:
    return _short(account.get("level") or account.get("account_class") or account["account_id"])


def _short(product: str) -> str:
    return product.removesuffix(" Account").removesuffix(" Card")
