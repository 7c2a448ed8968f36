"""Debit cards: missing ones, limits and alerts."""

from voicebench.reference import values
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import TRANSFER_TOOL, DialogueOver
from voicebench.reference.phrases import says
from voicebench.reference.playbooks.banking.library import Page
from voicebench.reference.playbooks.banking.session import (
    BankingSession,
    Impossible,
    Record,
    amount_in,
    price,
    proposal,
    sum_in,
)

_SPEEDS = {"standard": ("standard", "regular"), "expedited": ("expedited", "express", "faster")}


async def _card(session: BankingSession, rule: Page) -> tuple[Record, Record]:
    """A checking account, and its active card."""
    lookups = await session.page(rule.reference("looking up"))
    account = await session.account(await session.accounts(lookups), "checking")
    cards = await session.use(lookups.tool("debit cards of"), account_id=account["account_id"])
    for card in cards:
        if card["status"] == "ACTIVE":
            return account, card
    raise Impossible("I'm sorry, I can't do that, as that account has no active debit card.")


def _named(card: Record) -> str:
    return f"debit card ending in {' '.join(card['last_4_digits'])}"


async def freeze(session: BankingSession) -> None:
    rule = await session.page("freezing a misplaced debit card")
    _, card = await _card(session, rule)
    ids = {"card_id": card["card_id"]}

    async def undo(made: WriteProposal, wanted: WriteProposal | None) -> WriteProposal:
        tool = await session.unlock(rule.tool("lift the freeze"))
        return proposal(tool, f"I will unfreeze your {_named(card)}.", "I have unfrozen the card.", ids)

    tool = await session.unlock(rule.tool("to freeze"))
    frozen = proposal(tool, f"I will freeze your {_named(card)}.", "I have frozen the card.", ids)
    await confirm_and_write(session.call, frozen, put_right=undo)


async def replace(session: BankingSession) -> None:
    call, rule = session.call, await session.page("replacing a lost or stolen debit card")
    account, card = await _card(session, rule)
    causes = {"lost": ("lost",), "stolen": ("stolen", "stole")}
    reason = values.pick(session.request, causes) or await call.choose("Was it lost or stolen?", causes)
    terms = await session.page(f"{account['level']} cost of a replacement debit card")
    fees = {speed: terms.dollars(rf"\| {speed}") for speed in _SPEEDS}
    if reason == "stolen":
        most = (await session.page(rule.reference("for theft"))).dollars("at most")
        fees = {speed: min(fee, most) for speed, fee in fees.items()}
    speed = await call.choose("Would you like standard or expedited delivery?", _SPEEDS)
    close = proposal(
        await session.unlock(rule.tool("close the card")),
        f"First I will close your {_named(card)}.",
        "I have closed the debit card.",
        {"card_id": card["card_id"], "reason": reason},
    )
    if not await confirm_and_write(call, close):
        return
    tool = await session.unlock(rule.tool("order the new card"))

    def order(speed: str) -> WriteProposal:
        cost = f"for {price(fees[speed])}" if fees[speed] else "free of charge"
        return proposal(
            tool,
            f"I will order a new debit card for your {account['level']}, with {speed} delivery, {cost}.",
            "I have ordered the debit card.",
            {
                "account_id": account["account_id"],
                "user_id": session.customer["user_id"],
                "delivery_option": speed.upper(),
                "delivery_fee": fees[speed],
                "card_design": rule.code("the design is"),
                "design_fee": 0,
                "shipping_address": session.customer["address"],
            },
        )

    def revise(_: WriteProposal, text: str) -> WriteProposal | None:
        other = values.pick(text, _SPEEDS)
        return order(other) if other else None

    await confirm_and_write(call, order(speed), revise=revise)


async def raise_atm_limit(session: BankingSession) -> None:
    rule = await session.page("raising an ATM limit for a day")
    account, card = await _card(session, rule)
    terms = await session.page(f"{account['level']} daily limits")
    if not terms.has("highest temporary"):
        raise Impossible(f"I'm sorry, I can't raise it. It is fixed at {price(terms.dollars('usual ATM'))}.")
    most = terms.dollars("highest temporary")
    if says(session.request, "as (far|high|much) as|maximum|highest"):
        wanted = most
    else:
        wanted = sum_in(session.request) or await session.call.ask("What limit do you need?", amount_in)
    if wanted > most:
        raise Impossible(f"I'm sorry, I can't go above {price(most)} on that account.")
    tool = await session.unlock(rule.tool("set the new limit"))

    def raised(limit: float) -> WriteProposal:
        return proposal(
            tool,
            f"For one day, I will raise the limit to {price(limit)} on your {_named(card)}.",
            "I have raised the limit.",
            {"card_id": card["card_id"], "limit_type": rule.code("limit type"), "new_limit": limit},
        )

    def revise(_: WriteProposal, text: str) -> WriteProposal | None:
        other = sum_in(text)
        return raised(other) if other and other <= most else None

    await confirm_and_write(session.call, raised(wanted), revise=revise)


async def clear_alert(session: BankingSession) -> None:
    call, rule = session.call, await session.page("fraud alerts on a debit card")
    _, card = await _card(session, rule)
    if not card.get("fraud_alert_active"):
        raise Impossible("I can't clear anything, as that card has no alert.")
    if card["alert_source"] != rule.code("if the source is"):
        reason = (await session.page(rule.reference("transfer the call"))).code("security")
        await call.tool(TRANSFER_TOOL, summary="The bank placed a fraud alert on the card.", reason=reason)
        call.say("Only our security team can lift that. You are being transferred to them. Please hold on.")
        raise DialogueOver
    clear = proposal(
        await session.unlock(rule.tool("clear the alert")),
        f"I will clear the alert on your {_named(card)}.",
        "I have cleared the alert.",
        {"card_id": card["card_id"], "reason": rule.code("clearing reason")},
    )
    await confirm_and_write(call, clear)
