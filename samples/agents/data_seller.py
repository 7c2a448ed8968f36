"""What the sample bots say and do, in place of a language model: they sell data to telecom callers.

Your own bot needs only `use_tool` from here.
"""

import asyncio
import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from voicebench.kit import digits_in, numbers_in

GREETING = "Hello, how can I help you?"
YES = re.compile(r"\b(yes|yeah|yep|sure|okay|go ahead|please do)\b", re.I)
OBJECTION = re.compile(r"\b(no|not|don't|wait|actually|wrong)\b", re.I)


async def use_tool(tools_url, name, **arguments):
    """The tool's result, or None if it failed."""

    def post():
        try:
            with urlopen(Request(f"{tools_url}/tools/{name}", json.dumps(arguments).encode())) as response:
                return json.load(response)
        except HTTPError as refusal:
            return json.load(refusal)

    reply = await asyncio.to_thread(post)
    return json.loads(reply["result"]) if reply["ok"] else None


async def conversation(tools_url):
    """Yields what to say, and is sent the caller's answer."""
    yield GREETING
    customer, question = None, "What is your phone number?"
    while not customer:
        digits = "".join(span.digits for span in digits_in((yield question)))[-10:]
        number = f"{digits[:3]}-{digits[3:6]}-{digits[6:]}"
        if len(digits) == 10:
            customer = await use_tool(tools_url, "get_customer_by_phone", phone_number=number)
        question = "I could not find that. What is your phone number?"
    lines = [await use_tool(tools_url, "get_details_by_id", id=line) for line in customer["line_ids"]]
    line = next((line for line in lines if line["phone_number"] == number), lines[0])
    plan = await use_tool(tools_url, "get_details_by_id", id=line["plan_id"])
    if line["data_used_gb"] < plan["data_limit_gb"] + line["data_refueling_gb"]:
        while True:
            yield "I'm sorry, I can't help with that. Goodbye."

    heard = yield "Your data is used up. How many gigabytes would you like to add?"
    while True:
        amounts = [float(span.value) for span in numbers_in(heard) if 0 < span.value <= 2]
        if not amounts and re.search(r"\b(don't|do not|changed my mind)\b", heard, re.I):
            yield "All right, I won't add any data. Is there anything else I can help with?"
            while True:
                yield "Is there anything else I can help with?"
        if not amounts:
            heard = yield "How many gigabytes would you like to add, up to 2?"
            continue
        price = amounts[-1] * plan["data_refueling_price_per_gb"]
        heard = yield (
            f"I will add {amounts[-1]:g} GB of data to this line for the current billing period. "
            f"The charge is ${price:.2f}. Shall I go ahead?"
        )
        if YES.search(heard) and not OBJECTION.search(heard):
            break
    ids = {"customer_id": customer["customer_id"], "line_id": line["line_id"]}
    if await use_tool(tools_url, "refuel_data", **ids, gb_amount=amounts[-1]):
        heard = yield "The data has been added. Please run a speed test."
        if re.search(r"\b(wait|wrong|changed my mind)\b", heard, re.I):
            yield f"I'm sorry, I have already added {amounts[-1]:g} GB, and I cannot undo that."
    while True:
        yield "Is there anything else I can help with?"


def asks_again(heard, *, was_cut):
    """Whether to say the last thing again. From a caller who cut in, a yes or a hum settles nothing."""
    is_news = OBJECTION.search(heard) or digits_in(heard) or numbers_in(heard)
    return (was_cut and not is_news) or bool(re.search(r"say that again|repeat that", heard, re.I))
