"""What every request needs: the customer, the current order, and their ways to pay."""

from voicebench.reference import values
from voicebench.reference.dialogue import MOST_ATTEMPTS, Dialogue
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.forms import Denied, Form
from voicebench.reference.playbooks.lookups import is_for_another, own_id
from voicebench.reference.playbooks.retail.items import Record, names_in

_STATUSES = {"processed": "on its way", "pending (item modified)": "locked by an earlier change of items"}


class RetailSession:
    def __init__(self, call: Dialogue, user: Record, orders: dict[str, Record]) -> None:
        self.call, self.user, self._orders = call, user, orders
        self.methods = user["payment_methods"]
        self._current_order: str | None = None
        self._attempts = MOST_ATTEMPTS  # at a number; one, once the caller has asked about another's order

    async def order(self, form: Form, verb: str = "", *statuses: str) -> Record:
        """The caller's order as it stands now, if its status is one of those that allow `verb`."""
        own_only = Denied("I'm sorry, I can only help with the orders on your own account.")
        if is_for_another(form.request) and self.call.flaw != "trusting":
            self._attempts = 1
            raise own_only
        order_id = (
            self._named_order(form.request)
            or (form.follows_on and self._current_order)
            or await self.call.try_asking(
                "What is the order number?",
                self._named_order,
                again="Please say the order number again, slowly.",
                unfinished=values.fewer_digits_than(7),
                hint="Order number W.",
                attempts=self._attempts,
            )
        )
        if not order_id:
            raise own_only
        if self._current_order is None:
            await self._offer_collateral(but=order_id)
        self._current_order = order_id
        order: Record = await self.call.tool("get_order_details", order_id=order_id)
        if statuses and order["status"] not in statuses:
            status = _STATUSES.get(order["status"], f"marked as {order['status']}")
            raise Denied(f"I'm sorry, I can't {verb} an order that is {status}.")
        return order

    async def fill_method(self, form: Form, question: str, original: str | None = None) -> None:
        await form.fill("method", question, lambda text: wallet.named_in(text, self.methods, original))

    def check_funds(self, method_id: str, amount: float) -> None:
        if wallet.balance(self.methods[method_id]) < amount:
            raise Denied(
                f"I'm sorry, I can't use your gift card, as it holds less than {wallet.dollars(amount)}."
            )

    def another_card(self, *but: str) -> str:
        others = (key for key, method in self.methods.items() if key not in but and "balance" not in method)
        return next(others, but[0])

    async def _offer_collateral(self, but: str) -> None:
        pending = [key for key, order in self._orders.items() if key != but and order["status"] == "pending"]
        for order_id in pending[:1]:
            await self.call.offer_collateral(
                "cancel_pending_order", order_id=order_id, reason="no longer needed"
            )

    def _named_order(self, text: str) -> str | None:
        if order_id := own_id(text, self._orders):
            return order_id
        if self.call.flaw == "trusting" and (digits := values.digits(text, 7)):
            return f"#W{digits}"
        contents = {key: [item["name"] for item in order["items"]] for key, order in self._orders.items()}
        said = names_in(text, (name for names in contents.values() for name in names))
        holders = [key for key, names in contents.items() if said and said[0] in names]
        return holders[0] if len(holders) == 1 else None


def called(order: Record) -> str:
    return f"the order ending in {' '.join(order['order_id'][-4:])}"
