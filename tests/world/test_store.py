import copy

from hypothesis import given
from hypothesis import strategies as st

from voicebench.world.changes import REMOVED, close, differences, equal, identical
from voicebench.world.store import Store
from voicebench.world.task import Task

TASK = Task(id="task")
KEYS = st.sampled_from(["a", "b", "0", "x/y", "~1", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from([2.0, "text"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
TREES = st.dictionaries(KEYS, VALUES, min_size=1, max_size=4)


def containers(node, path=()):
    if isinstance(node, dict | list):
        yield path, node
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from containers(child, (*path, key))


def same(left, right):
    return not list(differences(left, right))


@given(TREES, st.data())
def test_store_acts_like_a_deep_copy_and_spares_the_shared_data_and_its_snapshots(tree, data):
    untouched, model = copy.deepcopy(tree), copy.deepcopy(tree)
    store, snapshots = Store({"agent": tree}, TASK), []
    for action in data.draw(st.lists(st.sampled_from(["edit", "put", "remove", "snapshot"]), max_size=10)):
        path, node = data.draw(st.sampled_from(list(containers(model))))
        keys = list(node) if isinstance(node, dict) else list(range(len(node)))
        if action == "snapshot":
            snapshots.append((store.snapshot(), copy.deepcopy(model)))
        elif action == "edit":
            # Reach the node from any of its ancestors, as a tool that holds a whole record would.
            depth = data.draw(st.integers(0, len(path)))
            held, value = store.edit(*path[:depth]), data.draw(VALUES)
            for key in path[depth:]:
                held = held[key]
            for target in (held, node):
                if isinstance(target, list):
                    target.append(copy.deepcopy(value))
                else:
                    target["new"] = copy.deepcopy(value)
        elif keys:
            key = data.draw(st.sampled_from(keys))
            if action == "put":
                node[key] = data.draw(VALUES)
                store.put(*path, key, value=copy.deepcopy(node[key]))
            else:
                del node[key]
                store.remove(*path, key)
        assert same(store.peek(), model)
    assert same(tree, untouched)
    assert all(same(snapshot["agent"], then) for snapshot, then in snapshots)


@given(TREES, TREES)
def test_applying_the_differences_turns_one_state_into_the_other(before, after):
    untouched = copy.deepcopy(before)
    store = Store({"agent": before}, TASK)
    for change in differences({"agent": before}, {"agent": after}):
        store.apply(change)
    assert store.peek() == after
    assert same(store.peek(), after)
    assert before == untouched


def test_differences_are_json_pointers_that_give_a_resized_list_whole():
    before = {"a/b": [1, 2], "list": [1], "gone": 1}
    after = {"a/b": [1, 3], "list": [1, 2], "new~": 1}
    assert {change.path: change.after for change in differences(before, after)} == {
        "/a~1b/1": 3,
        "/list": [1, 2],
        "/new~0": 1,
        "/gone": REMOVED,
    }


def test_the_three_kinds_of_sameness():
    pairs = [(2, 2), (2, 2.0), (0.1 + 0.2, 0.3), (1, True), (1, 1.01)]
    assert [[alike(*pair) for pair in pairs] for alike in (identical, equal, close)] == [
        [True, False, False, False, False],
        [True, True, False, False, False],
        [True, True, True, False, False],
    ]


def test_a_table_copies_only_the_record_that_is_asked_for():
    data = {"agent": {"orders": {"1": {"items": []}, "2": {"items": []}}}}
    store = Store(data, TASK)
    orders = store.table("orders")
    orders["1"]["items"].append("lamp")
    orders["3"] = {"items": []}
    assert store.peek("orders", "2") is data["agent"]["orders"]["2"]
    del orders["2"]
    assert dict(orders) == {"1": {"items": ["lamp"]}, "3": {"items": []}}
    assert data == {"agent": {"orders": {"1": {"items": []}, "2": {"items": []}}}}


def test_merging_joins_objects_and_replaces_the_rest():
    data = {"agent": {"user": {"name": "Mia", "cards": [1, 2]}}}
    store = Store(data, TASK)
    store.merge({"agent": {"user": {"cards": [3], "age": 40}}})
    assert store.peek("user") == {"name": "Mia", "cards": [3], "age": 40}
    assert data["agent"]["user"] == {"name": "Mia", "cards": [1, 2]}
