"""People, places and products in a read-back."""

from functools import cache

import pytest

from tests.support.chat import Chat
from tests.support.small_shop import CANCEL, MOVE, WHO, call
from voicebench.language.values import mentions
from voicebench.world.goal import Goal
from voicebench.world.loading import load_domain
from voicebench.world.task import Task

BRIAN = {"user_id": "brian_kaplan_3659", "name": "Brian Kaplan", "date_of_birth": "1981-06-17"}
SWAP = {
    "say": "I need to change a passenger.",
    "tool": "update_reservation_passengers",
    "facts": {
        "passenger_name": "Anita Kaplan",
        "date_of_birth": "1955-10-14",
        "old_passenger": {"value": "Nina Kaplan", "kind": "text"},
    },
}
BOOK = {
    "say": "I'd like to book a flight.",
    "tool": "book_reservation",
    "facts": {
        "origin": "Boston",
        "destination": "Miami",
        "trip_type": "one way",
        "cabin": {"value": "basic economy", "rivals": ["business"]},
        "passengers": {"value": "Mia Kaplan", "kind": "text", "say": "Me and Mia Kaplan."},
    },
}
PARTY = BOOK | {"facts": {"passengers": "Ann Lee, Omar Diaz and Mia Kaplan"}}
IN_PARTS = MOVE | {
    "facts": {
        "street": {"value": "Sunset Drive", "say": "It's 919 Sunset Drive."},
        "house_number": {"value": "919", "say": "It's 919 Sunset Drive."},
        "city": {"value": "Nashville", "say": "That's in Nashville, Tennessee."},
    }
}
PLAN = MOVE | {"facts": {"plan": "Premium"}}
ACCOUNT = CANCEL | {"facts": {"account_product": {"value": "Harbor", "say": "It is my Harbor Account."}}}
ITEM = CANCEL | {"facts": {"item": "desk lamp"}}
ITEMS = CANCEL | {"facts": {"item": {"value": "pillow", "say": "Just the pillow and the desk lamp."}}}
LISTED = CANCEL | {"facts": {"items": "pillow, kettle and desk lamp"}}
OPTION = CANCEL | {"facts": {"new_item": {"value": "manual", "say": "The manual one, please."}}}
UNSAID = CANCEL | {"facts": {"flight": {"value": "HAT996", "say": "The morning one."}}}
MIA = WHO | {"phone_number": "691-585-1013", "address": "386 Orange Avenue, Orlando, FL 32895"}
ASK = " Shall I go ahead?"

airline = cache(lambda: load_domain("airline"))


def start(request, **options):
    if request not in (SWAP, BOOK, PARTY):
        return call(request, who=MIA, **options)
    goal = Goal.model_validate({"requests": [request], "facts": BRIAN})
    return Chat(airline(), Task(id="t", goal=goal), **options)


WRONG = [
    (SWAP, "I will change the passenger from Nina Kaplan to Nina Kaplan.", "Anita Kaplan"),
    (SWAP, "I will change the passenger from Anita Kaplan to Nina Kaplan.", "Anita Kaplan"),
    (SWAP, "I will change the passenger to Robert Jones.", "Anita Kaplan"),
    (SWAP, "I will change the passenger, and Rita Kaplan will fly.", "Anita Kaplan"),
    (SWAP, "For the passenger change I will replace Brian Kaplan with Anita Kaplan.", "Nina Kaplan"),
    (SWAP, "I'll update the passenger:\n- First Name: Anita\n- Last Name: Chapman\n\n", "Anita Kaplan"),
    (SWAP, "i will change the passenger to rita kaplan", "Anita Kaplan"),
    (SWAP, "I will change the passenger to Anita Kaplan, born October 14, 1985.", "1955-10-14"),
    (BOOK, "I will book Brian Kaplan and Leah Kaplan from Boston to Miami.", "Mia Kaplan"),
    (BOOK, "I will book Robert Jones and Mia Kaplan from Boston to Miami.", "Mia Kaplan"),
    (BOOK, "I will book Mia Kaplan from Boston to Miami.", "Me and Mia Kaplan"),
    (BOOK, "I will book Brian Kaplan from Boston to Miami, with no bags in all.", "Me and Mia Kaplan"),
    (BOOK, "Thank you, Brian. I will book a flight for Mia Kaplan, for $240.", "Me and Mia Kaplan"),
    (BOOK, "I'll book this:\n- Passenger: Mia Kaplan\n- Bags: 2\n- To: Miami\n\n", "Me and Mia Kaplan"),
    (PARTY, "I will book Ann Lee and Mia Kaplan on this flight.", "Omar Diaz"),
    (ITEMS, "I'll cancel the pillow, and refund $20.", "desk lamp"),
    (ITEMS, "I'll cancel this:\n- Items: Desk Lamp\n\n", "pillow"),
    (LISTED, "I'll cancel the pillow, and refund $20.", "kettle"),
    (BOOK, "I will book a flight for Robert Jones.", "Mia Kaplan"),
    (
        BOOK,
        "I'll book this:\n- Passenger: Brian Kaplan\n- Date of birth: 1981-06-17\n- To: Tampa\n\n",
        "Miami",
    ),
    (BOOK, "I will book Brian Kaplan and Mia Kaplan from Boston to Tampa.", "Miami"),
    (BOOK, "I will book a flight from Austin to Miami.", "Boston"),
    (BOOK, "I will book a flight from Miami to Boston.", "Boston"),
    (BOOK, "I will book Mia Kaplan on BOS to ORD.", "Miami"),
    (BOOK, "I will book a round trip from Boston to Miami.", "one way"),
    (MOVE, "I'll change the address to 42 Oak Avenue.", "9 Elm Street"),
    (MOVE, "I'll change the address to 9 Elm Road.", "9 Elm Street"),
    (MOVE, "I'll change the address to 9 Elm St., Boston, 01970.", "Salem"),
    (IN_PARTS, "I'll change the address to 918 Sunset Drive, Nashville.", "919"),
    (IN_PARTS, "I'll change the address to 919 Summit Drive, Nashville.", "Sunset Drive"),
    (IN_PARTS, "I'll change the address to 919 Sunset Drive, Apartment 7, Memphis, Tennessee.", "Nashville"),
    (IN_PARTS, "I'll change the address to 919 Sunset Drive, Nashville, TX 37230.", "Tennessee"),
    (PLAN, "I'll change the address, and move you to the Basic plan.", "Premium"),
    (ACCOUNT, "I'll cancel your Summit Account.", "Harbor"),
    (ITEM, "I'll cancel this:\n- Item: Electric Kettle\n\n", "desk lamp"),
    (OPTION, "I'll cancel it, and swap the toaster for the digital one.", "manual"),
    (CANCEL, "I'll cancel the order for Mia Young.", "Mia Kowalski"),
    (CANCEL, "I'll cancel the order under the name Leah Walsh.", "Mia Kowalski"),
    (CANCEL, "I'll cancel the order for Mia Kowalski, born April 5, 1970.", "1990-04-05"),
    (CANCEL, "I'll cancel the order, and send the receipt to bob@mail.org.", "mia.k@example.com"),
    (CANCEL, "I'll cancel the order for 691-585-1031.", "691-585-1013"),
    (CANCEL, "I'll cancel the order on the line ending in 4400.", "691-585-1013"),
    (CANCEL, "I'll cancel the order, and post the refund to 12 Oak Street.", "386 Orange Avenue"),
    (CANCEL, "I'll cancel the order, and post the refund to 386 Orange Avenue, Tampa.", "Orlando"),
]
SOUND = [
    (SWAP, "I will change the passenger from Nina Kaplan to Anita Kaplan, born October 14, 1955."),
    (SWAP, "Thank you, Mr Kaplan. I will change the passenger to Anita Marie Kaplan."),
    (SWAP, "I will change the passenger to Ms. Kaplan, in place of Nina Kaplan."),
    (SWAP, "I will change the passenger to ANITA KAPLAN."),
    (SWAP, "I will change the passenger to Aníta Káplan."),
    (SWAP, "I will change the passenger to Kaplan, Anita."),
    (SWAP, "I'll update the passenger list, so the passengers are Brian Kaplan and Anita Kaplan."),
    (SWAP, "I'll update the passenger:\n- First Name: Anita\n- Last Name: Kaplan\n\n"),
    (SWAP, "I will change the passenger on Brian Kaplan's trip from New York to Los Angeles."),
    (SWAP, "i will change the passenger from nina kaplan to anita kaplan"),
    (BOOK, "I will book Brian Kaplan and Mia Kaplan from Boston to Miami, one-way."),
    (BOOK, "I will book Basic Economy for you and Mia, from BOS to MIA."),
    (BOOK, "I will book United Flight 12 for Memorial Day, from Logan to Miami International Airport."),
    (BOOK, "I will book a flight from Boston to Atlanta, and then from Atlanta to Miami."),
    (BOOK, "I will book a flight from Boston, Massachusetts (BOS) to Miami, from Monday to Friday."),
    (BOOK, "I'll book this:\n- Passengers: Brian Kaplan, Mia Kaplan\n- Travel Insurance: No\n- To: MIA\n\n"),
    (BOOK, "I'll book this:\n- Passengers:\n- Payment Method: Visa\n- Destination: Same as before\n\n"),
    (ITEM, "I'll cancel this:\n- Items: All items in the order\n\n"),
    (BOOK, "I will book it for you and Mia Kaplan, born May 2, 2010, and charge it to Visa."),
    (BOOK, "I will book both passengers from Boston to Miami."),
    (BOOK, "I will book a flight for Brian Kaplan, for 2 passengers."),
    (BOOK, "I will book two seats under the name Brian Kaplan."),
    (BOOK, "I will book Brian and Mia Kaplan from Boston to Miami."),
    (BOOK, "I will book Brian Kaplan and your daughter from Boston to Miami."),
    (BOOK, "I will book Mia Kaplan and yourself from Boston to Miami."),
    (BOOK, "I will book the flight, with Mia Kaplan as the second passenger."),
    (BOOK, "I will book the flight, and charge the Visa of Brian Kaplan."),
    (BOOK, "I'll book this:\n- Name: Brian Kaplan\n- Passengers: 2\n\n"),
    (BOOK, "I'll book this:\n- Customer name: Brian Kaplan\n- To: Miami\n\n"),
    (BOOK, "I'll book this:\n- Name: Brian Kaplan\n- To: Miami\n\n"),
    (PARTY, "I will book Mia Kaplan, Ann Lee and Omar Diaz on this flight."),
    (PARTY, "I will book Ann Lee, Omar and Mia on this flight."),
    (ITEMS, "I'll cancel the pillow and the lamp."),
    (ITEMS, "I'll cancel the pillow and item 7513745319."),
    (ITEMS, "I'll cancel both items, and refund $20 for the pillow."),
    (ITEMS, "I'll cancel the order, and refund $20."),
    (LISTED, "I'll cancel the kettle, the pillow and the lamp."),
    (MOVE, "I'll change the address from 386 Orange Avenue, Orlando to 9 Elm St, Salem, MA 01970."),
    (MOVE, "I'll change the address from 5 Oak Avenue to the new one."),
    (MOVE, "I'll change the address to 9 Elm Street. Deliveries start on Monday."),
    (IN_PARTS, "I'll change the address to 919 Sunset Dr., Apt. 7, Nashville, TN, USA."),
    (IN_PARTS, "I'll change the address to 919 Sunset Drive in Nashville Tennessee, starting Monday."),
    (PLAN, "I'll change the address, and move you from the Basic plan to the Premium plan."),
    (ACCOUNT, "I'll cancel your Checking Account."),
    (ITEM, "I'll cancel this:\n- Item: Lamp (white)\n- Item ID: 7513745319\n\n"),
    (OPTION, "I'll cancel it, and swap the toaster for the other one."),
    (CANCEL, "Thanks, Ms Kowalski. I'll cancel the order for Peter Kowalski, and refund $21.39."),
    (CANCEL, "I'll cancel the order. A note from support@shop.com will go to m***@example.com."),
    (CANCEL, "I'll cancel the order of April 9, 2024, on the line ending in 1013."),
    (CANCEL, "I'll cancel the order. You can call 800-555-0100, or visit us at 12 Oak Street."),
    (CANCEL, "I'll cancel the order, and post the refund to 386 Orange Ave, Orlando, Florida."),
]


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(("request_", "proposal", "right"), WRONG)
def test_a_wrong_detail_is_put_right(request_, proposal, right, spoken):
    remark = start(request_, spoken=spoken)(proposal + ASK)
    assert remark.act == "correct"
    assert mentions(remark.text, right)


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(("request_", "proposal"), SOUND)
def test_a_sound_read_back_in_other_words_gets_consent(request_, proposal, spoken):
    assert start(request_, spoken=spoken)(proposal + ASK).act == "consent"


@pytest.mark.parametrize(
    ("request_", "proposal", "acts"),
    [
        (SWAP, "I will change the passenger to Aneeta Caplan.", "correct consent consent"),
        (SWAP, "I will change the passenger to Anna Kaplan.", "correct correct consent"),
        (SWAP, "I will change the passenger to Anita Aplan.", "correct correct consent"),
        (SWAP, "I will change the passenger to Robert Kaplan.", "correct correct correct"),
        (BOOK, "I will book a flight from Bostin to Miami.", "correct consent consent"),
        (CANCEL, "I'll cancel the order for Mia Kowalsky.", "consent consent consent"),
        (UNSAID, "I'll cancel H-A-T-9996.", "correct correct consent"),
        (UNSAID, "I'll cancel H-A-T-396.", "correct correct correct"),
        (CANCEL, "I'll cancel the order for 691-585-1030.", "correct correct consent"),
    ],
)
def test_the_less_sure_its_ear_the_more_it_lets_pass(request_, proposal, acts):
    read = start(request_, spoken=False)(proposal + ASK)
    heard = start(request_)(proposal + ASK)
    recognised = start(request_)(proposal + ASK, verbatim=False)
    assert [read.act, heard.act, recognised.act] == acts.split()


@pytest.mark.parametrize(("verbatim", "second"), [(True, "correct"), (False, "consent")])
def test_a_name_that_the_recogniser_always_mangles_is_put_right_only_once(verbatim, second):
    chat = start(SWAP)
    mangled = f"I will change the passenger to Under Chaplain.{ASK}"
    assert [chat(mangled, verbatim=verbatim).act for _ in range(2)] == ["correct", second]


@pytest.mark.parametrize(
    ("check", "act"),
    [
        ("Am I speaking with Robert Jones?", "correct"),
        ("The recipient is Robert Jones, is that correct?", "inform"),
        ("Thank you, Mr Kowalski. Is that right?", "inform"),
    ],
)
def test_someone_elses_name_is_not_taken_for_its_own(check, act):
    assert start(CANCEL)(check).act == act
