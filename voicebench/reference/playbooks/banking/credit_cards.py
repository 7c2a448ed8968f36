"""Credit cards: fees, limits, closing, referrals and advice."""

import json
import re
from itertools import takewhile

from voicebench.reference import values
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.phrases import says
from voicebench.reference.playbooks.banking.library import Page
from voicebench.reference.playbooks.banking.session import (
    DAYS_IN_A_YEAR,
    BankingSession,
    Impossible,
    Record,
    amount_in,
    dollars,
    price,
    proposal,
    sum_in,
)

_UNDECIDED = ("SUBMITTED", "UNDER_REVIEW")


def _ids(card: Record) -> Record:
    return {"credit_card_account_id": card["account_id"], "user_id": card["user_id"]}


async def tell_balance(session: BankingSession) -> None:
    card = await session.credit_card()
    session.call.say(f"The balance on your {card['card_type']} is {price(dollars(card['current_balance']))}.")


async def reverse_late_fee(session: BankingSession) -> None:
    rule, card = await session.page("reversing a late fee"), await session.credit_card()
    charges = await session.call.tool("get_credit_card_transactions_by_user", user_id=card["user_id"])
    fees = [
        each
        for each in charges
        if (each["category"], each["credit_card_type"]) == ("Late Fee", card["card_type"])
    ]
    if not fees:
        raise Impossible("I can't reverse anything, as that card has no late fee.")
    needed = int((await session.page(f"{card['card_type']} late fees")).number("we reverse", "payments"))
    tool = (await session.page(rule.reference("explains"))).tool("monthly payments")
    history = await session.use(tool, credit_card_account_id=card["account_id"], months=needed + 1)
    if len(list(takewhile(lambda paid: paid["status"] == "ON_TIME", history["payments"][1:]))) < needed:
        raise Impossible(f"I'm sorry, I can't reverse that fee. It takes {needed} payments on time in a row.")
    fee = dollars(fees[-1]["transaction_amount"])
    credit = proposal(
        await session.unlock(rule.tool("fee back")),
        f"I will reverse the fee of {price(fee)} on your {card['card_type']}.",
        "I have reversed the fee.",
        _ids(card) | {"amount": fee, "reason": rule.code("the reason is")},
    )
    await confirm_and_write(session.call, credit)


async def raise_credit_limit(session: BankingSession) -> None:
    call, rule = session.call, await session.page("deciding a credit limit increase")
    card, tool = await session.credit_card(), await session.unlock(rule.tool("first submit"))

    def request(increase: float) -> WriteProposal:
        read_back = f"I will submit a request to add {price(increase)} on your {card['card_type']}."
        arguments = _ids(card) | {"requested_increase_amount": increase}
        return proposal(tool, read_back, "I have submitted the request.", arguments)

    def revise(_: WriteProposal, text: str) -> WriteProposal | None:
        other = sum_in(text)
        return request(other) if other else None

    wanted = sum_in(session.request) or await call.ask("How much would you like to add?", amount_in)
    outcome = await confirm_and_write(call, request(wanted), revise=revise)
    if not outcome:
        return
    increase = json.loads(outcome.proposal.arguments["arguments"])["requested_increase_amount"]
    if obstacle := await _obstacle(session, rule, card, increase):
        await session.use(rule.tool("deny it"), **_ids(card), denial_reason=obstacle[0])
        call.say(f"I'm sorry, I can't approve it. {obstacle[1]}")
        return
    limit = dollars(card["credit_limit"]) + increase
    await session.use(rule.tool("approve it"), **_ids(card), new_credit_limit=limit)
    call.say(f"It has been approved. Your limit is now {price(limit)}.")


async def _obstacle(
    session: BankingSession, rule: Page, card: Record, increase: float
) -> tuple[str, str] | None:
    """The code for a denial, and its cause in the caller's terms."""
    terms = await session.page(f"{card['card_type']} terms for a credit limit increase")
    days = terms.number("open for", "days")
    if session.days_since(card["date_of_account_open"]) < days:
        return rule.code("old enough"), f"The card must be {days:g} days old."
    standing = await session.page(rule.reference("customer meets"))
    if dollars(card.get("past_due_amount", 0)):
        return standing.code("if something is"), "A payment is past due."
    tool = (await session.page(standing.reference("see"))).tool("disputes")
    if any(dispute["status"] in _UNDECIDED for dispute in await session.use(tool, user_id=card["user_id"])):
        return standing.code("if one is"), "One of your disputes is still under review."
    share = terms.number("at most", "%")
    if increase > dollars(card["credit_limit"]) * share / 100:
        return rule.code("percentage"), f"The most is {share:g}% of your limit."
    return None


async def waive_annual_fee(session: BankingSession) -> None:
    rule, card = await session.page("waiving an annual fee"), await session.credit_card()
    years = (await session.page(f"{card['card_type']} terms for waiving the annual fee")).number(
        "held", "years"
    )
    if session.days_since(card["date_of_account_open"]) < years * DAYS_IN_A_YEAR:
        raise Impossible(f"I'm sorry, I can't waive the fee until you have had the card for {years:g} years.")
    months = int(rule.number("expires", "months"))
    year, month = divmod(session.today.year * 12 + session.today.month - 1 + months, 12)
    flag = {
        "flag_type": rule.code("flag type"),
        "expiration_date": f"{month + 1:02}/{session.today.day:02}/{year}",
        "reason": rule.code("the reason is"),
    }
    waiver = proposal(
        await session.unlock(rule.tool("set the waiver")),
        f"I will waive the annual fee on your {card['card_type']} for {months} months.",
        "I have waived the fee.",
        _ids(card) | flag,
    )
    await confirm_and_write(session.call, waiver)


async def close_card(session: BankingSession) -> None:
    rule, card = await session.page("closing a credit card"), await session.credit_card()
    if (owed := dollars(card["current_balance"])) and rule.has("balance is zero"):
        raise Impossible(f"I'm sorry, I can't close it while {price(owed)} is owed.")
    close = proposal(
        await session.unlock(rule.tool("close the card")),
        f"I will close your credit card, the {card['card_type']}. Any unspent points will be lost.",
        "I have closed the credit card.",
        _ids(card),
    )
    await confirm_and_write(session.call, close)


async def refer_friend(session: BankingSession) -> None:
    rule, card = await session.page("referring a friend for a credit card"), await session.credit_card()
    terms = await session.page(f"{card['card_type']} rewards and requirements")
    if not terms.has("bonus"):
        raise Impossible("I'm sorry, we can't take referrals for that card.")
    await session.hand_over(rule.tool("hand the customer"))
    session.call.say(f"Your bonus will be {price(terms.dollars('bonus'))}.")
    await session.call.ask("Please get the link in the app, and tell me when you have.", str)


async def advise(session: BankingSession) -> None:
    call, rule = session.call, await session.page("choosing a credit card")
    names = re.findall(r"[A-Z]\w+ Card", rule.read("we offer", "(.+)"))
    pages = {name: await session.page(f"{name} rewards and requirements") for name in names}
    kinds = {kind: [kind] for page in pages.values() for kind in re.findall(r"\| (\w+) \| \d", page.text)}
    spending = await call.try_asking("What do you spend the most on?", lambda text: values.pick(text, kinds))
    income = await call.ask("What is your yearly income?", amount_in)
    most_fee = await call.ask(
        "What is the highest annual fee that you would pay?",
        lambda text: sum_in(text) or (0.0 if says(text, "no|not|none|don't|nothing") else amount_in(text)),
    )

    def merit(name: str) -> tuple[float, float]:
        row = rf"\| {spending} " if pages[name].has(rf"\| {spending} ") else r"\| everything"
        return pages[name].number(row, r"\|"), -pages[name].dollars("annual fee")

    within_reach = [
        name
        for name, page in pages.items()
        if page.dollars("income") <= income and page.dollars("annual fee") <= most_fee
    ]
    if not within_reach:
        raise Impossible("I'm sorry, we can't offer you a card on those terms.")
    call.say(f"I recommend the {max(within_reach, key=merit)}.")
    await call.ask("Please apply for it online, and tell me when you have.", str)
