"""Seeded ways to damage data, text and bytes, which keep most of a valid input's structure."""

import copy
import math
import re

from fuzz_messages import SOUND

NUMBERS = [0, -1, 7, 65_536, 2**32, 10**12, 2**63, 10**400, 0.5, -0.0, 1e308, math.inf, math.nan]
WORDS = [
    *"\0\x1b\r\n\t\"'\\/:;,.=-+*#$%&@?~()[]{}<>|_²½٣İßé€😀\ud800\u202e",
    *["", " ", "x", "0", "00", "-1", "24", "60", "99999", "1e999", "nan", "inf", "1.5", "9" * 30, "9" * 400],
    *["9" * 5000, "a" * 5000, "a/b", "..", "~nobody-here", "%zz", "%00", "{x}", "${UNSET}", "//[", "::1"],
    *["(a+)+$", "2026-02-30", "0001-01-01", "9999-12-31", "25:61", "null", "true", "{}", "[]", "[" * 200],
]
SHAPES = [None, True, False, [], [None], [[]], [1, 2], [2, 1], ["x"], [{}], {}, {"type": None}, SOUND]
_TOKEN = re.compile(r"\d+|[^\W\d]+|\r\n|.", re.S)
_BYTES = [b"\0", b"\xff", b"\x7f", b"\x80", b"\x01", b"\xff" * 4, b"\0" * 4, b"\x80\0\0\0", b"\xff" * 10]


class Damage:
    """Makes one input's random choices. Each method returns a changed copy."""

    def __init__(self, rng):
        self.rng = rng

    def data(self, valid):
        root = [copy.deepcopy(valid)]
        for _ in self._edits():
            if places := _places(root[0]):
                self._edit(places)
        return root[0]

    def text(self, valid):
        tokens = _TOKEN.findall(valid) or [""]
        for _ in self._edits():
            at, roll = self.rng.randrange(len(tokens)), self.rng.random()
            span = slice(at, at + self.rng.choice([1, 1, 2, 5, 20]))
            if roll < 0.4:
                tokens[at] = self.rng.choice(WORDS)
            elif roll < 0.55:
                tokens.insert(at, self.rng.choice(WORDS))
            elif roll < 0.7:
                tokens[at] = self.rng.choice(tokens)
            elif roll < 0.85:
                tokens[span] = [""]
            else:
                tokens[span] = ["".join(tokens[span])[:200] * self.rng.choice([2, 2, 3, 100])]
        return "".join(tokens)

    def bytes(self, valid):
        data = bytearray(valid)
        for _ in self._edits():
            # Headers come first, and hold most of the structure.
            at = self.rng.randrange(min(len(data), self.rng.choice([4, 16, len(data) or 1])) or 1)
            new = self.rng.choice([self.rng.choice(_BYTES), self.rng.randbytes(1)])
            length, new = self.rng.choice([(len(new), new)] * 4 + [(0, new), (2, b""), (len(data), b"")])
            data[at : at + length] = new
        return bytes(data)

    def some(self, valid, change):
        """The items, with one to three of them put through `change`."""
        chosen = {self.rng.randrange(len(valid)) for _ in self._edits()}
        return [change(item) if at in chosen else item for at, item in enumerate(valid)]

    def _edits(self):
        return range(self.rng.choice([1, 1, 1, 2, 3]))

    def _edit(self, places):
        (container, key), (other, other_key) = self.rng.choice(places), self.rng.choice(places)
        value, roll = container[key], self.rng.random()
        if roll < 0.1:
            del container[key]
        elif roll < 0.2 and isinstance(container, list):
            container.insert(self.rng.randrange(len(container)), copy.deepcopy(value))
        elif roll < 0.2:
            container[self.rng.choice([self.text(key), str(other_key)])] = container.pop(key)
        elif roll < 0.3:
            container[key] = copy.deepcopy(other[other_key])
        elif roll < 0.7 and isinstance(value, str):
            container[key] = self.text(value)
        elif roll < 0.7 and isinstance(value, int | float):
            container[key] = self.rng.choice(NUMBERS)
        else:
            container[key] = copy.deepcopy(self.rng.choice(self.rng.choice([SHAPES, SHAPES, NUMBERS, WORDS])))


def _places(root):
    places, containers = [], [root]
    for container in containers:
        for key in list(container) if isinstance(container, dict) else range(len(container)):
            places.append((container, key))
            if isinstance(container[key], dict | list):
                containers.append(container[key])
    return places


def encoded(text):
    return text.encode(errors="surrogatepass")
