import json
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typing_extensions import TypedDict

from voicebench.world import Confirm, Detail, ToolError, tool


class Guest(TypedDict):
    name: str
    title: str


@tool()
def book(state, room: Literal["single", "double"], nights: int, tip: float = 0.5, guests: list[Guest] = ()):
    """Book a room.

    It is paid for on arrival.

    Args:
        room: The kind of
            room.
        nights: How long.
    """


BOOKING = {"room": "single", "nights": 2}


def test_the_signature_and_docstring_are_the_schema():
    assert book.schema["name"] == "book"
    assert book.schema["description"] == "Book a room. It is paid for on arrival."
    parameters = book.schema["parameters"]
    assert parameters["required"] == ["room", "nights"]
    assert parameters["properties"]["room"] == {
        "type": "string",
        "enum": ["single", "double"],
        "description": "The kind of room.",
    }
    assert parameters["properties"]["tip"] == {"type": "number", "default": 0.5}


def test_nested_shapes_are_written_out_and_keep_a_field_named_title():
    assert "$ref" not in json.dumps(book.schema)
    guest = book.schema["parameters"]["properties"]["guests"]["items"]
    assert guest["properties"] == {"name": {"type": "string"}, "title": {"type": "string"}}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("{broken", "must be a JSON object"),
        ([], "must be a JSON object"),
        ({"room": "single"}, "nights: Field required"),
        ({"room": "single", "night": 2}, "Did you mean 'nights'"),
        (BOOKING | {"room": "suite"}, "'single' or 'double'"),
        (BOOKING | {"nights": "2"}, "nights: Input should be a valid integer"),
        (BOOKING | {"nights": 2.5}, "nights: Input should be a valid integer"),
        (BOOKING | {"nights": True}, "nights: Input should be a valid integer"),
        (BOOKING | {"tip": float("nan")}, "finite"),
        (BOOKING | {"tip": 10**400}, "finite"),
        (BOOKING | {"guests": [{"name": "Mia"}]}, "guests.0.title"),
        (BOOKING | {"guests": [{"name": "Mia", "title": "Dr", "age": 3}]}, "guests.0.age"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(ToolError, match=cause):
        book.checked(arguments)


def test_a_whole_float_serves_as_an_integer_and_a_number_stays_as_given():
    assert repr(book.checked({"room": "single", "nights": 2.0, "tip": 3})) == repr(BOOKING | {"tip": 3})
    assert repr(book.checked(BOOKING | {"tip": 3.0})["tip"]) == "3.0"


@given(
    st.dictionaries(
        st.sampled_from(["room", "nights", "tip", "guests", "name"]),
        st.recursive(
            st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=3),
            lambda inner: (
                st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
            ),
            max_leaves=4,
        ),
        max_size=2,
    )
)
def test_any_json_is_either_taken_unchanged_or_refused(changed):
    try:
        checked = book.checked(BOOKING | changed)
    except ToolError:
        return
    assert checked == BOOKING | changed


def test_every_value_inside_an_argument_is_read_back():
    confirm = Confirm(("book",), {"guests": "text", "nights": "number", "absent": "id"})
    assert confirm.plain_details({"guests": [{"name": "Mia", "title": ""}, {"name": "Li"}], "nights": 0}) == [
        Detail("guests", "text", "Mia"),
        Detail("guests", "text", "Li"),
        Detail("nights", "number", 0),
    ]
