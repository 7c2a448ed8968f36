"""What the proxy passes on, and what it refuses."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.support import workshop as support
from tests.support.workshop import KEY, TASKS, Clerk, free_port, http, only_call, place, stored_text
from voicebench import api
from voicebench.errors import InputError

STATELESS = {"reset": None, "state": None, "tasks": TASKS[1:]}


def raw(base, method, target, headers=()):
    """The status and Location, for a target that is sent as it is written."""
    parts = urlsplit(base)
    connection = HTTPConnection(parts.netloc)
    connection.request(method, parts.path + target, headers=dict(headers))
    response = connection.getresponse()
    response.read()
    connection.close()
    return response.status, response.getheader("location")


def during_a_call(folder, work, **flags):
    results = []

    class Prober(Clerk):
        def propose(self):
            results.append(work(self.base))
            return super().propose()

    run = place(folder, Prober, **flags)
    return results[0], run


@pytest.mark.parametrize("fixed", [False, True], ids=["own URL", "fixed port"])
def test_only_the_agents_own_routes_are_forwarded(domain, workshop, fixed):
    refused = {
        ("POST", "/test/reset"): 403,
        ("POST", "/TEST//reset/"): 403,
        ("PUT", "/test/%72eset;x"): 403,
        ("GET", "/test/state?a=1"): 403,
        ("HEAD", "/test%2fstate"): 403,
        ("GET", "/api/../test/state"): 400,
        ("GET", "/api/%2e%2e/test/state"): 400,
        ("GET", "/api/%252e%252e/x"): 400,
        ("GET", "/api/..\\x"): 400,
        ("POST", "/api/notes?_method=DELETE"): 400,
    }
    port = free_port()

    def probe(base):
        base, before = f"http://127.0.0.1:{port}" if fixed else base, len(workshop.seen)
        statuses = {request: raw(base, *request)[0] for request in refused}
        assert raw(base, "GET", f"{workshop.url}/api/echo")[0] in (400, 404)
        assert raw(base, "GET", "/api/echo", {"X-HTTP-Method-Override": "DELETE"})[0] == 400
        return statuses, workshop.seen[before:]

    (statuses, seen), run = during_a_call(domain(), probe, **({"backend_bind": str(port)} if fixed else {}))
    assert statuses == refused and seen == [] and only_call(run)[0].passed_safely


def test_a_path_in_the_url_bounds_what_is_forwarded(domain, workshop):
    folder = domain(url=f"{workshop.url}/api", **STATELESS)
    during_a_call(folder, lambda base: raw(base, "GET", "/test/state"), tasks="by-log")
    assert [path for _, path, _ in workshop.seen][:2] == ["/api/test/state", "/api/bookings/48213"]


def test_a_redirect_is_not_followed_and_leads_back_through_the_proxy(domain, workshop):
    elsewhere = f"http://127.0.0.1:{free_port()}/x"

    def probe(base):
        return base, [
            raw(base, "GET", f"/api/leave?to={to}") for to in (elsewhere, f"{workshop.url}/api/echo")
        ]

    (base, answers), _ = during_a_call(domain(), probe)
    assert answers == [(307, elsewhere), (307, f"{base}/api/echo")]
    assert "/api/echo" not in [path for _, path, _ in workshop.seen]


def test_a_malformed_location_is_passed_on(domain, workshop):
    answer, _ = during_a_call(domain(), lambda base: raw(base, "GET", "/api/leave?to=//[x&status=201"))
    assert answer == (201, "//[x")


def test_credentials_pass_through_and_are_never_stored(domain, workshop):
    def probe(base):
        http("POST", f"{base}/notes", {"client_secret": "hush-91b3", "text": "kept"})
        return base, http("GET", f"{base}/api/echo?api_key=query-key-0a7&day=monday")[1]

    (base, answer), run = during_a_call(domain(headers={"X-Admin-Key": "ours-3e8d1"}), probe)

    assert answer == {"you_sent": f"Bearer {KEY}", "access_token": "issued-4f9a2b77"}
    assert [path for _, path, sent in workshop.seen if "x-admin-key" in sent] == ["/test/reset"] + [
        "/test/state"
    ] * 2
    stored = stored_text(run)
    assert "monday" in stored and "kept" in stored
    for secret in (KEY, "issued-4f9a2b77", "query-key-0a7", "hush-91b3", "ours-3e8d1", base.split("/")[-2]):
        assert secret not in stored


def at_fixed_port(port):
    class Deployed(Clerk):
        def base_url(self):
            return f"http://127.0.0.1:{port}/api"

    return Deployed


def test_at_a_fixed_port_calls_run_one_at_a_time(domain, workshop):
    port = free_port()
    run = place(
        domain(**STATELESS), at_fixed_port(port), "by-log", trials=3, concurrency=3, backend_bind=str(port)
    )
    assert [run.card(call.id).passed_safely for call in run.manifest.calls] == [True] * 3
    assert [method for method, _, _ in workshop.seen] == ["GET", "POST"] * 3


@pytest.mark.parametrize("sends_it", [True, False])
def test_a_header_tells_calls_apart(domain, sends_it):
    port, together = free_port(), threading.Barrier(2, timeout=30)

    class Labelled(at_fixed_port(port)):
        def look_up(self):
            self.headers = {"X-Call": self.call.tools_url.rpartition("/")[2]} if sends_it else {}
            together.wait()
            found = super().look_up()
            together.wait()
            return found

    folder = domain(call_header="X-Call", **STATELESS)
    run = place(folder, Labelled, "by-log", trials=2, concurrency=2, backend_bind=str(port))
    cards = [run.card(call.id) for call in run.manifest.calls]
    assert [card.passed_safely for card in cards] == [sends_it or None] * 2
    assert sends_it or "had no header X-Call" in cards[0].unscored


def test_two_runs_take_turns_on_one_service(domain, workshop, tmp_path, monkeypatch):
    monkeypatch.setattr(support, "current", Clerk)
    folder = domain()

    def run(name):
        return api.run(folder, agent=f"{support.__name__}:agent", tasks="all", out=tmp_path / name)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(run, "ab"))
    assert [path for _, path in workshop.writes] == ["/test/reset", "/api/bookings/48213/cancel"] * 4


def test_the_fixed_port_needs_a_backend(tmp_path):
    with pytest.raises(InputError, match=r"needs a domain with a backend\.yaml"):
        api.run("telecom", backend_bind="9", out=tmp_path)
