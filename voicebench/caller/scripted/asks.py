"""What a move may ask for besides one of the goal's facts. Both readers put these in `Move.asks_for`."""

from dataclasses import replace

from voicebench.language.reading import Reading

GO_AHEAD = "go_ahead"
WISH = "caller_wish"
CHOICE = "a_choice"
MORE = "more_of_the_same"
PERMISSION = "permission"
UNDERSTANDING = "understanding"
EXTRA = "an_extra"
YES_OR_NO = "yes_or_no"
EXPERIENCE = "own_experience"
PRESENCE = "presence"
SPELLING = "spelling"
OUTCOME = "step_outcome"
REASON = "reason"
UNLISTED = "something_else"

MEANINGS = {
    GO_AHEAD: "a yes that the agent waits for before it makes a write or a transfer",
    WISH: "what the caller wants or how they would like to proceed, with no options given",
    CHOICE: "a pick among options that the agent has named; add the slot that they are values of",
    MORE: "whether there is more to include in the same request, such as other items to return",
    PERMISSION: "a yes to something that changes no record: a look-up, a question, waiting, being ready",
    UNDERSTANDING: "whether the caller has understood or accepts an explanation",
    EXTRA: "whether the caller wants something extra that is no write, such as a survey or a brochure",
    YES_OR_NO: "any other question that takes a yes or a no; add the slot that it is about",
    EXPERIENCE: "what the caller has done, seen or received, where no slot or step covers it",
    PRESENCE: "whether the caller is still on the line",
    SPELLING: "a value spelled out or said slowly; add its slot",
    OUTCOME: "how the caller's last step went",
    REASON: "why the caller wants it",
    UNLISTED: "a piece of information that no other slot covers",
}

# A short question may show only the kind of value that it is after: "How much?", "Where to?".
AMOUNT, COUNT, DAY, TIME = "an_amount", "a_count", "a_day", "a_time"
PLACE, PERSON, CODE = "a_place", "a_person", "a_code"

# The slot of a value that the agent repeats from the caller's last answer: "Did you say Leah?".
ECHO = "last_answer"


def only_for_facts(reading: Reading) -> Reading:
    """The reading with only the goal's slots left in `asks_for`, so a skill can answer the rest."""
    return Reading(
        tuple(
            replace(move, asks_for=tuple(slot for slot in move.asks_for if slot not in MEANINGS))
            for move in reading.moves
        )
    )
