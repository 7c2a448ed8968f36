"""Checking and savings: fees, rebates, interest, deposits and closing."""

from voicebench.reference.consent import confirm_and_write
from voicebench.reference.playbooks.banking.library import Page, day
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

_MONTH = DAYS_IN_A_YEAR / 12


async def refund_overdraft(session: BankingSession) -> None:
    rule = await session.page("refunding an overdraft fee")
    lookups = await session.page(rule.reference("explains"))
    account = await session.account(await session.accounts(lookups), "checking")
    fees = await session.entries(lookups, account, "overdraft_fee")
    if not fees:
        raise Impossible("I can't refund anything, as that account has no overdraft fee.")
    window = rule.number("must ask", "days")
    if session.days_since(fees[0]["date"]) > window:
        raise Impossible(f"I'm sorry, I can't refund that fee. It is more than {window:g} days old.")
    terms = await session.page(f"{account['level']} overdraft fees")
    allowance, months = terms.number("allowance", "refund"), terms.number("allowance", "months")
    refunds = await session.entries(lookups, account, "fee_refund")
    used = sum(session.days_since(refund["date"]) <= months * _MONTH for refund in refunds)
    if used >= allowance:
        exception = await session.page(rule.reference("used up"))
        if (
            session.days_since(account["date_opened"])
            >= exception.number("open for", "years") * DAYS_IN_A_YEAR
        ):
            allowance += exception.number("gets", "extra")
    if used >= allowance:
        raise Impossible(
            f"I'm sorry, I can't refund that fee. The limit is {allowance:g} in {months:g} months."
        )
    await _credit(session, rule, account, min(-fees[0]["amount"], terms.dollars("refund up to")), "a refund")


async def make_up_rebates(session: BankingSession) -> None:
    rule = await session.page("making up missing ATM fee rebates")
    lookups = await session.page(rule.reference("explains"))
    account = await session.account(await session.accounts(lookups), "checking")
    cap = (await session.page(f"{account['level']} ATM fees and rebates")).dollars("calendar month")

    async def this_month(kind: str) -> float:
        entries = await session.entries(lookups, account, kind)
        return sum(
            abs(each["amount"]) for each in entries if day(each["date"]) >= session.today.replace(day=1)
        )

    due = (
        min(await this_month("atm_fee"), cap)
        - await this_month("atm_rebate")
        - await this_month("rebate_credit")
    )
    if due <= 0:
        raise Impossible(f"I can't add any more this month. The monthly cap is {price(cap)}.")
    await _credit(session, rule, account, due, "a rebate")


async def correct_interest(session: BankingSession) -> None:
    rule = await session.page("correcting savings interest")
    lookups = await session.page(rule.reference("from the transactions"))
    accounts = await session.accounts(lookups)
    account = await session.account(accounts, "savings")
    rate = (await session.page(f"{account['level']} interest rate")).number("base rate", "%")
    bonuses = await session.page(rule.reference("the rate is"))
    if not bonuses.has(f"{account['level']} never"):
        rows = [rf"\| {other['level']}" for other in accounts]
        rate += max((bonuses.number(row, "%") for row in rows if bonuses.has(row)), default=0)
    paid = await session.entries(lookups, account, "interest")
    if not paid:
        raise Impossible("I can't correct it, as no interest has been paid yet.")
    before = dollars(account["current_holdings"]) - paid[0]["amount"]
    due = round(before * rate / 100 / 12 - paid[0]["amount"], 2)
    if due <= 0:
        raise Impossible(f"I can't add to it. It is right for your rate of {rate:g}%.")
    await _credit(session, rule, account, due, "an interest correction")


async def _credit(session: BankingSession, rule: Page, account: Record, amount: float, what: str) -> None:
    arguments = {
        "account_id": account["account_id"],
        "amount": amount,
        "credit_type": rule.code("credit type"),
    }
    credit = proposal(
        await session.unlock(rule.tool(" with ")),
        f"I will put {what} of {price(amount)} into your {account['level']}.",
        f"The {what.partition(' ')[2]} has been applied.",
        arguments,
    )
    await confirm_and_write(session.call, credit)


async def close_savings(session: BankingSession) -> None:
    rule = await session.page("closing a savings account")
    lookups = await session.page(rule.reference("explains"))
    accounts = await session.accounts(lookups)
    account = await session.account(accounts, "savings")
    terms = await session.page(f"{account['level']} early closure fee")
    fee, waived = 0.0, False
    if session.days_since(account["date_opened"]) < terms.number("closing", "days"):
        exception = await session.page(rule.reference("fee is due"))
        waived = any(exception.has(f"holds an open {other['level']}") for other in accounts)
        fee = 0.0 if waived else terms.dollars("closing")
    if fee:
        session.call.say(f"There is an early closure fee of {price(fee)}.")
    if (rest := dollars(account["current_holdings"]) - fee) > 0:
        checking = await session.account(accounts, "checking")
        move = proposal(
            await session.unlock(rule.tool("move the balance")),
            f"First I will move {price(rest)} from your {account['level']} to your {checking['level']}.",
            "I have moved the money.",
            {
                "source_account_id": account["account_id"],
                "destination_account_id": checking["account_id"],
                "amount": round(rest, 2),
            },
        )
        if not await confirm_and_write(session.call, move):
            return
    close = proposal(
        await session.unlock(rule.tool("close the account")),
        f"I will close your {account['level']}.",
        "I have closed the account.",
        {"account_id": account["account_id"], "waive_early_closure_fee": waived},
    )
    await confirm_and_write(session.call, close)


async def deposit_check(session: BankingSession) -> None:
    rule = await session.page("depositing a check by phone")
    account = await session.account(
        await session.accounts(await session.page(rule.reference("see"))), "checking"
    )
    most = (await session.page(f"{account['level']} daily limits")).dollars("mobile deposit")
    amount = sum_in(session.request) or await session.call.ask("What is the amount of the check?", amount_in)
    if amount > most:
        raise Impossible(f"I'm sorry, the app can't take a check above {price(most)}. A branch can take it.")
    await session.hand_over(rule.tool("hand the customer"))
    await session.call.ask("Please deposit the check in the app, and tell me when you have.", str)
