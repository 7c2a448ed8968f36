"""The tools through which an agent searches, under tau2-bench's names."""

import json
import re
from typing import TYPE_CHECKING, Any

from voicebench.world.documents import Knowledge
from voicebench.world.tools import AnyTool, Refusal, tool

if TYPE_CHECKING:
    from voicebench.world.knowledge.search import Hit

HITS = 10
DEFAULT_EMBEDDINGS = "Xenova/all-MiniLM-L6-v2"
SEARCH_TOOLS = ("KB_search", "KB_search_bm25", "KB_search_dense", "grep")


def find(knowledge: Knowledge, method: str, query: str) -> "list[Hit]":
    """The hits for a query, best first. `method` is grep, bm25 or dense."""
    from voicebench.world.knowledge import search

    if method == "grep":
        return search.grep(knowledge.documents, query, knowledge.official)
    if method == "bm25":
        return search.bm25_index(knowledge.documents, knowledge.official).search(query)
    model = knowledge.embeddings or DEFAULT_EMBEDDINGS
    return search.dense_index(knowledge.documents, model, knowledge.embeddings_fields).search(query)


def search_tools(knowledge: Knowledge) -> dict[str, AnyTool]:
    def results(method: str, query: str, count: int = HITS) -> str:
        if count < 1:
            raise Refusal("k must be at least 1.")
        hits = [
            {"id": found.id, "title": found.title, "score": round(score, 4), "content": found.content}
            for found, score in find(knowledge, method, query)[:count]
        ]
        return json.dumps(hits, ensure_ascii=False)

    @tool()
    def KB_search(_: Any, query: str) -> str:
        """Search the knowledge base. Returns up to 10 whole documents, best first.

        Args:
            query: What you want to know.
        """
        return results("dense" if knowledge.retrieval == "dense" else "bm25", query)

    @tool()
    def KB_search_bm25(_: Any, query: str, k: int = HITS) -> str:
        """Search the knowledge base by keywords. Returns whole documents, best first.

        Args:
            query: Words that the document would contain.
            k: How many documents to return.
        """
        return results("bm25", query, k)

    @tool()
    def KB_search_dense(_: Any, query: str, k: int = HITS) -> str:
        """Search the knowledge base by meaning. Returns whole documents, best first.

        Args:
            query: A question or a description, in any words.
            k: How many documents to return.
        """
        return results("dense", query, k)

    @tool()
    def grep(_: Any, pattern: str) -> str:
        """Find documents in the knowledge base by pattern. Returns the 10 with the most matches, whole.

        Args:
            pattern: A regular expression. Case is ignored.
        """
        return results("grep", pattern)

    tools: list[AnyTool] = [KB_search, KB_search_bm25, KB_search_dense, grep]
    return {each.name: each for each in tools}


def returned_documents(result: str) -> list[str]:
    """The IDs in a search's result: ours, or tau2-bench's in an imported call."""
    try:
        return [str(hit["id"]) for hit in json.loads(result)]
    except (ValueError, TypeError, KeyError, RecursionError):
        return re.findall(r"^ +ID: (\S+)$", result, re.MULTILINE)
