import csv
import io
import shutil
from datetime import date, time
from pathlib import Path

import openpyxl
import pytest

import voicebench.world
from voicebench.check.domain import check_domain
from voicebench.errors import InputError
from voicebench.world.loading import load_domain
from voicebench.world.sheets import values

TEMPLATE = Path(voicebench.world.__file__).parent / "template"
HEADER = ["ID", "Caller says", "Caller knows", "Caller chooses", "Tool", "Arguments", "Agent must tell"]
MOVE = [
    "move",
    "I'd like to move my booking to another day.",
    "booking number: 48213",
    "new date: 2026-03-12",
    "move_booking",
    "booking number: 48213; new date: March 12, 2026",
    "",
]
ASK = ["ask-date", "Can you tell me when my booking is?", "booking_number = 70692", "", "", "", "March 10"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(TEMPLATE, tmp_path / "shop", ignore=shutil.ignore_patterns("tasks.*", "__*"))


def from_csv(folder, *rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    (folder / "tasks.csv").write_text(text.getvalue(), encoding="utf-8-sig")
    return dict(load_domain(folder).tasks)


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Cases"
    for row in rows:
        book.active.append(row)
    return book


def from_workbook(folder, book):
    book.save(folder / "tasks.xlsx")
    return dict(load_domain(folder).tasks)


def in_yaml(*names):
    return {name: load_domain(TEMPLATE).tasks[name] for name in names}


@pytest.mark.parametrize("delimiter", ",;\t")
def test_rows_give_the_same_tasks_as_yaml(folder, delimiter):
    header = [f" {heading.upper()} " for heading in HEADER] + ["QA notes"]
    rows = [["Cases, March"], [], header, [*MOVE, "see Ana"], [""] * 8, ["# questions"], header, ASK]
    assert from_csv(folder, *rows, delimiter=delimiter) == in_yaml("move", "ask-date")
    assert check_domain(load_domain(folder)) == []


def test_a_choice_under_knows_belongs_to_the_request(folder):
    row = [*MOVE[:2], f"{MOVE[2]}; {MOVE[3]}", "", *MOVE[4:]]
    assert from_csv(folder, HEADER, row) == in_yaml("move")


def test_a_workbook_is_read_as_it_is_shown(folder, capsys):
    book = workbook(
        ["Front desk"],
        ["ID", "Caller says", "Knows: zip", "Chooses: new date", "Chooses: time", "Persona"],
        ["Moves"],
        [1, "Move it.", 2139, date(2026, 3, 4), time(15, 30), "Hard"],
        [2, "Move it again."],
    )
    book.active["C4"].number_format = "00000"
    for area in ("A1:F1", "A3:F3", "F4:F5"):
        book.active.merge_cells(area)
    book.create_sheet("Read me").append(["How to fill this in"])
    more = book.create_sheet("More")
    more.append(HEADER)
    more.append(ASK)
    tasks = from_workbook(folder, book)
    assert [task.persona for task in tasks.values()] == ["hard", "hard", "easy"]
    goal = tasks["1"].goal
    assert [fact.value for fact in (goal.facts | goal.requests[0].facts).values()] == [
        "02139",
        "2026-03-04",
        "15:30",
    ]
    assert "sheet 'Read me' has no headings" in capsys.readouterr().err


def test_a_date_typed_with_no_year_gets_none(folder):
    book = workbook(HEADER, [*ASK[:6], date(2031, 3, 10)], ["saved", *ASK[1:6], "10-Mar"])
    book.active["G2"].number_format = "d-mmm"
    assert [task.facts for task in from_workbook(folder, book).values()] == [("March 10",)] * 2


def test_a_case_may_have_several_requests_and_its_own_data(folder):
    more = {
        "Caller says 2": "And move 35178 too.",
        "Tool 2": "Move booking",
        "Refused 2": "Yes",
        "Tags": "move, team: north",
        "Data": "/bookings/48213/work: new tyres\n/bookings/48213/paid: 12,50",
        "Stress": "{kind: withdrawal}",
    }
    task = from_csv(folder, [*HEADER, *more], [*MOVE, *more.values()])["move"]
    assert [(each.tool, each.may_be_denied) for each in task.goal.requests] == [
        ("move_booking", False),
        ("move_booking", True),
    ]
    assert len(task.actions) == 1
    assert task.tags == {"kind": "move", "team": "north"}
    assert task.data == {"agent": {"bookings": {"48213": {"work": "new tyres", "paid": 12.5}}}}
    assert task.stress.kind == "withdrawal"


@pytest.mark.parametrize(
    ("column", "text", "message"),
    [
        (0, "", "cell B2: this row has no ID"),
        (1, "", "cell A2: request 1 of this case has nothing under 'Caller says'"),
        (2, "48213", "cell C2: '48213' is not of the form `name: value`"),
        (2, "card: 4.2E+15", "cell C2: 4.2E+15 is a long number"),
        (2, "zip code: 2139", "cell C2: zip code is 2139, which looks like 02139"),
        (2, "booking number: 48,213", "cell C2: booking number is 48,213, which looks like a code"),
        (2, "name: Ana\x1b[0m", "cell C2: it holds the control character"),
        (2, "#REF!", "cell C2: it holds the spreadsheet's error"),
        (3, "new date: 03/12/2026", "cell D2: 03/12/2026 could be either of two days"),
        (3, "new date: 46093", "cell D2: new date is 46093, a spreadsheet's count of days"),
        (3, "time: 3:30", "cell D2: 3:30 could be either of two times"),
        (4, "move_boking", "cell E2: unknown tool 'move_boking'. Did you mean 'move_booking'?"),
        (4, "", "cell F2: these arguments have no tool"),
        (5, "new day: 2026-03-12", "cell F2: unknown argument of move_booking 'new day'. Did you mean"),
        (5, "new date: March 12th", "cell F2: March 12th has no year"),
        (5, "", "cell E2: move_booking has nothing under 'Arguments' or 'Expect'"),
        (7, "stray", "cell H2: 'stray' has no heading"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_place(folder, column, text, message):
    row = [*MOVE, ""]
    row[column] = text
    with pytest.raises(InputError) as refusal:
        from_csv(folder, HEADER, row)
    assert f"tasks.csv, {message}" in str(refusal.value)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[*HEADER[:6], "Agent must tel"], ASK], "G1: unknown column 'Agent must tel'. Did you mean"),
        ([[*HEADER, "Tool"], [*MOVE, "get_booking"]], "H1: 'Tool' repeats the column at E1"),
        ([HEADER, MOVE, MOVE], "A3: the ID 'move' is also in cell A2"),
        ([HEADER[1:], MOVE[1:]], "row 1: there is no column 'ID'"),
        ([HEADER], "no cases below the headings"),
        ([MOVE], "no row has the headings"),
    ],
)
def test_nothing_is_dropped_in_silence(folder, rows, message):
    with pytest.raises(InputError, match=message):
        from_csv(folder, *rows)


def test_an_open_quote_does_not_swallow_the_cases_below(folder):
    (folder / "tasks.csv").write_text('id,says\na,"Hello\nb,Goodbye\n')
    with pytest.raises(InputError, match="row 2: a quoted cell does not end"):
        load_domain(folder)


def test_the_data_shows_that_a_code_lost_its_zero(folder):
    (folder / "data.yaml").write_text('bookings: {"048213": {status: booked}}')
    with pytest.raises(InputError, match="C2: booking number is 48213, which looks like 048213"):
        from_csv(folder, HEADER, MOVE)


@pytest.mark.parametrize(
    ("value", "cause"),
    [(4242424242424242, "Excel keeps only 15 digits"), ("=1+1", "its formula has no saved result")],
)
def test_a_workbook_cell_without_its_value_is_refused(folder, value, cause):
    with pytest.raises(InputError, match=f"tasks.xlsx, sheet 'Cases', cell C2: {cause}"):
        from_workbook(folder, workbook(["ID", "Says", "Knows: card"], ["pay", "I want to pay.", value]))


def test_an_empty_policy_is_refused(folder):
    (folder / "policy.md").write_text("\n")
    with pytest.raises(InputError, match=r"policy\.md: the file is empty"):
        from_csv(folder, HEADER, MOVE)


def test_a_file_that_is_no_workbook_is_refused(folder):
    (folder / "tasks.xlsx").write_text("id,says")
    with pytest.raises(InputError, match="not an Excel workbook"):
        load_domain(folder)


@pytest.mark.parametrize(
    ("text", "schema", "value"),
    [
        ("25/12/1990", {"type": "string"}, "1990-12-25"),
        ("Thursday, 12th March 2026", {"type": "string"}, "2026-03-12"),
        ("3:30 p.m.", {"type": "string"}, "15:30"),
        ("9:00:00", {"type": "string"}, "09:00"),
        ('"3:30 PM"', {"type": "string"}, "3:30 PM"),
        ("20-00-00", {"type": "string"}, "20-00-00"),
        ("No show", {"type": "string", "enum": ["no_show"]}, "no_show"),
        ("$1,234.50", {"type": "number"}, 1234.5),
        ("1.234,50 €", {"type": "number"}, 1234.5),
        ("Yes", {"anyOf": [{"type": "boolean"}, {"type": "null"}]}, True),
        ("12, 034", {"type": "array", "items": {"type": "string"}}, ["12", "034"]),
        ("02139", {}, "02139"),
    ],
)
def test_an_argument_takes_its_type_from_the_schema(text, schema, value):
    assert values.typed(text, schema, decimal_comma=False) == value


@pytest.mark.parametrize("mark", [": ", " = ", "=", ":"])
def test_a_pointer_may_pick_a_row_by_a_field(mark):
    assert dict(values.pairs(f"/bookings/id=B1/start{mark}15:30")) == {"/bookings/id=B1/start": "15:30"}


def test_a_comma_parts_entries_only_before_a_name():
    assert dict(values.pairs("address: 9 Elm Street, Boston, time: 15:30")) == {
        "address": "9 Elm Street, Boston",
        "time": "15:30",
    }
    with pytest.raises(ValueError, match="not of the form"):
        dict(values.pairs("new time 15:30"))
