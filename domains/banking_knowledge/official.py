"""tau2-bench's bank: its database, documents, prompts and tasks."""

import re
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import read_data, read_text, validate
from voicebench.tau.official import Official
from voicebench.world.knowledge import Document, Knowledge
from voicebench.world.knowledge.retrieval import DOCUMENTS_SLOT
from voicebench.world.loading import load_tools

from .bank import TABLES

# The official policy has no rule on asking before a write.
CONSENT_WAIVED = frozenset(name for name, tool in load_tools(Path(__file__).parent)[0].items() if tool.writes)
_TEMPLATES = {
    "none": "no_knowledge",
    "required": "required_docs",
    "full": "full_kb",
    "grep": "grep_only",
    "bm25": "classic_rag_bm25_no_grep",
    "dense": "classic_rag_openai_no_grep",
    "all": "all_tools",
}
# The templates name an embedding model and a shell. Ours is the user's choice, and grep stands in.
_REPLACEMENTS = {
    "{{full_knowledge_base}}": DOCUMENTS_SLOT,
    "{{required_documents}}": DOCUMENTS_SLOT,
    "OpenAI text-embedding-3-large": "dense embeddings",
    "{{all_tools_dense_instructions}}": "**Search the knowledge base** with **dense** embeddings.",
    "`shell`": "`grep`",
    "{{component:shell_instructions}}": "**Search the knowledge base** with a regular expression.",
}


def load(folder: Path) -> Official:
    tables = read_data(folder / "db.json")
    policies = {kind: _policy(folder / "prompts", name) for kind, name in _TEMPLATES.items()}
    documents = [validate(Document, read_data(path), path) for path in _files(folder / "documents", "*.json")]
    documents.sort(key=lambda document: document.id)
    return Official(
        policy=policies["none"],
        data={"agent": {name: {"data": {}, "notes": ""} | tables.get(name, {}) for name in TABLES}},
        consent_waived=CONSENT_WAIVED,
        # Upstream quirk: the tasks.json beside these files is stale.
        task_files=_files(folder / "tasks", "task_*.json"),
        knowledge=Knowledge(tuple(documents), official=True, policies=policies),
    )


def _files(folder: Path, pattern: str) -> list[Path]:
    if files := sorted(folder.glob(pattern)):
        return files
    raise InputError(f"{folder}: has no {pattern}, as tau2-bench's banking data does.")


def _policy(prompts: Path, name: str) -> str:
    template = read_text(prompts / f"{name}.md")
    for theirs, ours in _REPLACEMENTS.items():
        template = template.replace(theirs, ours)
    return re.sub(
        r"\{\{component:(\w+)\}\}", lambda part: read_text(prompts / "components" / f"{part[1]}.md"), template
    )
