import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voicebench.errors import InputError
from voicebench.imports.recordings.tool_log import read_tool_log
from voicebench.log.time import seconds

STARTED = "2026-03-01T10:00:00Z"


@pytest.fixture
def read(tmp_path):
    def read(text, started=STARTED, encoding="utf-8"):
        (tmp_path / "tools.txt").write_text(text, encoding)
        return read_tool_log(tmp_path / "tools.txt", 100, started)

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        '{"time": 72.5, "tool": "pay", "arguments": {"sum": 4}}',
        '[\n{"time_ms": 72500, "name": "pay", "args": "{\\"sum\\": 4}"}\n]',
        '{"ts": 1772359272500, "function": {"name": "pay", "arguments": "{\\"sum\\": 4}"}}',
        '{"timestamp": "2026-03-01T11:01:12.5+01:00", "toolName": "pay", "input": {"sum": 4}}',
        'time,tool,arguments\n01:12.5,pay,"{""sum"": 4}"\n,,\n',
        'Tool calls\n\nTime (s);Tool name;Arguments;Status\n72,5;pay;"{""sum"": 4}";200',
        'at\ttool\targs\n0:01:12.500\t pay \t{"sum": 4}',
    ],
)
def test_each_form_gives_the_same_call(read, text, encoding):
    request, finish = read(text, encoding=encoding).events
    assert (seconds(request.at), request.tool, request.arguments) == (72.5, "pay", {"sum": 4})
    assert (request.by, finish.at, finish.ok) == ("agent", request.at, True)


@pytest.mark.parametrize(
    "failure", ['"ok": false', '"status": 500', '"error": "No."', '"result": "Error: no"']
)
def test_a_failure_and_its_length_are_read(read, failure):
    _, finish = read(f'{{"time": 1.5, "duration_ms": 250, "tool": "pay", {failure}}}').events
    assert (seconds(finish.at), finish.ok) == (1.75, False)


def test_whole_seconds_are_trusted_less(read):
    assert read("time,tool\n3,a\n9,b").doubt > read("time,tool\n3,a\n9.1,b").doubt


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "empty"),
        ("when,what\n1,pay", "columns time, tool"),
        ("time,tool\n1,pay\n72500,pay", "line 3: 72500 s is outside"),
        ('time,tool\n"1,250",pay', "thousands or a decimal"),
        ("time,tool\nnoon,pay", "'noon' is not a time"),
        ("time,tool\n2026-03-01 10:00:05,pay", "give --started"),
        ("time,tool\n,pay", "no time"),
        ("time,end,tool\n2,1,pay", "ends before"),
        ("time,tool,ok\n1,pay,perhaps", "true or false"),
        ("time,tool,arguments\n1,pay,sum=4", "not a JSON object"),
        ('time,tool,arguments\n1,pay,{"a": 1, "b": 2}', "more cells than headings"),
        ('{"time": 1, "tool": "pay"}\n[]', "line 2: expected an object"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, started=None)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('0123456789.,:-+e"ms', max_size=12), st.text("0123456789.:-e", max_size=8))
def test_any_time_is_read_in_order_or_refused(read, time, duration):
    try:
        request, finish = read(f"time;tool;duration\n{time};pay;{duration}").events
    except InputError:
        return
    assert 0 <= request.at <= finish.at
