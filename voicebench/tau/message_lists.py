"""Plain conversations: OpenAI chat messages, with no task and usually no reward."""

from pathlib import Path
from typing import Any

from pydantic import Field

from voicebench.files import validate
from voicebench.tau.imported import ImportedCall, TextConversation, text_calls
from voicebench.tau.messages import Foreign, Message, message_events
from voicebench.tau.react import with_written_calls


class _Conversation(Foreign):
    messages: list[Message] = Field(min_length=1)
    task_id: str | None = None
    id: str | None = None
    trial: int | None = Field(default=None, ge=0)
    reward: float | None = None


def read_message_lists(entries: list[Any], path: Path) -> list[ImportedCall]:
    """The calls in a list of conversations: lists of messages, or objects with one under `messages`."""
    conversations = []
    for number, entry in enumerate(entries, 1):
        fields = {"messages": entry} if isinstance(entry, list) else entry
        given = validate(_Conversation, fields, f"{path}, conversation {number}")
        # Unlike tau-bench, a chat application shows the text that comes with a tool call.
        events = list(message_events(with_written_calls(given.messages), shows_text_with_calls=True))
        name = given.task_id or given.id or str(number)
        conversations.append(TextConversation(name, given.trial or 0, events, "caller_hung_up", given.reward))
    return text_calls(conversations, "messages")
