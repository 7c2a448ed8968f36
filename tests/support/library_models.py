"""Mock chat models that play a loan of Dune in the library domain."""

from tests.support.chat_mock import calls, tool_call


def agent(request):
    borrow = calls(tool_call("borrow", {"member_id": "M1", "title": "Dune"}))
    turn = sum(message["role"] == "assistant" for message in request["messages"])
    return ["Hello.", "Shall I borrow Dune for you, for a fee of $1.50?", borrow, "Anything else?"][turn]


def caller(request):
    turn = sum(message["role"] == "assistant" for message in request["messages"])
    return ["[inform] I am M1 and I want Dune.", "[consent] Yes. ###STOP###", "###STOP###"][turn]
