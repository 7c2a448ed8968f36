"""The retail agent's tools. They check what the records allow; the policy is the agent's job."""

from typing import Literal

from voicebench.world import Hooks, ToolError, tool
from voicebench.world.calculator import calculate as calculate

from . import read_backs
from .shop import (
    CANCEL_REASONS,
    Address,
    Order,
    PaymentMethod,
    Product,
    Shop,
    User,
    Variant,
    first_item,
    net_paid,
    price_difference,
)

HOOKS = Hooks(
    view=Shop, unordered=frozenset({"items", "payment_history"}), derived=frozenset({"price", "options"})
)


@tool()
def find_user_id_by_email(shop: Shop, email: str) -> str:
    """Find the user ID that goes with an email address.

    Args:
        email: Such as "ada.reyes@example.com". Case does not matter.
    """
    for user_id, user in shop.users.peek().items():
        if user["email"].lower() == email.lower():
            return user_id
    raise ToolError("no user has that email address.")


@tool()
def find_user_id_by_name_zip(shop: Shop, first_name: str, last_name: str, zip: str) -> str:
    """Find the user ID that goes with a name and a zip code. Case does not matter, but spelling does.

    Args:
        zip: The five digits of the zip code in the user's default address.
    """
    wanted = (first_name.lower(), last_name.lower(), zip)
    for user_id, user in shop.users.peek().items():
        name = user["name"]
        if (name["first_name"].lower(), name["last_name"].lower(), user["address"]["zip"]) == wanted:
            return user_id
    raise ToolError("no user has that name and zip code.")


@tool()
def get_user_details(shop: Shop, user_id: str) -> User:
    """A user's profile: name, default address, email, payment methods and order IDs.

    Args:
        user_id: Such as "ada_reyes_4821".
    """
    return shop.user(user_id)


@tool()
def get_order_details(shop: Shop, order_id: str) -> Order:
    """An order's status, address, items, tracking numbers and payments.

    Args:
        order_id: "#W" and seven digits, such as "#W1234567".
    """
    return shop.order(order_id)


@tool()
def get_product_details(shop: Shop, product_id: str) -> Product:
    """Every variant of a product, with its item ID, options, price and whether it is in stock.

    Args:
        product_id: Ten digits. A product ID is not an item ID.
    """
    return shop.product(product_id)


@tool()
def get_item_details(shop: Shop, item_id: str) -> Variant:
    """One variant's options and price, and whether it is in stock.

    Args:
        item_id: Ten digits. An item ID is not a product ID.
    """
    for product in shop.products.values():
        if item_id in product["variants"]:
            return product["variants"][item_id]
    raise ToolError(f"no item has the ID {item_id!r}.")


@tool()
def list_all_product_types(shop: Shop) -> dict[str, str]:
    """The name of every product, with its product ID."""
    return dict(sorted((product["name"], product["product_id"]) for product in shop.products.values()))


@tool()
def transfer_to_human_agents(shop: Shop, summary: str) -> str:
    """Hand the caller to a person, for a request that your tools and the policy do not cover.

    Args:
        summary: What the caller wants, for the person who takes over.
    """
    return "The caller is being transferred."


@tool(confirm=read_backs.CANCEL)
def cancel_pending_order(shop: Shop, order_id: str, reason: str) -> Order:
    """Cancel a whole pending order, and refund it to the methods that paid. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        reason: Exactly "no longer needed" or "ordered by mistake".
    """
    order = _order_in_status(shop, order_id, "pending")
    if reason not in CANCEL_REASONS:
        raise ToolError(f"the reason must be {' or '.join(map(repr, CANCEL_REASONS))}.")
    refunds = list(net_paid(order).items())
    if shop.official:
        # Upstream quirk: every entry of the history is refunded, earlier refunds too.
        refunds = [(entry["payment_method_id"], entry["amount"]) for entry in order["payment_history"]]
    for method_id, amount in refunds:
        _book(order, "refund", amount, shop.method(order, method_id))
    order["status"], order["cancel_reason"] = "cancelled", reason
    return order


@tool(confirm=read_backs.CHANGE_SHIPPING_ADDRESS)
def modify_pending_order_address(
    shop: Shop, order_id: str, address1: str, address2: str, city: str, state: str, country: str, zip: str
) -> Order:
    """Change where a pending order is shipped. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        address1: Number and street, such as "12 Maple Street".
        address2: Such as "Suite 4", or "" if there is no second line.
        state: Two letters, such as "OH".
        country: Such as "USA".
    """
    order = _order_in_status(shop, order_id, "pending", "pending (item modified)")
    order["address"] = Address(
        address1=address1, address2=address2, city=city, country=country, state=state, zip=zip
    )
    return order


@tool(confirm=read_backs.CHANGE_DEFAULT_ADDRESS)
def modify_user_address(
    shop: Shop, user_id: str, address1: str, address2: str, city: str, state: str, country: str, zip: str
) -> User:
    """Change the default address in a user's profile. Orders keep theirs. Get the caller's yes first.

    Args:
        address1: Number and street, such as "12 Maple Street".
        address2: Such as "Suite 4", or "" if there is no second line.
        state: Two letters, such as "OH".
        country: Such as "USA".
    """
    user = shop.user(user_id)
    user["address"] = Address(
        address1=address1, address2=address2, city=city, country=country, state=state, zip=zip
    )
    return user


@tool(confirm=read_backs.CHANGE_PAYMENT)
def modify_pending_order_payment(shop: Shop, order_id: str, payment_method_id: str) -> Order:
    """Charge a pending order to another payment method, and refund the first. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        payment_method_id: From the user's profile, such as "credit_card_1234567".
    """
    order = _order_in_status(shop, order_id, "pending", "pending (item modified)")
    method = shop.method(order, payment_method_id)
    if [entry["transaction_type"] for entry in order["payment_history"]] != ["payment"]:
        raise ToolError(
            "the order has been charged or refunded since it was placed, so its payment is final."
        )
    paid = order["payment_history"][0]
    if paid["payment_method_id"] == payment_method_id:
        raise ToolError("the order is already paid with that method.")
    _check_funds(method, paid["amount"])
    _book(order, "payment", paid["amount"], method)
    _book(order, "refund", paid["amount"], shop.method(order, paid["payment_method_id"]))
    return order


@tool(confirm=read_backs.CHANGE_ITEMS)
def modify_pending_order_items(
    shop: Shop, order_id: str, item_ids: list[str], new_item_ids: list[str], payment_method_id: str
) -> Order:
    """Swap items of a pending order for other variants of the same products.

    It works once for an order, so list every item. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        item_ids: The items to take out. Repeat an ID for each unit.
        new_item_ids: What replaces each of them, in the same order.
        payment_method_id: Pays the price difference or takes its refund. From the user's profile.
    """
    order = _order_in_status(shop, order_id, "pending")
    swaps = shop.swaps(order, item_ids, new_item_ids)
    if any(item["item_id"] == variant["item_id"] for item, variant in swaps):
        raise ToolError("a new item must differ from the one that it replaces.")
    # Upstream quirk: the difference is not rounded, so its last digits depend on the order of the pairs.
    difference = price_difference(swaps) if shop.official else round(price_difference(swaps), 2)
    method = shop.method(order, payment_method_id)
    _check_funds(method, difference)
    _book(order, "payment" if difference > 0 else "refund", abs(difference), method)
    for old_id, (_, variant) in zip(item_ids, swaps, strict=True):
        # Upstream quirk: every changed item gets the price and options of the last pair's variant.
        shown = swaps[-1][1] if shop.official else variant
        first_item(order, old_id).update(
            {"item_id": variant["item_id"], "price": shown["price"], "options": dict(shown["options"])}
        )
    order["status"] = "pending (item modified)"
    return order


@tool(confirm=read_backs.EXCHANGE)
def exchange_delivered_order_items(
    shop: Shop, order_id: str, item_ids: list[str], new_item_ids: list[str], payment_method_id: str
) -> Order:
    """Request an exchange of delivered items for variants of the same products.

    An order allows one exchange or one return, so list every item. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        item_ids: The items to send back. Repeat an ID for each unit.
        new_item_ids: What replaces each of them, in the same order.
        payment_method_id: Pays the price difference or takes its refund. From the user's profile.
    """
    order = _order_in_status(shop, order_id, "delivered")
    difference = round(price_difference(shop.swaps(order, item_ids, new_item_ids)), 2)
    _check_funds(shop.method(order, payment_method_id), difference)
    order["status"] = "exchange requested"
    order["exchange_items"], order["exchange_new_items"] = sorted(item_ids), sorted(new_item_ids)
    order["exchange_payment_method_id"], order["exchange_price_difference"] = payment_method_id, difference
    return order


@tool(confirm=read_backs.RETURN)
def return_delivered_order_items(
    shop: Shop, order_id: str, item_ids: list[str], payment_method_id: str
) -> Order:
    """Request a return of delivered items.

    An order allows one return or one exchange, so list every item. Get the caller's yes first.

    Args:
        order_id: Such as "#W1234567".
        item_ids: The items to send back. Repeat an ID for each unit.
        payment_method_id: Takes the refund: the method that paid for the order, or a gift card of the user.
    """
    order = _order_in_status(shop, order_id, "delivered")
    is_gift_card = shop.method(order, payment_method_id)["source"] == "gift_card"
    if not is_gift_card and payment_method_id != order["payment_history"][0]["payment_method_id"]:
        raise ToolError("a refund goes to the method that paid for the order, or to a gift card.")
    shop.items(order, item_ids)
    order["status"] = "return requested"
    order["return_items"], order["return_payment_method_id"] = sorted(item_ids), payment_method_id
    return order


def _order_in_status(shop: Shop, order_id: str, *allowed: str) -> Order:
    order = shop.order(order_id)
    if order["status"] not in allowed:
        raise ToolError(
            f"that needs a {allowed[0]} order, and the status of this one is {order['status']!r}."
        )
    return order


def _check_funds(method: PaymentMethod, amount: float) -> None:
    if "balance" in method and method["balance"] < amount:
        raise ToolError(f"the gift card holds ${method['balance']:.2f}, which does not cover ${amount:.2f}.")


def _book(order: Order, kind: Literal["payment", "refund"], amount: float, method: PaymentMethod) -> None:
    order["payment_history"].append(
        {"transaction_type": kind, "amount": amount, "payment_method_id": method["id"]}
    )
    if "balance" in method:
        method["balance"] = round(method["balance"] + (amount if kind == "refund" else -amount), 2)
