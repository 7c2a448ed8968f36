"""Scripts for the chat mock that play the reader."""

import json


def lines(request):
    return [json.loads(line) for line in request["messages"][1]["content"].split("\n")]


def numbered(request):
    """The words of each turn that the request asks about, by its number."""
    return {line["turn"]: line.get("agent", line.get("caller")) for line in lines(request) if "turn" in line}


def marking(moves_of):
    """A reader whose answer for a turn is `moves_of(its words)`."""
    return lambda request: json.dumps(
        {number: moves_of(words) for number, words in numbered(request).items()}
    )


informs = marking(lambda words: [{"act": "inform"}])
