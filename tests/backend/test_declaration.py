"""Reading backend.yaml and OpenAPI files, and drafting a domain from one."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest
import yaml

from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.backend.details import ServiceAnswer, all_details
from voicebench.world.backend.routes import FORM, parsed_body
from voicebench.world.loading import load_domain

FIXTURES = Path(__file__).parents[1] / "fixtures" / "backend"
TASK = "tasks: [{id: t, actions: [{tool: delete_visits_id, arguments: {id: '7'}}]}]"


@pytest.fixture
def vet(tmp_path):
    def load(name="backend.yaml", old="", new=""):
        folder = shutil.copytree(FIXTURES, tmp_path / "vet", dirs_exist_ok=True)
        (folder / "policy.md").write_text("Be kind.")
        (folder / "tasks.yaml").write_text(TASK)
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1))
        return load_domain(folder)

    return load


def test_operations_become_tools(vet):
    domain = vet()
    assert {name: tool.writes for name, tool in domain.tools.items()} == {
        "listVisits": False,
        "visits_book": True,
        "searchVisits": False,
        "moveVisit": True,
        "delete_visits_id": True,
    }
    book = domain.tools["visits_book"].schema["parameters"]
    assert (list(book["properties"]), book["required"]) == (["room", "starts_at", "pet"], ["starts_at"])
    assert book["properties"]["pet"]["properties"]["mother"] == {"type": "object"}
    assert list(domain.tools["listVisits"].schema["parameters"]["properties"]) == ["tags", "open"]
    assert domain.today == date(2026, 3, 2) and domain.tasks["t"].actions[0].arguments == {"id": 7}


@pytest.mark.parametrize(
    ("tool", "arguments", "target", "body"),
    [
        ("listVisits", {"tags": ["a b", "c"], "open": True}, "/visits?tags=a+b%2Cc&open=true", None),
        ("searchVisits", {"days": 3}, "/visits/search", b"days=3"),
        ("moveVisit", {"id": 7, "body_id": 8, "day": "x"}, "/visits/7", b'{"id": 8, "day": "x"}'),
    ],
)
def test_arguments_become_a_request_and_come_back(vet, tool, arguments, target, body):
    backend = vet().backend
    route = backend.operations[tool].definition.route
    assert route.request(arguments) == (target, body)

    path, _, query = target.partition("?")
    for given in (path, f"/v1{path}"):
        full, (operation, in_path) = ServiceAddresses(backend).locate(route.method, given)
        assert (full, operation.name) == (f"/v1{path}", tool)
        assert route.arguments(in_path, query, parsed_body(body or b"", FORM)) == arguments


@pytest.mark.parametrize(
    ("url", "reset"),
    [("", "/v1/test/reset"), ("/v1/", "/v1/test/reset"), ("/staging", "/staging/test/reset")],
)
def test_a_path_in_the_url_replaces_the_base_path(vet, url, reset):
    addresses = ServiceAddresses(vet("backend.yaml", ":9000", f":9000{url}").backend)
    assert addresses.reset == ("POST", f"http://127.0.0.1:9000{reset}")


def test_phrases_are_read_however_they_are_typed(vet):
    domain = vet("backend.yaml", "action: cancel", "action: Cancel,  Call off.")
    assert domain.tools["delete_visits_id"].confirm.action == ("cancel", "call off")


def test_details_come_from_arguments_and_from_the_right_records_answer(vet):
    tools = vet().backend.operations

    def details(declared, arguments, *answers):
        found, unknown = all_details(declared, arguments, answers)
        return [detail.value for detail in found], [each.name for each in unknown]

    booked = {"starts_at": "2026-03-12T15:30:00+01:00", "pet": {"name": "Rex"}}
    assert details(tools["visits_book"].declared, booked) == (["2026-03-12", "15:30", "Rex"], [])
    move, listed = tools["moveVisit"].declared, ServiceAnswer("listVisits", {}, [{"id": 7, "cents": 1250}])
    assert details(move, {"id": 7}, listed) == ([12.5], [])
    assert details(move, {"id": 8}, listed) == ([], ["fee"])

    plain = move.model_copy(update={"details": (move.details[0].model_copy(update={"value": "/cents"}),)})
    answers = [ServiceAnswer("listVisits", {"visit": number}, {"cents": number * 100}) for number in (7, 8)]
    assert details(plain, {"id": 7}, *answers) == ([7], [])
    assert details(plain, {"id": 9}, *answers) == ([], ["fee"])


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("backend.yaml", "moveVisit", "moveVist", "no operation 'moveVist'. Did you mean 'moveVisit'"),
        ("backend.yaml", "{day: date}", "{dya: date}", "writes.moveVisit: it has no argument 'dya'"),
        ("backend.yaml", "pet.name", "pet.nam", "no argument 'pet.nam'. Did you mean 'name'"),
        ("backend.yaml", "={id}", "={visit}", "no argument 'visit'"),
        ("backend.yaml", "from: listVisits", "from: state", "needs a `state` route"),
        ("backend.yaml", "2026-03-02", "03/02/2026", "today: write 03/02/2026 as YYYY-MM-DD"),
        ("backend.yaml", "POST /test/reset", "reset it", "reset: expected a method and a path"),
        ("backend.yaml", "[searchVisits]", "[visits_book]", "visits_book is under both"),
        ("backend.yaml", "reads:", "mcp: http://127.0.0.1:1\nreads:", "Keep one or the other"),
        ("backend.yaml", "http://127", "127", "url: expected a URL"),
        ("backend.yaml", "http://", "http://me:hush@", "takes no login"),
        ("openapi.yaml", "openapi: 3.0.3", "swagger: '2.0'", "Swagger 2.0"),
        ("openapi.yaml", "schemas/Stored", "schemas/Gone", r"POST /visits: \$ref .*Gone leads nowhere"),
        ("openapi.yaml", "#/components/schemas/Stored", "https://vet.invalid/s.json", "is not fetched"),
        ("openapi.yaml", "name: open, ", "", "GET /visits: not valid OpenAPI, as it has no 'name'"),
        ("openapi.yaml", "in: query", "in: Query", "GET /visits: tags is in 'Query', and not one of"),
        ("backend.yaml", "action: cancel", "action:", "action: give the phrases"),
        ("openapi.yaml", "searchVisits", "listVisits", "two operations are named listVisits"),
        ("tasks.yaml", "id: t", "id: t, expect: {/a: 1}", "`expect` needs a `state` route"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(vet, name, old, new, message):
    with pytest.raises(InputError, match=message):
        vet(name, old, new)


def test_a_draft_passes_check_and_never_points_at_the_described_server(tmp_path):
    folder = tmp_path / "vet"
    assert main(["new-domain", str(folder), "--openapi", str(FIXTURES / "openapi.yaml")]) == 0
    config = yaml.safe_load((folder / "backend.yaml").read_text())
    assert (config["url"], config["reset"], config["reads"]) == (
        "${BACKEND_URL}",
        "POST /test/reset",
        ["searchVisits"],
    )
    assert config["writes"]["visits_book"] == {
        "action": ["book"],
        "read_back": {"room": "text", "starts_at": ["date", "time"]},
    }
    assert config["writes"]["delete_visits_id"]["action"][0] == "cancel"
    assert main(["check", "--domain", str(folder)]) == 0


def test_a_description_in_several_files_stays_where_it_is(tmp_path, workshop):
    description = workshop.description()
    (tmp_path / "parts.json").write_text(json.dumps({"components": description.pop("components")}))
    (tmp_path / "api.json").write_text(json.dumps(description).replace('"#/', '"parts.json#/'))
    assert main(["new-domain", str(tmp_path / "shop"), "--openapi", str(tmp_path / "api.json")]) == 0
    assert load_domain(tmp_path / "shop").tools["moveBooking"].schema["parameters"]["required"] == [
        "booking_number",
        "date",
    ]
