import pytest

from voicebench.call.tool_ids import ToolCallIds
from voicebench.connect.link import OwnCallId


def test_only_an_exact_repeat_shares_an_id():
    ids = ToolCallIds()
    assert ids.logged("1", "get", {"a": 1, "b": 2}) == ids.logged("1", "get", '{"b":2,"a":1}') == "1"
    assert [ids.logged("1", "get", {"a": 2}), ids.logged("1", "move", {"a": 2})] == ["1#2", "1#3"]
    assert (ids.latest("1"), ids.logged("1#2", "get", {"a": 2})) == ("1#3", "1#2#2")


@pytest.mark.parametrize("name", ["direct-1", "proxied-1", "reported-1", "voicebench-caller-1"])
def test_the_agent_cannot_take_an_id_that_we_give(name):
    ids = ToolCallIds()
    assert [ids.logged(name, "get", {}), ids.logged(OwnCallId(name), "get", {})] == [f"{name}#2", name]
