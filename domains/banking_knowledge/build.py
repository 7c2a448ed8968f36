"""Writes this domain's data and tasks: `python -m domains.banking_knowledge.build`."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random

from voicebench.world.authoring.customers import profiles
from voicebench.world.authoring.generated import tasks_yaml, write_files
from voicebench.world.goal import Goal
from voicebench.world.task import Component, Task

from .bank import TABLES, Row
from .cases import adversarial
from .cases.accounts import closure, deposit, interest, overdraft, rebates
from .cases.case import Case
from .cases.credit_cards import advice, annual_fee, balance, late_fee, limit, referral
from .cases.debit_cards import alert, atm_limit, misplaced, replacement
from .catalogue import Catalogue, fees, rewards
from .customer import YEAR, BankCustomer

_SEED = 1
_CATALOGUE = Catalogue(
    bank="Lakeside Bank",
    early_closure={"savings": fees((15, 90, "Acorn"), (30, 180, "Orchard"), (60, 270, "Redwood"))},
    atm_limits={"Everyday Account": 500, "Harbor Account": 800, "Summit Account": 1200},
    cards={
        "Starter Card": rewards(1),
        "Market Card": rewards(1, 3, "Groceries"),
        "Voyager Card": {"base": 1, "by_category": {"Travel": 3, "Dining": 2}},
        "Crown Card": {"base": 2, "by_category": {"Travel": 5, "Groceries": 4}},
    },
)
_HARBOR, _SUMMIT = ("checking/harbor-overdraft",), ("checking/summit-overdraft",)
_EVERYDAY, _LOYAL = ("checking/everyday-overdraft",), ("procedures/long-standing-customers",)

# The first word of an ID is the task's kind.
_PLAN: dict[str, Callable[[BankCustomer], Case]] = {
    "overdraft-full": lambda c: overdraft(c, "Harbor", 28, refunded=(200, 420), refund=28, more=_HARBOR),
    "overdraft-capped": lambda c: overdraft(c, "Everyday", 32, refund=20, more=_EVERYDAY),
    "overdraft-long-standing": lambda c: overdraft(
        c, "Harbor", 28, refunded=(90, 250), years=6, refund=28, more=_HARBOR + _LOYAL
    ),
    "overdraft-used-up": lambda c: overdraft(
        c, "Summit", 25, refunded=(60, 130, 210, 300), figure="4", more=_SUMMIT + _LOYAL
    ),
    "overdraft-too-late": lambda c: overdraft(c, "Harbor", 28, days_ago=70, years=6, figure="45"),
    "rebate-capped": lambda c: rebates(c, "Harbor", 4, count=3, rebated=1, due=6),
    "rebate-full": lambda c: rebates(c, "Summit", 3.5, count=4, rebated=1, due=10.5),
    "interest-bonus": lambda c: interest(c, "Orchard", "Harbor", 12_000, paid=24, due=3),
    "interest-base-rate": lambda c: interest(c, "Redwood", "Everyday", 20_000, paid=40, due=20),
    "closure-free": lambda c: closure(c, "Acorn", "Everyday", 120),
    "closure-early": lambda c: closure(c, "Orchard", "Harbor", 120, fee=30),
    "closure-waived": lambda c: closure(c, "Redwood", "Summit", 120, waived=True),
    "deposit-handed-over": lambda c: deposit(c, "Harbor", 3400),
    "deposit-too-large": lambda c: deposit(c, "Everyday", 3400, limit="$2,000"),
    "debit-misplaced": misplaced,
    "debit-lost": lambda c: replacement(c, "Everyday", "lost", "standard", fee=5),
    "debit-lost-expedited": lambda c: replacement(c, "Harbor", "lost", "expedited", fee=12),
    "debit-stolen": lambda c: replacement(c, "Everyday", "stolen", "expedited", fee=8),
    "atm-raised": lambda c: atm_limit(c, "Summit", 1500, granted=1500),
    "atm-too-high": lambda c: atm_limit(c, "Harbor", 1200, granted=1000),
    "atm-fixed": lambda c: atm_limit(c.aged(20), "Campus", 300, figure="$200"),
    "alert-own": lambda c: alert(c, "customer_initiated"),
    "alert-bank": lambda c: alert(c, "bank_initiated"),
    "late-reversed": lambda c: late_fee(c, "Voyager", 35, run=5),
    "late-stands": lambda c: late_fee(c, "Starter", 29, run=5, figure="9"),
    "limit-approved": lambda c: limit(c, "Voyager", 150, 2000, dispute="RESOLVED"),
    "limit-too-new": lambda c: limit(c, "Market", 150, 1000, denial="insufficient_account_age"),
    "limit-too-much": lambda c: limit(c, "Market", 2 * YEAR, 2000, denial="requested_amount_exceeds_limit"),
    "limit-open-dispute": lambda c: limit(
        c, "Crown", YEAR, 1500, dispute="UNDER_REVIEW", denial="pending_disputes"
    ),
    "annual-fee-waived": lambda c: annual_fee(c, "Voyager", 3, waived=True),
    "annual-fee-then-close": lambda c: annual_fee(c, "Crown", 3, waived=False),
    "referral-link": lambda c: referral(c, "Voyager", "$100"),
    "advice-groceries": lambda c: advice(c, "groceries", 120_000, 0, best="Market"),
    "advice-travel": lambda c: advice(c, "travel", 60_000, 300, best="Voyager"),
    "balance": balance,
}


def _task(task_id: str, number: int, customer: BankCustomer, case: Case) -> Task:
    # A transfer leaves no trace in the state.
    transfers = any(step.tool == "transfer_to_human_agents" for step in case.actions)
    basis: tuple[Component, ...] = ("state", "actions") if transfers else ("state", "facts")
    said = [request.say for request in case.requests if not request.only_if_offered]
    said += [fact.say for fact in case.requests[0].facts.values() if fact.say and fact.say not in said[0]]
    facts = customer.facts if case.verified else {"name": customer.facts["name"]}
    who = "; ".join(f"{name.replace('_', ' ')}: {fact.value}" for name, fact in facts.items())
    return Task(
        id=task_id,
        tags={"kind": task_id.partition("-")[0], "documents": len(case.documents)},
        persona="hard" if number % 2 else "easy",
        goal=Goal(requests=case.requests, facts=facts),
        ticket=f"A customer ({who}) writes: {' '.join(said)}",
        caller_tools=("call_discoverable_user_tool", "list_discoverable_user_tools", "apply_for_credit_card"),
        actions=(customer.verification, *case.actions) if case.verified else case.actions,
        facts=case.facts,
        documents=case.documents,
        basis=basis,
    )


def files() -> dict[str, str]:
    random = Random(_SEED)
    tables: dict[str, dict[str, Row]] = {name: {} for name in TABLES}
    customers = [BankCustomer(tables, profile, random) for profile in profiles(random, len(_PLAN))]
    tasks = [
        _task(task_id, number, customer, make(customer))
        for number, ((task_id, make), customer) in enumerate(zip(_PLAN.items(), customers, strict=True))
    ]
    tasks += adversarial.tasks({task.id: task for task in tasks})
    data = {"catalogue": _CATALOGUE} | {name: {"data": rows} for name, rows in tables.items()}
    return {
        "data.json": json.dumps(data, indent=1) + "\n",
        "tasks.yaml": f"# Written by `python -m domains.banking_knowledge.build`.\n{tasks_yaml(tasks)}",
    }


if __name__ == "__main__":
    write_files(Path(__file__).parent, files())
