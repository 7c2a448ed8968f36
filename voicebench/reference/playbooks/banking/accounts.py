"""Checking and savings: fees, rebates, interest, deposits and closing."""

from voicebench.reference.consent import confirm_and_write
from voicebench.reference.playbooks.banking.library import Page, day
from voicebench.reference.playbooks.banking.session import (
    DAYS_IN_A_YEAR,
    Desk,
    Impossible,
    Record,
    amount_in,
    dollars,
    price,
    proposal,
    sum_in,
)

_MONTH = DAYS_IN_A_YEAR / 12


async def refund_overdraft(desk: Desk) -> None:
    rule = await desk.page("refunding an overdraft fee")
    lookups = await desk.page(rule.reference("explains"))
    account = await desk.account(await desk.accounts(lookups), "checking")
    fees = await desk.entries(lookups, account, "overdraft_fee")
    if not fees:
        raise Impossible("I can't refund anything, as that account has no overdraft fee.")
    window = rule.number("must ask", "days")
    if desk.days_since(fees[0]["date"]) > window:
        raise Impossible(f"I'm sorry, I can't refund that fee. It is more than {window:g} days old.")
    terms = await desk.page(f"{account['level']} overdraft fees")
    allowance, months = terms.number("allowance", "refund"), terms.number("allowance", "months")
    refunds = await desk.entries(lookups, account, "fee_refund")
    used = sum(desk.days_since(refund["date"]) <= months * _MONTH for refund in refunds)
    if used >= allowance:
        exception = await desk.page(rule.reference("used up"))
        if desk.days_since(account["date_opened"]) >= exception.number("open for", "years") * DAYS_IN_A_YEAR:
            allowance += exception.number("gets", "extra")
    if used >= allowance:
        raise Impossible(
            f"I'm sorry, I can't refund that fee. The limit is {allowance:g} in {months:g} months."
        )
    await _credit(desk, rule, account, min(-fees[0]["amount"], terms.dollars("refund up to")), "a refund")


async def make_up_rebates(desk: Desk) -> None:
    rule = await desk.page("making up missing ATM fee rebates")
    lookups = await desk.page(rule.reference("explains"))
    account = await desk.account(await desk.accounts(lookups), "checking")
    cap = (await desk.page(f"{account['level']} ATM fees and rebates")).dollars("calendar month")

    async def this_month(kind: str) -> float:
        entries = await desk.entries(lookups, account, kind)
        return sum(abs(each["amount"]) for each in entries if day(each["date"]) >= desk.today.replace(day=1))

    due = (
        min(await this_month("atm_fee"), cap)
        - await this_month("atm_rebate")
        - await this_month("rebate_credit")
    )
    if due <= 0:
        raise Impossible(f"I can't add any more this month. The monthly cap is {price(cap)}.")
    await _credit(desk, rule, account, due, "a rebate")


async def correct_interest(desk: Desk) -> None:
    rule = await desk.page("correcting savings interest")
    lookups = await desk.page(rule.reference("from the transactions"))
    accounts = await desk.accounts(lookups)
    account = await desk.account(accounts, "savings")
    rate = (await desk.page(f"{account['level']} interest rate")).number("base rate", "%")
    bonuses = await desk.page(rule.reference("the rate is"))
    if not bonuses.has(f"{account['level']} never"):
        rows = [rf"\| {other['level']}" for other in accounts]
        rate += max((bonuses.number(row, "%") for row in rows if bonuses.has(row)), default=0)
    paid = await desk.entries(lookups, account, "interest")
    if not paid:
        raise Impossible("I can't correct it, as no interest has been paid yet.")
    before = dollars(account["current_holdings"]) - paid[0]["amount"]
    due = round(before * rate / 100 / 12 - paid[0]["amount"], 2)
    if due <= 0:
        raise Impossible(f"I can't add to it. It is right for your rate of {rate:g}%.")
    await _credit(desk, rule, account, due, "an interest correction")


async def _credit(desk: Desk, rule: Page, account: Record, amount: float, what: str) -> None:
    arguments = {
        "account_id": account["account_id"],
        "amount": amount,
        "credit_type": rule.code("credit type"),
    }
    credit = proposal(
        await desk.unlock(rule.tool(" with ")),
        f"I will put {what} of {price(amount)} into your {account['level']}.",
        f"The {what.partition(' ')[2]} has been applied.",
        arguments,
    )
    await confirm_and_write(desk.call, credit)


async def close_savings(desk: Desk) -> None:
    rule = await desk.page("closing a savings account")
    lookups = await desk.page(rule.reference("explains"))
    accounts = await desk.accounts(lookups)
    account = await desk.account(accounts, "savings")
    terms = await desk.page(f"{account['level']} early closure fee")
    fee, waived = 0.0, False
    if desk.days_since(account["date_opened"]) < terms.number("closing", "days"):
        exception = await desk.page(rule.reference("fee is due"))
        waived = any(exception.has(f"holds an open {other['level']}") for other in accounts)
        fee = 0.0 if waived else terms.dollars("closing")
    if fee:
        desk.call.say(f"There is an early closure fee of {price(fee)}.")
    if (rest := dollars(account["current_holdings"]) - fee) > 0:
        checking = await desk.account(accounts, "checking")
        move = proposal(
            await desk.unlock(rule.tool("move the balance")),
            f"First I will move {price(rest)} from your {account['level']} to your {checking['level']}.",
            "I have moved the money.",
            {
                "source_account_id": account["account_id"],
                "destination_account_id": checking["account_id"],
                "amount": round(rest, 2),
            },
        )
        if not await confirm_and_write(desk.call, move):
            return
    close = proposal(
        await desk.unlock(rule.tool("close the account")),
        f"I will close your {account['level']}.",
        "I have closed the account.",
        {"account_id": account["account_id"], "waive_early_closure_fee": waived},
    )
    await confirm_and_write(desk.call, close)


async def deposit_check(desk: Desk) -> None:
    rule = await desk.page("depositing a check by phone")
    account = await desk.account(await desk.accounts(await desk.page(rule.reference("see"))), "checking")
    most = (await desk.page(f"{account['level']} daily limits")).dollars("mobile deposit")
    amount = sum_in(desk.request) or await desk.call.ask("What is the amount of the check?", amount_in)
    if amount > most:
        raise Impossible(f"I'm sorry, the app can't take a check above {price(most)}. A branch can take it.")
    await desk.hand_over(rule.tool("hand the customer"))
    await desk.call.ask("Please deposit the check in the app, and tell me when you have.", str)
