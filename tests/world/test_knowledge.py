import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openai.types import CreateEmbeddingResponse, EmbeddingCreateParams

from tests.support.library import TOOLS, library
from voicebench.errors import InputError, VoicebenchError
from voicebench.world.knowledge import Document, prepare_search, search, with_retrieval
from voicebench.world.knowledge.search_tools import SEARCH_TOOLS, returned_documents
from voicebench.world.tools import Refusal
from voicebench.world.world import World

KEY = "sk-test-0123456789"
DOCUMENTS = {
    "fines.md": "# Overdue books\n\nA late return costs a fine. The fine is $2 (at most).",
    "rooms/Study rooms.MD": "Reserve a quiet room for a group.",
    "café.md": "---\nowner: Ana\n---\n# The café\n\nCoffee and cake are sold downstairs.",
    ".drafts/old.md": "# Old\n\nA late return is free.",
    "logo.png": "not text",
}
TASKS = "tasks:\n- id: idle\n- {id: late, documents: [Overdue books]}\n"


def with_documents(folder, documents=DOCUMENTS, **files):
    (folder / "documents").mkdir(exist_ok=True)
    for name, text in documents.items():
        (folder / "documents" / name).parent.mkdir(exist_ok=True)
        (folder / "documents" / name).write_text(text)
    return library(folder, {"tasks.yaml": TASKS} | files)


def run(domain, tool, **arguments):
    return World(domain, domain.task("idle")).run("agent", tool, arguments)


def ids(domain, tool, **arguments):
    result = run(domain, tool, **arguments)
    assert result.ok, result.text
    return returned_documents(result.text)


@pytest.fixture
def domain(tmp_path):
    return with_documents(tmp_path)


def test_a_folder_of_markdown_becomes_documents(domain):
    assert domain.knowledge.documents == (
        Document("café", "The café", "Coffee and cake are sold downstairs."),
        Document("fines", "Overdue books", "A late return costs a fine. The fine is $2 (at most)."),
        Document("rooms/Study rooms", "Study rooms", "Reserve a quiet room for a group."),
    )


@pytest.mark.parametrize(
    ("kind", "tools", "shown"),
    [
        (None, {"KB_search"}, 0),
        ("none", set(), 0),
        ("required", set(), 1),
        ("full", set(), 3),
        ("grep", {"grep"}, 0),
        ("dense", {"KB_search"}, 0),
        ("all", {"KB_search_bm25", "KB_search_dense", "grep"}, 0),
    ],
)
def test_a_setting_picks_the_tools_and_what_the_policy_holds(domain, kind, tools, shown):
    chosen = with_retrieval(domain, kind)
    policy = chosen.policy_for(chosen.task("late"))
    assert chosen.knowledge.retrieval == (kind or "bm25")
    assert {tool.name for tool in chosen.tools_of("agent")} & set(SEARCH_TOOLS) == tools
    assert policy.startswith("Lend books.") and all(f"`{name}`" in policy for name in tools)
    assert sum(document.content in policy for document in domain.knowledge.documents) == shown


def test_a_domain_without_documents_takes_no_setting(tmp_path):
    plain = library(tmp_path)
    assert with_retrieval(plain, None) is plain
    with pytest.raises(InputError, match="has no documents"):
        with_retrieval(plain, "none")


@pytest.mark.parametrize(
    ("kind", "embeddings", "message"),
    [
        ("bm52", None, "Did you mean 'bm25'"),
        ("grep", "openai:small", "uses no embeddings"),
        ("dense", "not a model", "Unknown embeddings"),
        ("dense", "openai:", "Name the embedding model"),
        ("dense", "openai:small", "OPENAI_API_KEY"),
    ],
)
def test_a_bad_setting_is_named(domain, kind, embeddings, message, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(InputError, match=message):
        prepare_search(with_retrieval(domain, kind, embeddings=embeddings))


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ({"notes.txt": "x"}, "no Markdown file"),
        ({"a.md": " \n"}, r"a\.md: the document is empty"),
        ({"a.md": "x", "a.markdown": "y"}, "has the ID 'a' too"),
        (
            {"overdue-books.md": "x"},
            "task late: unknown document 'Overdue books'. Did you mean 'overdue-books'",
        ),
        ({"a.md": "# Overdue books", "b.md": "# Overdue books"}, "2 documents have the title"),
    ],
)
def test_bad_documents_are_named(tmp_path, documents, message):
    with pytest.raises(InputError, match=message):
        with_documents(tmp_path, documents)


def test_a_task_cannot_name_documents_that_the_domain_lacks(tmp_path):
    with pytest.raises(InputError, match="task late: names documents"):
        library(tmp_path, {"tasks.yaml": TASKS})


def test_a_domains_own_tool_is_not_shadowed(tmp_path):
    domain = with_documents(tmp_path, **{"tools.py": TOOLS.replace("def crash", "def grep")})
    with pytest.raises(InputError, match="needs the tool name 'grep'"):
        with_retrieval(domain, "grep")


def test_bm25_reads_titles_ignores_punctuation_and_returns_only_matches(domain):
    domain = with_retrieval(domain, "bm25")
    assert ids(domain, "KB_search", query="OVERDUE?") == ["fines"]
    assert ids(domain, "KB_search", query="a group") == ["rooms/Study rooms", "fines"]
    assert ids(domain, "KB_search", query="zebra") == ids(domain, "KB_search", query="") == []


def test_grep_ranks_by_matches_and_takes_a_broken_pattern_literally(domain):
    domain = with_retrieval(domain, "grep")
    assert ids(domain, "grep", pattern="FINE|c.ke") == ["fines", "café"]
    assert ids(domain, "grep", pattern="$2 (at") == ["fines"]


@pytest.mark.parametrize("pattern", ["(a|aa)+b", "((a{999}){999}){999}", "a" * 5000])
def test_grep_refuses_a_pattern_that_would_hang_the_call(pattern, monkeypatch):
    monkeypatch.setattr(search, "GREP_SECONDS", 0.05)
    with pytest.raises(Refusal, match="simpler"):
        search.grep((Document("a", "a", "a" * 200 + "cb"),), pattern, official=False)


@given(st.text("ab()[]{}?*+|\\^$<>=!:,-#P19 ", max_size=12))
def test_no_pattern_crashes_grep(pattern):
    hits = search.grep((Document("a", "a", "a(b) 19"),), pattern, official=False)
    assert all(hit.score >= 1 for hit in hits)


def test_the_local_model_finds_a_document_that_shares_no_word_with_the_query(domain):
    domain = with_retrieval(domain, "all")
    assert ids(domain, "KB_search_bm25", query="Where can I get something to eat?") == []
    assert ids(domain, "KB_search_dense", query="Where can I get something to eat?", k=1) == ["café"]
    assert not run(domain, "KB_search_dense", query="cake", k=0).ok


def test_the_end_of_a_long_document_is_searched_too(tmp_path):
    start = "# Rules\n\n" + "Shelves are dusted on Mondays.\n" * 100
    twins = {"rules-a.md": start, "rules-b.md": start + "Dogs and cats must wait outside.\n" * 20}
    domain = with_retrieval(with_documents(tmp_path, DOCUMENTS | twins), "dense")
    assert ids(domain, "KB_search", query="May I bring my dog?")[0] == "rules-b"


def test_ids_are_read_from_a_tau2_bench_result_too():
    assert returned_documents("1. Fees\n   ID: doc_a_(general)_003\n   Score: 2.0") == ["doc_a_(general)_003"]


class Endpoint(BaseHTTPRequestHandler):
    """Takes only what the SDK's types allow. A text's vector counts two words in it."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        assert self.path == "/v1/embeddings" and self.headers["Authorization"] == f"Bearer {KEY}"
        assert body.keys() <= EmbeddingCreateParams.__annotations__.keys() and all(body["input"])
        self.server.texts += body["input"]
        self.server.last = body
        vectors = [[text.count("fine"), text.count("cake"), 0.1] for text in body["input"]]
        data = [{"object": "embedding", "index": at, "embedding": each} for at, each in enumerate(vectors)]
        usage = {"prompt_tokens": 1, "total_tokens": 1}
        reply = {"object": "list", "model": body["model"], "data": data[::-1], "usage": usage}
        CreateEmbeddingResponse.model_validate(reply)
        status, reply = self.server.breakage or (200, reply)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.texts, server.breakage = [], None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path / "cache"))
        search.dense_index.cache_clear()
        yield server
        server.shutdown()


def test_an_endpoint_embeds_each_document_once_and_again_only_if_it_changes(endpoint, tmp_path):
    def texts_sent_for(documents, fields=None):
        endpoint.texts.clear()
        search.dense_index.cache_clear()
        domain = with_retrieval(
            with_documents(tmp_path, documents), "dense", embeddings="openai:small", fields=fields
        )
        assert ids(domain, "KB_search", query="cake")[0] == "café"
        return len(endpoint.texts) - 1

    assert texts_sent_for(DOCUMENTS) == 3
    assert texts_sent_for(DOCUMENTS) == 0
    changed = DOCUMENTS | {"fines.md": "# Overdue books\n\nThe fine is $3."}
    assert texts_sent_for(changed) == 1
    for stored in (tmp_path / "cache").rglob("*.npy"):
        stored.write_bytes(stored.read_bytes()[:-4])
    assert texts_sent_for(changed) == 3
    assert (texts_sent_for(changed, {"dimensions": 3}), endpoint.last["dimensions"]) == (3, 3)


@pytest.mark.parametrize(
    "breakage",
    [
        (401, {"error": {"message": f"Incorrect key {KEY}"}}),
        (200, {"data": [{"index": 0, "embedding": [1.0]}]}),
        (200, {"data": [{"index": at, "embedding": "abc"} for at in range(3)]}),
        (200, {}),
    ],
)
def test_a_broken_endpoint_is_one_message_without_the_key(endpoint, domain, breakage):
    endpoint.breakage = breakage
    with pytest.raises(VoicebenchError, match="gave no embeddings from small") as raised:
        prepare_search(with_retrieval(domain, "dense", embeddings="openai:small"))
    assert KEY not in str(raised.value)
