"""Payment methods as people name them, for the read-backs of the domains that take payments."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from voicebench.log.events import Detail

Method: TypeAlias = Mapping[str, Any]  # `id` and `source`; a credit card has `brand` and `last_four` too


def spoken_names(method: Method) -> tuple[str, ...]:
    """The most telling name comes first."""
    source = method["source"].replace("_", " ")
    if "last_four" in method:
        return (
            f"{method['brand']} ending in {method['last_four']}",
            method["last_four"],
            method["brand"],
            source,
        )
    return source, *(["pay pal"] if source == "paypal" else [])


def rival_names(methods: Mapping[str, Method], *chosen: str) -> tuple[str, ...]:
    """Names that fit one of the other methods, and none of the chosen."""
    own = {name for key in chosen for name in (key, *spoken_names(methods[key]))}
    names = (name for key, method in methods.items() for name in (*spoken_names(method), key))
    return tuple(dict.fromkeys(name for name in names if name not in own))


def payment_detail(
    name: str, methods: Mapping[str, Method], chosen: str, *, required: bool, also: tuple[str, ...] = ()
) -> Detail:
    """`also` holds further ways to name the method, such as "original payment method"."""
    first, *rest = spoken_names(methods[chosen])
    aliases = (*rest, chosen, chosen.rpartition("_")[2], *also)
    return Detail(name, "text", first, aliases, rivals=rival_names(methods, chosen), required=required)
