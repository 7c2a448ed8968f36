"""For fuzz.py: the files and flags that users write, what a run stores, and values in speech."""

import csv
import datetime
import gzip
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import openpyxl
import yaml
from fuzz_agents import SAMPLES, SOUND
from fuzz_damage import NUMBERS, encoded

from voicebench import api
from voicebench.annotate.listening import load_listening
from voicebench.annotate.readings import (
    Markup,
    StoredReadings,
    load_readings,
    store_readings,
    subjects_of,
    turns_to_read,
)
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.connect.options import AgentOptions
from voicebench.errors import InputError
from voicebench.files import read_data, validate
from voicebench.imports.recordings.tool_log import read_tool_log
from voicebench.language import prompt
from voicebench.language.chat_reader import reading_from
from voicebench.language.reading import Subjects
from voicebench.language.values import Values, card_numbers_in, time_of
from voicebench.language.values.typed import Span, Words
from voicebench.llm.fields import labelled, merged, secrets_in
from voicebench.log.call_log import LISTENING, READINGS, read_log, to_line
from voicebench.log.time import FRAME
from voicebench.log.transcript import transcript
from voicebench.redaction import redact_quote, remember
from voicebench.run.store.expected import EXPECTED, fitting_expected, read_expected, read_record
from voicebench.run.store.folder import DOMAIN
from voicebench.score.card import score_against
from voicebench.score.defects import find_defects
from voicebench.score.listening import as_heard
from voicebench.tau.conversations import read_conversations
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.backend.declaration import read_backend
from voicebench.world.backend.details import ServiceAnswer, all_details
from voicebench.world.backend.drafting import drafted_files
from voicebench.world.backend.openapi import ApiDescription, read_openapi
from voicebench.world.backend.results import of_mcp
from voicebench.world.backend.routes import parsed_body
from voicebench.world.backend.states import comparable, expected_state, why_unusable
from voicebench.world.personas import read_personas
from voicebench.world.rules import read_rules
from voicebench.world.task_files import read_tasks
from voicebench.world.tools import ToolError

CLINIC = SAMPLES / "clinic"
OPENAPI = read_data(CLINIC / "openapi.json")
BACKEND = read_data(CLINIC / "domains/rest/backend.yaml") | {
    "url": "http://127.0.0.1:1",  # never contacted
    "openapi": "clinic.json",
    "headers": {"X-API-Key": "${KEY:-key}"},
    "ignore": ["updated_at", "/charges/*/at"],
    "report_seconds": 1,
    "clock_error_ms": 5,
}
BACKEND["writes"]["cancel_appointment"]["details"][-1]["scale"] = 0.01
APPOINTMENT = {"appointment_id": 7001, "date": "2026-03-05", "time": "15:30", "cancellation_fee": 2500}
RULES = [
    *read_data(CLINIC / "domains/rest/rules.yaml"),
    {"id": "a", "never_say": ["/pin (is )?\\d{4}/", "no refunds"]},
    {"id": "b", "proof": [["name"], ["phone"]], "verify_with": "verify_patient", "success": {"status": 1}},
    {"id": "c", "judge": "No advice."},
]
SHEET = list(csv.reader((CLINIC / "domains/rest/tasks.csv").read_text().splitlines()))[:3]
SHEET += [
    ["ID", "Caller says", "Tool", "Arguments", "Caller number", "Tags", "Stress", "Turns", "Data", "Rules"],
    [
        "a",
        "Cancel it.",
        "cancel_appointment",
        "appointment_id: 7001",
        "+15550100",
        "kind: a",
        "{kind: withdrawal}",
    ],
    ["b", "", "", "", "", "", "", "Hi.\nYes.", '{"a": [1]}', "[{id: a, never_say: ssn}]"],
]
SCRIPTS = [
    {
        "id": "a",
        "split": "more",
        "caller_number": "+1 555 0100",
        "turns": [
            "Hi.",
            {"say": "Yes.", "act": "consent", "after": ["cancel"], "pause_ms": 5},
            {"keys": "1#"},
        ],
        "actions": [{"tool": "cancel_appointment", "arguments": {"appointment_id": "7001"}}],
        "expect": {"/appointments/7001/status": "cancelled"},
        "secrets": {"pin": "1234"},
    },
    {"id": "b", "persona": "hard", "goal": {"facts": {"zip": "02139"}, "requests": [{"say": "Hi."}]}},
]
TOOL_LOG = [
    {"time": "0:01.5", "duration_ms": 20, "tool": "a", "arguments": '{"b": 1}', "result": "{}", "ok": "yes"},
    {"time": "2026-03-02T10:00:02Z", "end": "3.5 s", "tool": "a", "by": "agent", "error": "No."},
    {"at": 4, "latency": 0.2, "function": {"name": "a", "arguments": {"b": [1]}}, "status": 200},
]
CHAT = [
    {"role": "user", "content": [{"type": "text", "text": "Cancel order 12."}]},
    {"role": "assistant", "content": 'Thought: So.\nAction: {"name": "get_order", "arguments": {"id": 12}}'},
    {"role": "user", "content": 'API output: {"id": 12}'},
    {"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": "cancel", "arguments": "{}"}}]},
    {"role": "tool", "tool_call_id": "c", "content": "Done."},
]
SPEECH = [
    "Quarter to five in the afternoon, or 16:45, or half past 9 p.m. on Friday the 3rd of March 2026.",
    "Between two and 3:30 PM next Tuesday, at noon, at oh nine hundred hours or ten o'clock tomorrow.",
    "It is 4242 4242-4242 4242, double four two, oh five, forty-two hundred, expiry 03/28, for $1,250.50.",
]
MARKUP = [
    {"act": "inform", "at": "Quarter to", "values": [["five", "proposed", "time"], ["16:45", "charged"]]},
    {
        "act": "request",
        "at": "on Friday",
        "tool": "other",
        "asks_for": ["date"],
        "picks": ["a"],
        "sure": False,
    },
]
PROFILE = {
    "noise": {"kinds": ["car"], "snr_db": 15},
    "talkers": {"lines": ["Hi."], "snr_db": 15},
    "bystander": {"snr_db": 6},
    "echo": {"delay_ms": 120, "loss_db": 12},
    "reverb": {"rt60_ms": 300, "direct_db": 12},
    "bursts": {"files": ["clinic.json"], "in_gap": 0.5},
    "line": {"codec": "gsm", "concealment": True, "delay_ms": 100, "jitter_ms": 9, "jitter_buffer_ms": 60},
    "caller": {"voices": ["a#b"], "personas": "hard", "accent_voices": {"a": ["b:c"]}, "hang_on_ms": 2000},
}
FIELDS = {"reasoning": {"effort": "low"}, "api_key": "sk-abcdefgh", "more": ["https://a:b@c.test/?key=d", 1]}


def written(path, content):
    path.write_bytes(encoded(content if isinstance(content, str) else json.dumps(content)))
    return path


def damaged_file(stem, valid, damage):
    """JSON with damaged values, or YAML with damaged text."""
    if damage.rng.random() < 0.7:
        return written(stem.with_suffix(".json"), damage.data(valid))
    return written(stem.with_suffix(".yaml"), damage.text(_as_yaml(json.dumps(valid))))


@cache
def _as_yaml(text):
    return yaml.safe_dump(json.loads(text), default_flow_style=None)


@cache
def clinic(folder):
    written(folder / "clinic.json", OPENAPI)
    return read_backend(written(folder / "clinic.yaml", BACKEND))


def _use(backend):
    addresses = ServiceAddresses(backend)
    addresses.is_reserved("POST", "/test/reset")
    addresses.locate("POST", "/appointments/7001/cancel")
    for tool in backend.operations.values():
        json.dumps(tool.schema)
        if tool.declared:
            all_details(tool.declared, APPOINTMENT, [ServiceAnswer("list_appointments", {}, [APPOINTMENT])])
        if route := tool.definition.route:
            route.arguments({}, "date=1", APPOINTMENT)


def backend(folder, damage):
    _use(read_backend(damaged_file(folder / "backend", BACKEND, damage)))


def openapi(folder, damage):
    path = damaged_file(folder / "api", OPENAPI, damage)
    drafts = drafted_files(read_openapi(path), path.name)
    "".join(drafts.values()).encode()
    _use(read_backend(written(folder / "backend.json", BACKEND | {"openapi": path.name})))


def mcp_tools(folder, damage):
    """The schemas that an MCP server lists. Its SDK checks only that each is an object."""
    listed = [replace(each, route=None) for each in clinic(folder).api.operations]
    listed = damage.some(listed, lambda each: replace(each, parameters=damage.data(each.parameters)))
    config = BACKEND | {"mcp": BACKEND["url"], "url": None, "openapi": None}
    declared = read_backend(written(folder / "mcp.json", config), ApiDescription(tuple(listed)))
    _use(declared)
    for tool in declared.operations.values():
        with suppress(ToolError):
            tool.checked({"date": "2026-03-05"})
    read_tasks(written(folder / "tasks.csv", _as_csv(SHEET)), dict(declared.operations), {}, declared)


def service_traffic(folder, damage):
    """An agent's requests to the proxy, and the service's answers."""
    state, tools = {"appointments": [APPOINTMENT], "charges": []}, clinic(folder).operations
    given = ["/appointments/7001", "date=2026-03-05&a=%20", json.dumps(APPOINTMENT)]
    path, query, body = damage.some(given, damage.text)
    try:
        body = parsed_body(encoded(body), "application/json")
    except ValueError:
        return
    if routed := clinic(folder).routed("PATCH", path):
        arguments = routed[0].definition.route.arguments(routed[1], query, body)
        result = {
            "content": [{"text": json.dumps([APPOINTMENT])}],
            "structuredContent": {"result": [APPOINTMENT]},
        }
        answer = ServiceAnswer("list_appointments", {}, of_mcp(damage.data({"result": result})).content)
        for name in BACKEND["writes"]:
            all_details(tools[name].declared, arguments, [answer])
    expect = damage.data(
        {"/appointments/7001/time": "15:00", "/charges/-": {"amount": 25}, "/charges/0": None}
    )
    if all(pointer.startswith("/") for pointer in expect):
        before, after = comparable(damage.data(state), damage.data(state), BACKEND["ignore"], expect)
        if not any(why_unusable(before, expect)):
            expected_state(before, after, expect)


def rules(folder, damage):
    (folder / "rules").mkdir(exist_ok=True)
    read_rules(damaged_file(folder / "rules" / "rules", RULES, damage), clinic(folder).operations)


def _tasks(folder, path):
    for task in read_tasks(path, dict(clinic(folder).operations), {}, clinic(folder)).values():
        task.model_dump_json()


def _as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_sheet(folder, damage):
    rows = damage.some(SHEET, lambda row: damage.some(row, damage.text))
    text = _as_csv(rows) if damage.rng.random() < 0.7 else damage.text(_as_csv(SHEET))
    _tasks(folder, written(folder / "tasks.csv", text))


def workbook(folder, damage):
    book, rng, saved = openpyxl.Workbook(), damage.rng, io.BytesIO()
    for row in SHEET:
        book.active.append(row)
    book.active.merge_cells("J2:J3")
    moments = [datetime.datetime(2026, 3, 5, 15, 30), datetime.time(3, 30), datetime.timedelta(hours=30)]
    cell = book.active.cell(rng.choice([2, 3, 5]), rng.randint(1, 9))
    cell.value = rng.choice([*moments, *NUMBERS[:7], *NUMBERS[8:], True, "=A1", *[cell.value] * 9])
    cell.number_format = rng.choice([cell.number_format, "0%", "00000", "d-mmm", "h:mm", "[h]:mm"])
    book.save(saved)
    with zipfile.ZipFile(saved) as whole, zipfile.ZipFile(folder / "tasks.xlsx", "w") as broken:
        chosen = rng.choice(["xl/worksheets/sheet1.xml"] * 4 + whole.namelist())
        for name in whole.namelist():
            parts = whole.read(name).decode().split('"')
            if name == chosen and len(parts) > 1:  # an attribute's value, so that the XML mostly parses
                at = rng.randrange(1, len(parts), 2)
                parts[at] = damage.text(parts[at])
            broken.writestr(name, encoded('"'.join(parts)))
    _tasks(folder, folder / "tasks.xlsx")


def scripts(folder, damage):
    _tasks(folder, damaged_file(folder / "tasks", SCRIPTS, damage))


def personas(folder, damage):
    persona = {"description": "Curt.", "chatter": ["Dear me."], "protests": ["Come on."], "interrupt": 0.5}
    read_personas(damaged_file(folder / "personas", {"format": 1, "personas": {"a": persona}}, damage))


def profile(folder, damage):
    loaded = load_profile(damaged_file(folder / "profile", PROFILE, damage))
    json.dumps(loaded.model_dump(mode="json"))
    line = PhoneLine(loaded.model_copy(update={"noise": None, "bursts": None, "talkers": None}), 0)
    line.carry(SOUND[:FRAME])


def fields(_, damage):
    text = json.dumps(damage.data(FIELDS)) if damage.rng.random() < 0.7 else damage.text(json.dumps(FIELDS))
    options = validate(AgentOptions, {"fields": text}, "--agent-fields")
    json.dumps(options.model_dump(mode="json"))
    remember(keys=secrets_in(options.fields))
    redact_quote(labelled("model", merged(FIELDS, options.fields)))


def tool_log(folder, damage):
    if damage.rng.random() < 0.7:
        text = "\n".join(map(json.dumps, damage.data(TOOL_LOG)))
    else:
        text = damage.text(_as_csv([TOOL_LOG[0], TOOL_LOG[0].values()]))
    for event in read_tool_log(written(folder / "tools.txt", text), 60, "2026-03-02T10:00:00Z").events:
        to_line(event)


def conversations(folder, damage):
    for call in read_conversations(written(folder / "chat.json", [{"messages": damage.data(CHAT)}])):
        transcript(call.log)


def spoken_values(_, damage):
    text = damage.text(damage.rng.choice(SPEECH))
    words, values = Words(text), Values(text)
    card_numbers_in(text)
    time_of(damage.text(damage.rng.choice(["15:30:00", "3:30 PM", "2026-03-05T15:30Z"])))
    assert all(each.last < len(words.tokens) for each in (*values.days, *values.digits, *values.times))
    for first in range(min(len(words.tokens), 20)):
        words.value(Span(first, first))


def markup(_, damage):
    reading_from(damage.data(MARKUP), SPEECH[0], Subjects(writes=()))


@cache
def stored_run(folder):
    run = api.run("telecom", audio="noisy", tasks="data-refuel", out=folder / "run")
    call = run.manifest.calls[0].id
    turns = {
        turn.seq: [{"act": "inform", "values": [["$", "charged"]]}]
        for turn in turns_to_read(run.log(call))[:4]
    }
    store_readings(
        run.folder(call),
        StoredReadings(
            readers=[Markup(model="m", prompt_version=prompt.VERSION, turns=turns, malformed={1: 1})]
        ),
    )
    return run


def stored(name, use):
    """Damages one file of a run, uses the run, and puts the file back."""

    def attempt(folder, path, original, damage):
        text = gzip.decompress(original) if path.suffix == ".gz" else original
        if path.suffix == ".jsonl":
            lines = damage.data([json.loads(line) for line in text.splitlines()[:14]])
            content = "".join(json.dumps(line) + "\n" for line in lines).encode()
        else:
            content = json.dumps(damage.data(json.loads(text))).encode()
        path.write_bytes(gzip.compress(content, 1) if path.suffix == ".gz" else content)
        try:
            with suppress(InputError):
                use(folder, path)
        finally:
            path.write_bytes(original)

    def prepare(folder):
        [path] = stored_run(folder).path.rglob(name)
        _whole(folder)
        return partial(attempt, folder, path, path.read_bytes())

    return prepare


def _summed_up(folder, _):
    api.summarise(api.load_run(stored_run(folder).path))


@cache
def _whole(folder):
    """What the run holds while nothing is damaged."""
    run = stored_run(folder)
    [call] = run.finished()
    return read_record(run), run.log(call.id), run.tasks[call.task], read_expected(run.folder(call.id))


def _scored(folder, path):
    """As `regrade` does, but a crash is not caught, and nothing is listened to."""
    record, log, task, expected = _whole(folder)
    readings = None
    if path.name == READINGS:
        markup = load_readings(path.parent).markup_by("m", prompt.VERSION)
        readings = markup.readings(turns_to_read(log), subjects_of(log, record.writes))
    elif path.name == LISTENING and (listening := load_listening(path.parent)):
        find_defects(log := as_heard(log, listening), listening, policy="", tools=[])
    elif path.name == EXPECTED:
        expected = fitting_expected(run := stored_run(folder), run.manifest.calls[0], record.data)
    elif path.name == DOMAIN:
        record = read_record(stored_run(folder))
    if record and expected:
        score_against(log, record, task, expected, annotations=None, readings=readings, revoke_ms=0)


def refusing(attempt):
    def prepare(folder):
        def guarded(damage):
            with suppress(InputError):
                attempt(folder, damage)

        clinic(folder)
        return guarded

    return prepare


_WRITTEN = (
    backend,
    openapi,
    mcp_tools,
    service_traffic,
    rules,
    csv_sheet,
    workbook,
    scripts,
    personas,
    profile,
    fields,
)
PARSERS = {
    attempt.__name__.replace("_", "-"): refusing(attempt)
    for attempt in (*_WRITTEN, tool_log, conversations, spoken_values, markup)
} | {
    "log.jsonl": stored("log.jsonl", lambda _, path: transcript(read_log(path))),
    "run.json": stored("run.json", _summed_up),
    "score.json": stored("score.json", _summed_up),
    **{name: stored(name, _scored) for name in (READINGS, LISTENING, EXPECTED, DOMAIN)},
}
