"""Knowledge search, for any domain that has a `documents` folder."""

from voicebench.world.documents import Document, Knowledge
from voicebench.world.knowledge.retrieval import (
    RETRIEVAL_KINDS,
    prepare_search,
    with_every_search_tool,
    with_retrieval,
)

__all__ = [
    "RETRIEVAL_KINDS",
    "Document",
    "Knowledge",
    "prepare_search",
    "with_every_search_tool",
    "with_retrieval",
]
