"""Retrieval as a setting: which search tools an agent gets, and what its policy says."""

import json
from collections.abc import Iterable
from dataclasses import replace

from voicebench.errors import InputError, unknown
from voicebench.llm.fields import ExtraFields
from voicebench.world.documents import Document
from voicebench.world.domain import Domain
from voicebench.world.knowledge.search_tools import DEFAULT_EMBEDDINGS, find, search_tools
from voicebench.world.task import Task

RETRIEVAL_KINDS = ("none", "required", "full", "grep", "bm25", "dense", "all")
DOCUMENTS_SLOT = "{{documents}}"

_TOOLS = {
    "grep": ("grep",),
    "bm25": ("KB_search",),
    "dense": ("KB_search",),
    "all": ("KB_search_bm25", "KB_search_dense", "grep"),
}
_INDEXES = {"bm25": ("bm25",), "dense": ("dense",), "all": ("bm25", "dense")}
_IN_PROMPT = f"\n\n<knowledge_base>\n{DOCUMENTS_SLOT}\n</knowledge_base>"
_NOTES = {
    "required": "The documents that this call needs are below." + _IN_PROMPT,
    "full": "The whole knowledge base is below." + _IN_PROMPT,
    "grep": "Look things up with `grep`, which takes a regular expression.",
    "bm25": "Look things up with `KB_search`, which matches keywords.",
    "dense": "Look things up with `KB_search`, which matches by meaning.",
    "all": "Look things up with `KB_search_bm25` (keywords), `KB_search_dense` (meaning) "
    "and `grep` (a regular expression).",
}


def with_retrieval(
    domain: Domain, kind: str | None, *, embeddings: str | None = None, fields: ExtraFields | None = None
) -> Domain:
    """A freshly loaded domain under one setting, which `knowledge.retrieval` then records.

    Indexes are built on first use, or by `prepare_search`.
    """
    if kind is not None and kind not in RETRIEVAL_KINDS:
        raise unknown("kind of retrieval", kind, RETRIEVAL_KINDS)
    if fields and not (embeddings or "").startswith("openai:"):
        raise InputError("--embeddings-fields applies only with --embeddings openai:MODEL.")
    if domain.knowledge is None:
        if kind or embeddings:
            raise InputError(
                f"The domain {domain.name} has no documents to retrieve. Leave out --retrieval and "
                "--embeddings, or give it a folder `documents` of Markdown files."
            )
        return domain
    kind = kind or "bm25"
    if "dense" in _INDEXES.get(kind, ()):
        embeddings = embeddings or DEFAULT_EMBEDDINGS
    elif embeddings:
        raise InputError(f"Retrieval {kind!r} uses no embeddings. Add --retrieval dense or --retrieval all.")
    knowledge = replace(
        domain.knowledge, retrieval=kind, embeddings=embeddings, embeddings_fields=json.dumps(fields or {})
    )
    offered = {name: tool for name, tool in search_tools(knowledge).items() if name in _TOOLS.get(kind, ())}
    if taken := sorted(offered.keys() & domain.tools):
        raise InputError(f"{domain.folder}: knowledge search needs the tool name {taken[0]!r}. Rename yours.")

    def policy(base: str, documents: Iterable[Document]) -> str:
        note = f"\n\n## Knowledge base\n\n{_NOTES[kind]}\n" if kind in _NOTES else "\n"
        return knowledge.policies.get(kind, base.rstrip() + note).replace(DOCUMENTS_SLOT, _listed(documents))

    def task_policy(task: Task) -> str:
        return policy(domain.policy_for(task), knowledge.named(task.documents, f"Task {task.id}"))

    shown = knowledge.documents if kind == "full" else ()
    return replace(
        domain,
        knowledge=knowledge,
        tools={**domain.tools, **offered},
        policy=policy(domain.policy, shown),
        solo_policy=domain.solo_policy and policy(domain.solo_policy, shown),
        task_policy=task_policy if kind == "required" else None,
    )


def with_every_search_tool(domain: Domain) -> Domain:
    """The domain with all search tools, for replaying calls that were recorded under any setting."""
    if domain.knowledge is None:
        return domain
    return replace(domain, tools={**search_tools(domain.knowledge), **domain.tools})


def prepare_search(domain: Domain) -> None:
    """Build the setting's indexes, so that no call waits for them and a bad model is found early."""
    if knowledge := domain.knowledge:
        for method in _INDEXES.get(knowledge.retrieval or "", ()):
            find(knowledge, method, "")


def _listed(documents: Iterable[Document]) -> str:
    return "\n\n---\n\n".join(f"## {document.title}\n\n{document.content}" for document in documents)
