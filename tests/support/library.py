"""A very small domain, written to a folder as a user would write it."""

import json

from voicebench.world.loading import load_domain

TOOLS = '''
from voicebench.world import Confirm, Detail, Hooks, Refusal, ToolError, helper, tool


def _member(store, member_id):
    if member_id not in store.table("members"):
        raise ToolError("no such member.")
    return store.table("members")[member_id]


def _fee(store, arguments):
    yield Detail("fee", "money", _member(store, arguments["member_id"])["fee"])


@tool()
def get_member(store, member_id: str):
    """Look a member up."""
    return _member(store, member_id)


@tool(confirm=Confirm(("borrow",), {"title": "text"}, _fee))
def borrow(store, member_id: str, title: str):
    """Lend a book."""
    member = _member(store, member_id)
    if title in member["loans"]:
        raise Refusal("already on loan.")
    member["loans"].append(title)
    return "Lent."


@tool(writes=True)
def charge(store, member_id: str, amount: float):
    """Add to what a member owes."""
    member = _member(store, member_id)
    member["owed"] += amount
    if amount > 100:
        raise ToolError("the receipt could not be printed.")
    return "Charged."


@tool(writes=True)
def note_due_date(store, member_id: str):
    """Store something that is not JSON."""
    import datetime

    _member(store, member_id)["due"] = datetime.date(2025, 3, 1)


@tool()
def crash(store):
    """Has a bug."""
    return 1 / 0


@tool(by="caller", writes=True)
def tap_card(store):
    """Tap the library card."""
    store.put("tapped", value=True, owner="user")
    return "Beep."


@helper
def has_loans(store, member_id: str):
    return bool(_member(store, member_id)["loans"])


def _show_loans(store):
    store.put("loans_shown", value=len(store.peek("members", "M1", "loans")), owner="user")


HOOKS = Hooks(synchronise=_show_loans, unordered=frozenset({"loans"}))
'''

FILES = {
    "policy.md": "Lend books.",
    "tools.py": TOOLS,
    "data.json": json.dumps({"members": {m: {"loans": [], "owed": 0.0, "fee": 1.5} for m in ("M1", "M2")}}),
    "caller_data.json": json.dumps({"tapped": False}),
    "tasks.yaml": "tasks:\n- id: idle\n",
}


def library(folder, files=None):
    """`files` replaces some of the domain's files, or with None leaves them out."""
    for name, text in (FILES | (files or {})).items():
        if text is not None:
            (folder / name).write_text(text)
    return load_domain(folder)
