"""A domain's documents, and reading them from a folder of Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from voicebench.errors import InputError, suggestion
from voicebench.files import read_text

_ENDINGS = (".md", ".markdown")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?---\n")
_HEADING = re.compile(r"#+[ \t]+(?P<title>\S.*)")


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    title: str
    content: str


@dataclass(frozen=True, eq=False)
class Knowledge:
    documents: tuple[Document, ...]  # in order of ID, which is also the order of tied hits
    official: bool = False  # tau2-bench's, and searched by its rules
    # Whole policies by kind of retrieval, in place of the domain's policy and our note on searching.
    policies: Mapping[str, str] = field(default_factory=dict)
    retrieval: str | None = None  # set by `with_retrieval`, like `embeddings`
    embeddings: str | None = None
    embeddings_fields: str = field(default="{}", repr=False)  # as JSON, which can be a cache's key

    def named(self, names: tuple[str, ...], where: str) -> list[Document]:
        """The documents that have these IDs or titles."""
        found: dict[str, Document] = {}
        for name in names:
            matches = [document for document in self.documents if document.id == name]
            matches = matches or [document for document in self.documents if document.title == name]
            if not matches:
                known = (document.id for document in self.documents)
                raise InputError(f"{where}: unknown document {name!r}. {suggestion(name, known)}")
            if len(matches) > 1:
                raise InputError(f"{where}: {len(matches)} documents have the title {name!r}. Use its ID.")
            found[matches[0].id] = matches[0]
        return list(found.values())


def read_knowledge(folder: Path) -> Knowledge | None:
    """The documents in a folder, or None if there is no folder. An ID is the path without its ending."""
    if not folder.is_dir():
        return None
    documents: dict[str, Document] = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in relative.parts)
        if path.suffix.lower() in _ENDINGS and not hidden and not path.is_dir():
            document = _document(relative.with_suffix("").as_posix(), path)
            if document.id in documents:
                raise InputError(f"{path}: another file has the ID {document.id!r} too. Rename one.")
            documents[document.id] = document
    if not documents:
        raise InputError(f"{folder}: there is no Markdown file (*.md) in it. Add one, or remove the folder.")
    return Knowledge(tuple(documents[key] for key in sorted(documents)))


def _document(document_id: str, path: Path) -> Document:
    text = _FRONT_MATTER.sub("", read_text(path)).strip()
    if not text:
        raise InputError(f"{path}: the document is empty.")
    first_line, _, rest = text.partition("\n")
    if heading := _HEADING.fullmatch(first_line):
        return Document(document_id, heading["title"].strip(), rest.strip())
    return Document(document_id, re.sub(r"[-_]+", " ", path.stem), text)
