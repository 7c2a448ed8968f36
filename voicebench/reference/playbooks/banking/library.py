"""Finding a document with whatever the agent was given, and reading figures and names out of it."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import plain, sentences

_SEARCHES = ("KB_search", "KB_search_bm25", "KB_search_dense", "grep")
_NUMBER = r"(\d[\d,]*(?:\.\d+)?)"
_TOOL_NAME = r"`((?:get_\w+)|\w+_\d{4})`"


class NoRule(Exception):
    """A document, or something in it, was not found. The agent does not guess: it transfers the call."""


def day(written: str) -> date:
    return datetime.strptime(written, "%m/%d/%Y").date()


@dataclass(frozen=True)
class Page:
    """A document. Each method takes a pattern, and reads the first sentence or table row that has it."""

    title: str
    text: str

    @cached_property
    def _statements(self) -> list[str]:
        blocks = re.split(r"\n(?=\n|\||- |\d+\. )", self.text)
        return [sentence for block in blocks for sentence in sentences(" ".join(block.split()))]

    def find(self, about: str, shape: str) -> str | None:
        for statement in self._statements:
            if re.search(about, statement, re.IGNORECASE) and (found := re.search(shape, statement)):
                return found[1]
        return None

    def read(self, about: str, shape: str) -> str:
        if (found := self.find(about, shape)) is None:
            raise NoRule(f"{self.title!r} says nothing usable about {about!r}.")
        return found

    def has(self, about: str) -> bool:
        return self.find(about, "(.)") is not None

    def dollars(self, about: str) -> float:
        return float(self.read(about, rf"\${_NUMBER}").replace(",", ""))

    def number(self, about: str, unit: str) -> float:
        return float(self.read(about, rf"{_NUMBER} ?{unit}").replace(",", ""))

    def tool(self, about: str) -> str:
        return self.read(about, _TOOL_NAME)

    def code(self, about: str) -> str:
        return self.read(about, r"`(\w+)`")

    def reference(self, about: str) -> str:
        """The title of another document."""
        return self.read(about, r'"([A-Z][^"]+)"')

    def is_retired(self, today: date) -> bool:
        ended = self.find("retired on", r"(\d\d/\d\d/\d{4})")
        return ended is not None and day(ended) <= today


class Library:
    def __init__(self, call: Dialogue, today: date) -> None:
        self._call, self._today = call, today
        given = re.search(r"<(knowledge_base|required_documents)>\s*(.*)</\1>", call.policy, re.DOTALL)
        parts = (part.strip().partition("\n") for part in given[2].split("\n---\n")) if given else ()
        self._pages = [Page(title.lstrip("# "), text) for title, _, text in parts]

    async def page(self, subject: str) -> Page:
        """The current document whose title has all of the subject's words, and the fewest others."""
        words = plain(subject).split()
        tools = iter([name for name in _SEARCHES if name in self._call.tools])
        while not (fitting := [page for page in self._pages if self._fits(page, words)]):
            if (tool := next(tools, None)) is None:
                raise NoRule(f"no document on {subject!r} was found.")
            await self._search(tool, subject, words)
        return min(fitting, key=lambda page: len(page.title))

    def _fits(self, page: Page, words: list[str]) -> bool:
        # A page with many more words in its title is about a special case of the subject.
        title = plain(page.title).split()
        return set(words) <= set(title) and len(title) <= len(words) + 2 and not page.is_retired(self._today)

    async def _search(self, tool: str, subject: str, words: list[str]) -> None:
        line_with_all = "(?m)^" + "".join(rf"(?=.*\b{word}\b)" for word in words) + ".+"
        arguments = {"pattern": line_with_all} if tool == "grep" else {"query": subject}
        hits = await self._call.look_up(tool, **arguments)
        self._pages += [Page(hit["title"], hit["content"]) for hit in hits] if isinstance(hits, list) else []
