"""Payment methods as people name them, for the read-backs of the domains that take payments."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from voicebench.log.events import Detail

Method: TypeAlias = Mapping[str, Any]  # `id` and `source`; a credit card has `brand` and `last_four` too

# An agent may promise one of these to a customer who has none.
_SORTS = ("gift card", "paypal")


def spoken_names(method: Method) -> tuple[str, ...]:
    """The ways to name a payment method in speech, the commonest first."""
    source = method["source"].replace("_", " ")
    if "last_four" in method:
        return method["brand"], method["last_four"], source, method["id"]
    return source, *(["pay pal"] if source == "paypal" else []), method["id"].rpartition("_")[2], method["id"]


def rival_names(methods: Mapping[str, Method], *chosen: str) -> tuple[str, ...]:
    """Names that fit one of the other methods, and none of the chosen."""
    own = {name for key in chosen for name in spoken_names(methods[key])}
    names = (name for method in methods.values() for name in spoken_names(method))
    return tuple(dict.fromkeys(name for name in names if name not in own))


def payment_detail(
    name: str, methods: Mapping[str, Method], chosen: str, *, required: bool, also: tuple[str, ...] = ()
) -> Detail:
    """The read-back detail for a payment method. `also` adds names such as "original payment method"."""
    # To someone with two Visa cards, "your Visa" names neither.
    shared = {each for key, method in methods.items() if key != chosen for each in spoken_names(method)}
    first, *rest = (each for each in spoken_names(methods[chosen]) if each not in shared)
    sorts = (each for each in _SORTS if each not in spoken_names(methods[chosen]))
    rivals = tuple(dict.fromkeys((*rival_names(methods, chosen), *sorts)))
    return Detail(name, "text", first, (*rest, *also), rivals=rivals, required=required)
