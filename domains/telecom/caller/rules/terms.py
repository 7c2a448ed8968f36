"""The many names of each thing on a phone, reduced to one token such as `@airplane`."""

import re

_DEVICE = r"(?:(?:cell|smart|i|tele) ?)?phone|device|handset|mobile"
_PICTURE = r"(?:picture|photo|pic|image|selfie|multimedia|video|snapshot)s?"
_AND_THEN = r",? (?:and,? (?:then )?|then )(?:\w+ it )?(?:back )?"
# "See if it is on and turn it off" moves it once.
_NOT_A_STATE = r"(?<!\bis )(?<!\bis turned )(?<!\bis switched )(?<!\bis still )(?<!\bis currently )"
# In order: a longer name is taken before a shorter one that it holds.
_TERMS = [
    (re.compile(rf"(?<![@\w])(?:{pattern})\b"), token)
    for token, pattern in (
        # Words that only look like a setting, a verb or its particle
        ("", r"um+|uh+|erm?|you know(?=,)|real quick|quickly|really|actually|basically|all the way"),
        (
            "",
            r"first off|(?:hang|hold|come) on|(?:hold|hang) tight|right (?:now|away)|on (?:speaker\w*|hold)",
        ),
        ("", r"(?:without|over|instead of|not (?:on|using|connected to)) wifi|customer service"),
        ("your number", r"(?:your |the )?(?:(?:ten|10) digit |(?:phone|mobile|cell) )+number"),
        ("whether", r"on (?:or )?off|off or on|enabled or (?:disabled|not)"),
        ("menu", r"(?:network (?:and )?internet|connections)(?=,| or\b| and\b|$)"),
        ("", r"(?:much|more|extra|additional|(?<!rid )of) data(?! sav| roam)"),
        ("", r"data (?:usage|plan|limit|allowance|cap)|(?:through|up|all) your data|next bill"),
        ("refuel", r"(?:refuel|top up|add|buy)(?:ing)? (?:some |your )?data|(?:gb|gigs?|gigabytes?) of data"),
        (
            "please",
            r"(?<!will )(?<!me )(?<!to )(?<!i )(?<!can )go ahead(?: and)?|kindly|do me a favou?r(?: and)?",
        ),
        (r"\1 \2", r"(read|start|kick|send|fire|rattle|list|finish|pay|looks?|seems?) (it |that |them )?off"),
        (r"\1 \2", r"(figure|find|rule|check|read|sort|work) (it |that |this )?out"),
        ("go on", r"speed (?:it|things) up"),
        ("wait", r"(?:leave|give) it (?:\w+ ){0,3}(?:seconds?|minutes?|moment)"),
        (r"\1g", r"([2345]) g"),
        *(
            (f"{n}g", rf"{word} ?g(?:ee)?")
            for n, word in enumerate(("two", "three", "(?:four|for)", "five"), 2)
        ),
        ("4g", r"l ?t ?e"),
        (
            "@cycle",
            rf"{_NOT_A_STATE}(?:(?:off|down){_AND_THEN}(?:on|up)|on{_AND_THEN}off)(?: again)?",
        ),
        (r"@restart\1", r"(?:re ?(?:start|boot)|power cycle?)(ing|ed|)|soft reset"),
        ("@restart", rf"(?:bounce|cycle|reset) (?:the|your) (?:{_DEVICE})(?! \w+ settings| a ?p ?n| access)"),
        (
            "@restart",
            r"(?:hold|press) (?:down )?the (?:power|side) button|(?<!settings a )(?:fresh|clean) start",
        ),
        (r"@reseat\1", r"re ?(?:seat|insert)(ing|ed|)"),
        ("@reseat", r"(?:receipt|reseed|recede|receive)(?= (?:the|your) sim)"),
        ("@airplane", r"(?:air ?|aero)?(?:plane|plain(?= mode)|flight(?= mode))(?: mode)?"),
        ("@roaming", r"(?:data |international )?(?:roaming|roman|romeing)"),
        ("@saver", r"data ?sav(?:er|ing|ou?r)s?(?: mode)?|saver(?: mode)?|low data mode|data restrictions?"),
        ("@wifi_calling", r"(?:wifi|why fi|wireless|wlan) call(?:ing|s)?|call(?:ing|s) (?:on|via) wifi"),
        ("@wifi", r"wifi|why fi|wlan"),
        ("@vpn", r"v ?p ?ns?|[bv] ?p (?:and|in)|vee pee en|(?:virtual )?private network"),
        ("@sim", r"s[iy]m+s?(?: card| tray)?|s i m(?: card)?|(?:some|sin|seem) card"),
        ("@mmsc", r"m ?m ?s ?c|m ?m ?s (?:url|address|server|cent(?:er|re))"),
        ("@apn", r"a ?p ?ns?|a ?p (?:and|in)(?= setting| name)|access points?(?: names?)?"),
        (
            r"\1 @storage",
            r"(access|permission)(?: to)?(?: your)? (?:photos|files|media)(?: and (?:files|media|photos))?",
        ),
        ("@mms", rf"can send mms|m ?m ?s|{_PICTURE}(?: messag\w+| texts?)?"),
        ("@sms", r"s ?m ?s"),
        ("@storage", r"storage|files and media"),
        ("@permissions", r"permissions?|app status|(?:messag\w+|texting|text) app(?:lication)?"),
        ("@apps", r"installed apps|(?:which|what) apps|apps installed"),
        ("make the @payment", r"confirm (?:the|your) payment(?=,| and| on| for|$)"),
        ("@payment", r"payment (?:request|link)s?|payments?|(?:the|a|that|my|our) request|bill|invoice"),
        ("@payment", r"request(?= (?:has|is|was|on|for|to pay|sent))"),
        ("@mode", r"(?:preferred )?network (?:mode|type|preference|selection)s?(?: preference)?"),
        (
            "@mode",
            r"preferred network|mode preference|(?:type|kind|mode) of network"
            r"|network(?=.* (?:set to|prefer))",
        ),
        ("@network", r"network (?:status|settings|info\w*)|connection status|(?:cellular|mobile) settings"),
        (
            "@bar",
            r"(?:status|notification|top) bar|(?:up|the|very) top(?! up)|top (?:right|left|of)|upper|corner"
            r"|icons|symbols",
        ),
        (
            "@speed",
            r"speed ?(?:test|check)|speeds?|how fast|(?<!bit )slow|brows(?:e|er|ing)"
            r"|web(?: ?pages?| ?sites?)?",
        ),
        ("@speed", r"online|youtube|google|a (?:page|site)|megabits|mbps"),
        ("@signal", r"mak(?:e|ing) (?:a )?calls?|(?:regular|normal|plain) texts?(?: messages?)?"),
        ("@signal", r"signal(?: strength| bars)?|bars|reception|service|coverage(?! area)"),
        ("@data", r"(?:mobile|cellular|cell) (?:data|internet)(?! connection)"),
        ("@speed", r"(?<!@vpn )(?:data |internet )?connection|internet"),
        ("@data", r"data"),
        ("@phone", _DEVICE),
        ("turning off", r"(?<=try )(?:it )?without(?= (?:the |your )?@(?:vpn|saver|wifi_calling))"),
    )
]


def tokenised(words: str) -> str:
    for pattern, token in _TERMS:
        words = pattern.sub(token, words)
    return " ".join(words.split())


def things_in(part: str) -> list[str]:
    names = dict.fromkeys(re.findall(r"@(\w+)", part))
    return [name for name in names if not name.startswith(("cycle", "restart", "reseat", "phone"))]
