import pytest

from voicebench.log.call_log import CallLog
from voicebench.tau.messages import Message, message_events
from voicebench.tau.react import with_written_calls

CANCEL = '{"name": "cancel", "arguments": {"id": "7"}}'


def log_of(*texts):
    """The user speaks first, and then the two take turns."""
    messages = [Message(role=("user", "assistant")[n % 2], content=text) for n, text in enumerate(texts)]
    return CallLog(message_events(with_written_calls(messages)))


def words(log, side="agent"):
    return [utterance.said for utterance in log.utterances(side)]


@pytest.mark.parametrize(
    ("written", "result"),
    [
        (f"Thought:\nShall I cancel?\nAction:\n{CANCEL}", "API output: done"),
        (f"<think>Action: {{}}</think>**Action:** ```json\n{CANCEL}\n```", "API output: done"),
        (CANCEL, "API output: done"),
        ('Thought: Go.\nAction: cancel\nAction Input: {"id": "7"}', "Observation: done"),
        (f"<tool_call>{CANCEL}</tool_call>", "<tool_response>done</tool_response>"),
    ],
)
def test_an_action_is_a_tool_call_and_its_result_is_not_the_callers_words(written, result):
    log = log_of("<think>I want out.</think>Cancel it.", written, result)
    ((request, finish),) = log.tool_uses()
    assert (request.tool, request.arguments, finish.result, finish.ok) == (
        "cancel",
        {"id": "7"},
        "done",
        True,
    )
    assert (words(log), words(log, "caller")) == ([], ["Cancel it."])


@pytest.mark.parametrize(
    "written",
    [
        'Thought:\nIt costs $9.\nAction:\n{"name": "respond", "arguments": {"content": "Is it \\"7\\"?"}}',
        'Thought:\nIt costs $9.\nAction:\n{"name": respond, "arguments": {"content": "Is it \\"7\\"?"}}',
        'Thought: It costs $9.\n\nSo I ask.\nAction: Is it "7"?',
        'Thought: It costs $9.\nFinal Answer: Is it "7"?',
        'Thought:\nIt costs $9.\n\nIs it "7"?',
        '<think>It costs $9.</think>\nIs it "7"?',
    ],
)
def test_a_response_is_heard_without_its_thought(written):
    log = log_of("Hi.", written, "Yes.")
    assert (words(log), log.tool_uses()) == (['Is it "7"?'], [])


def test_a_read_back_with_an_action_in_it_stays_words():
    read_back = "Here are the details:\n- **Action:** cancel (order 7)\n- Name: Ana\nShall I go ahead?"
    assert words(log_of("Hi.", read_back, "Yes.")) == [read_back]
    assert words(log_of("Hi.", CANCEL, "API output: done", read_back, "Yes.")) == [read_back]


def test_an_action_that_got_no_result_is_kept_as_not_run():
    log = log_of(
        "Hi.", f"Action: {CANCEL[:-2]}", "Pardon?", f"Action: {CANCEL}\nAction: {CANCEL}", "API output:"
    )
    assert [(use.request.tool, use.finish.ran, use.ok) for use in log.tool_uses()] == [
        ("cancel", False, False),
        ("cancel", False, False),
        ("cancel", True, True),
    ]


def test_an_unknown_action_failed():
    (use,) = log_of("Hi.", f"Action: {CANCEL}", "API output: Unknown action cancel").tool_uses()
    assert not use.ok
