"""The items and options that the caller names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from voicebench.reference import values
from voicebench.reference.phrases import plain, says

Record: TypeAlias = Mapping[str, Any]
Wishes: TypeAlias = dict[str, dict[str, str]]  # by item ID, the options that should change


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Product names, in the order said. The last word of a name is enough."""
    options = {name: (name, name.split()[-1]) for name in names}
    said = (values.pick(part, options) for part in re.split(r"\b(?:and|for|with)\b|[,.]", text))
    return list(dict.fromkeys(filter(None, said)))


def items_in(text: str, items: Sequence[Record]) -> list[Record]:
    by_name = {item["name"]: item for item in reversed(items)}
    return [by_name[name] for name in names_in(text, by_name)]


def wishes_in(text: str, items: Sequence[Record], products: Mapping[str, Record]) -> Wishes:
    """The options wanted, by item.

    Each belongs to the item named last before it, or else to all that offer it.
    """
    wishes: Wishes = {}
    subjects = list(items)
    for part in re.split(r"\band\b|[.;]", text):
        subjects = items_in(part, items) or subjects
        for item in subjects:
            variants = products[item["product_id"]]["variants"].values()
            offered = {
                (option, value): (value,)
                for variant in variants
                for option, value in variant["options"].items()
                if value != item["options"].get(option)
            }
            exact = [key for key in offered if f" {plain(key[1])} " in f" {plain(part)} "]
            # By sound only in "the ... one": elsewhere, "wait" would pass for "white".
            by_sound = values.pick(" ".join(re.findall(r"(\w+) one\b", part)), offered)
            if chosen := exact or ([by_sound] if by_sound else []):
                wishes.setdefault(item["item_id"], {}).update(chosen)
    return wishes


def chosen_items(text: str, order: Record) -> list[Record] | None:
    everything = (
        order["items"] if says(text, r"all of (it|them)|(whole|entire) order|everything in") else None
    )
    return items_in(text, order["items"]) or everything


def noun(item: Record) -> str:
    return str(item["name"]).lower()


def ids_of(items: Sequence[Record]) -> list[str]:
    return [item["item_id"] for item in items]
