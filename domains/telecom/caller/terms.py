"""The many names of each thing on a phone, reduced to one token such as `@airplane`."""

import re

SWITCHES = ("airplane", "data", "roaming", "saver", "vpn", "wifi", "wifi_calling")
# Where these switches stand on a phone that works; it tells which one a bare "turn it off" means.
USUALLY_ON = frozenset({"data", "roaming", "wifi"})

_DEVICE = r"(?:phone|device|handset|mobile)"
# In order: a longer name is taken before a shorter one that it holds.
_TERMS = [
    (re.compile(rf"(?<![@\w])(?:{pattern})\b"), token)
    for token, pattern in (
        (r"\1g", r"([2345]) g"),
        ("2g", r"two g"),
        ("3g", r"three g"),
        ("4g", r"four g|l ?t ?e"),
        ("5g", r"five g"),
        ("@cycle", r"(?:off|on|down),? and,? (?:then )?(?:\w+ it )?(?:back )?(?:on|off)(?: again)?"),
        ("@restart", r"re ?(?:start|boot)(?:ing|ed)?|power cycl(?:e|ing)"),
        ("@reseat", r"re ?(?:seat|insert)(?:ing|ed)?|receipt(?= (?:the|your) sim)"),
        ("@airplane", r"(?:air ?plane|aeroplane|flight) mode|air ?plane|aeroplane|plane icon"),
        ("@roaming", r"(?:data |international )?roaming"),
        ("@saver", r"data sav(?:er|ing|or)(?: mode)?|low data mode|data restrictions?"),
        ("@wifi_calling", r"wifi call(?:ing|s)|calls over wifi"),
        ("", r"(?:without|over|instead of|not on) wifi|(?:\w+ )?(?:phone|mobile) number"),
        ("@wifi", r"wifi"),
        ("@vpn", r"v ?p ?n|virtual private network"),
        ("@sim", r"sim(?: card)?|s i m"),
        ("@mmsc", r"m ?m ?s ?c"),
        ("@apn", r"a ?p ?n|a ?p and(?= setting| name)|access point(?: names?)?"),
        ("@mms", r"can send mms|m ?m ?s|(?:picture|photo|multimedia|video) messag\w+|photo|picture|image"),
        ("@sms", r"s ?m ?s"),
        ("@storage", r"storage"),
        ("@permissions", r"permissions?|app status|messag\w+ app"),
        ("@apps", r"installed apps|(?:which|what) apps|apps installed"),
        (
            "@payment",
            r"payment requests?|payments?|request(?= (?:has|is|was|on|for|to pay))|the request|bill",
        ),
        ("@mode", r"(?:preferred )?network (?:mode|type|preference)s?(?: preference)?|preferred network"),
        ("@mode", r"mode preference|(?:type|kind) of network"),
        ("@network", r"network (?:status|settings)|connection status"),
        ("@bar", r"status bar|top of (?:your|the) (?:phone )?screen|icons"),
        ("@speed", r"speed ?test|speeds?|how fast|slow|brows(?:e|ing)|web ?(?:pages?|sites?)|get online"),
        ("@signal", r"making (?:a )?calls?|(?:regular|normal|plain) texts?(?: messages?)?"),
        ("@signal", r"signal(?: strength| bars)?|bars|reception|(?<!customer )service|make (?:a )?calls?"),
        ("@speed", r"(?:data |internet )?connection|internet"),
        ("", r"(?:much|more|extra|additional|of) data|data (?:usage|plan|limit|allowance)"),
        ("@data", r"(?:mobile |cellular )?data"),
        ("@phone", _DEVICE),
        (
            "turn off",
            r"(?:kill|lose|drop|ditch|cut|quit|close"
            r"|get rid of)(?= (?:the |your |that )?@(?:vpn|wifi|saver|air))",
        ),
        ("set", r"bump"),
    )
]


def tokenised(words: str) -> str:
    for pattern, token in _TERMS:
        words = pattern.sub(token, words)
    return " ".join(words.split())
