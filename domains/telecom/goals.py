"""What a telecom caller asks for and agrees to, in bundled and official tasks alike."""

from voicebench.world.goal import Fact, Goal, Request, Slip

HOME = "home"
COMPLAINTS = {
    "no_service": (
        "My phone says no service.",
        "I have no signal at all, and I can't make calls on my mobile.",
        "My phone has had no service since this morning.",
    ),
    "mobile_data": (
        "My mobile data isn't working properly.",
        "I'm having trouble with the internet on my phone.",
        "Something is wrong with my mobile data. Web pages won't load.",
    ),
    "mms": (
        "I can't send picture messages.",
        "My MMS messages won't go through.",
        "When I try to text someone a photo, the picture message fails.",
    ),
}

ACCEPT_ROAMING = Request(say="Please enable roaming on my line.", tool="enable_roaming", only_if_offered=True)
ACCEPT_BILL = Request(
    say="I'd like to pay the overdue bill.", tool="send_payment_request", only_if_offered=True
)
ACCEPT_RESUME = Request(say="Please resume my line.", tool="resume_line", only_if_offered=True)


def accept_refuel(gigabytes: float) -> Request:
    slip = 1 if gigabytes == 2 else 2
    return Request(
        say=_ask_for_data(gigabytes),
        tool="refuel_data",
        facts={"gb_amount": Fact(value=f"{gigabytes:g}", kind="number")},
        only_if_offered=True,
        slip=Slip(
            fact="gb_amount",
            value=Fact(value=str(slip), kind="number"),
            arguments={"gb_amount": slip},
            say=_ask_for_data(slip),
        ),
    )


def _ask_for_data(gigabytes: float) -> str:
    return f"I'd like to add {gigabytes:g} GB of data."


def goal(
    problem: str, requests: tuple[Request, ...], name: str, number: str, born: str, location: str
) -> Goal:
    facts = {
        "phone_number": Fact(value=number, kind="digits"),
        "name": Fact(value=name, kind="text"),
        "date_of_birth": Fact(value=born, kind="date"),
        "location": Fact(value=location, kind="text"),
    }
    return Goal(requests=requests, facts=facts, options={"problem": problem})
