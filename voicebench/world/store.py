"""One call's state: a copy-on-write JSON tree over the domain's data."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from voicebench.log.events import Change
from voicebench.parsing import CONTAINERS
from voicebench.world.changes import REMOVED, pointer_parts
from voicebench.world.task import Task

R = TypeVar("R")
Owner: TypeAlias = Literal["agent", "user"]


class Store:
    """Hands out private copies of just the records that a tool asks for.

    What it hands out is good for one tool call: keep nothing from one call to the next, except in
    `memory`.
    """

    def __init__(self, data: Mapping[str, Any], task: Task) -> None:
        self.task = task
        self.memory: dict[str, Any] = {}  # lasts for the call, but is no part of the graded state
        self.initial: Mapping[str, Any] = data  # the state once the task is set up; never change it
        self._root: dict[str, Any] = dict(data)
        # By id; holding the objects keeps their ids from being reused.
        self._private: dict[int, Any] = {}
        self._wholly_private: set[int] = set()

    def table(self, *path: str, owner: Owner = "agent") -> "Table[Any]":
        """The object at `path`, as records by ID. Changes to a record are kept."""
        return Table(self, path, owner)

    def edit(self, *path: str | int, owner: Owner = "agent") -> Any:
        """The value at `path`, to be changed in place. All of it is copied, so ask for little."""
        *parents, key = owner, *path
        parent = self._open(parents)
        parent[key] = self._copy_wholly(parent[key])
        return parent[key]

    def peek(self, *path: str | int, owner: Owner = "agent") -> Any:
        """The value at `path`, uncopied and shared with other calls: never change it."""
        value = self._root[owner]
        for key in path:
            value = value[key]
        return value

    def put(self, *path: str | int, value: Any, owner: Owner = "agent") -> None:
        *parents, key = owner, *path
        self._open(parents)[key] = value
        self._private[id(value)] = value

    def remove(self, *path: str | int, owner: Owner = "agent") -> None:
        *parents, key = owner, *path
        del self._open(parents)[key]

    def apply(self, change: Change) -> None:
        *parents, last = pointer_parts(change.path)
        parent = self._open(parents)
        key = int(last) if isinstance(parent, list) else last
        if change.after == REMOVED:
            del parent[key]
        else:
            parent[key] = change.after

    def merge(self, data: Mapping[str, Any], path: tuple[str, ...] = ()) -> None:
        """Merges data into the state: objects key by key, while anything else replaces what was there."""
        parent = self._open(list(path))
        for key, value in data.items():
            if isinstance(value, dict) and isinstance(parent.get(key), dict):
                self.merge(value, (*path, key))
            else:
                parent[key] = value

    def snapshot(self) -> dict[str, Any]:
        """The state now. Later changes leave it as it is."""
        self._private.clear()
        self._wholly_private.clear()
        return dict(self._root)

    def _open(self, path: list[Any]) -> Any:
        node = self._root
        for part in path:
            key: Any = int(part) if isinstance(node, list) else part
            if id(node[key]) not in self._private:
                node[key] = self._copy(node[key])
            node = node[key]
        return node

    def _copy(self, value: Any) -> Any:
        if id(value) not in self._private:
            value = value.copy()
            self._private[id(value)] = value
        return value

    def _copy_wholly(self, value: Any) -> Any:
        if not isinstance(value, CONTAINERS) or id(value) in self._wholly_private:
            return value
        value = self._copy(value)
        self._wholly_private.add(id(value))
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(child, CONTAINERS):
                value[key] = self._copy_wholly(child)
        return value


class Table(MutableMapping[str, R], Generic[R]):
    def __init__(self, store: Store, path: tuple[str, ...], owner: Owner) -> None:
        self._store, self._path, self._owner = store, path, owner

    def peek(self) -> Mapping[str, R]:
        """Every record, uncopied, for a quick search. Never change these."""
        records: Mapping[str, R] = self._store.peek(*self._path, owner=self._owner)
        return records

    def __getitem__(self, key: str) -> R:
        record: R = self._store.edit(*self._path, key, owner=self._owner)
        return record

    def __setitem__(self, key: str, record: R) -> None:
        self._store.put(*self._path, key, value=record, owner=self._owner)

    def __delitem__(self, key: str) -> None:
        self._store.remove(*self._path, key, owner=self._owner)

    def __contains__(self, key: object) -> bool:
        return key in self.peek()

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.peek()))

    def __len__(self) -> int:
        return len(self.peek())
