"""A small domain with no caller module, and a scripted caller in it."""

from pathlib import Path

from tests.support.chat import Chat
from voicebench.world import Confirm, ToolError, tool
from voicebench.world.domain import Domain
from voicebench.world.goal import Goal
from voicebench.world.task import Task


@tool(confirm=Confirm(("cancel", "cancellation")))
def cancel_order(store, order_id: str): ...


@tool(confirm=Confirm(("change address", "update address")))
def change_address(store, address: str): ...


@tool(confirm=Confirm(("add bags",)))
def add_bags(store, bags: int): ...


@tool(confirm=Confirm(("close account",)))
def close_account(store): ...


@tool(by="caller", writes=True)
def apply_for_card(store, card: str):
    if card == "Black Card":
        raise ToolError("by invitation only.")
    return "A17"


TOOLS = {each.name: each for each in (cancel_order, change_address, add_bags, close_account, apply_for_card)}
WHO = {
    "name": "Mia Kowalski",
    "email": "mia.k@example.com",
    "zip_code": "02139",
    "date_of_birth": "1990-04-05",
}
CANCEL = {
    "say": "I'd like to cancel an order.",
    "tool": "cancel_order",
    "facts": {
        "order_id": "#W1234567",
        "reason": {
            "value": "no longer needed",
            "say": "I no longer need it.",
            "rivals": ["ordered by mistake"],
        },
        "payment_method": {"value": "gift card", "rivals": ["credit card"]},
    },
}
MOVE = {
    "say": "Please change my address.",
    "tool": "change_address",
    "facts": {"address": {"value": "9 Elm Street", "say": "It's 9 Elm Street, Salem, 01970."}},
}
BAGS = {"say": "I need more bags.", "tool": "add_bags", "facts": {"bags": 2}}
APPLY = {
    "say": "Which card is best for me?",
    "own_steps": [
        {
            "tool": "apply_for_card",
            "arguments": {"card": "{card}"},
            "choices": {"card": ["Gold Card", "Business Gold Card", "Black Card"]},
            "cues": ["recommend", "apply"],
            "say": "I applied for the {card}, as number {result}.",
        }
    ],
}
READ_BACK = "I will cancel order #W1234567, and refund your gift card. Shall I go ahead?"
ANYTHING_ELSE = "Is there anything else I can help with?"


def call(*requests, persona="easy", folder=Path(__file__).parent, who=WHO, **options):
    goal = Goal.model_validate({"requests": requests or [CANCEL], "facts": who})
    task = Task(id="t", goal=goal, persona=persona)
    return Chat(Domain("shop", folder, "", {"agent": {}}, TOOLS, {"t": task}), task, **options)
