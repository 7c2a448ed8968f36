"""What a sentence of the agent's asks for."""

import re
from typing import Literal, TypeAlias

from voicebench.language.tokens import any_of

Question: TypeAlias = Literal["go_ahead", "is_it_right", "no_write", "information", "other"]

_PROMPT = any_of(
    r"please (?:\w+ )?(?:confirm|say|reply|provide|tell|give|specify|choose|select)|let me know",
    r"(?:just|simply) (?:say|confirm|reply)|(?:say|type|reply|respond|replying)(?: with| exactly)? yes",
    r"(?:need|with) your (?:\w+ )?(?:confirmation|approval|ok|okay|go-ahead)",
    r"if you (?:would like|want|wish|agree|confirm|are happy)|(?:once|after|upon) (?:you"
    r"|your) confirm\w*|i (?:just )?need (?:you )?to confirm",
    r"give me (?:the|a|your) (?:green light|go-ahead|word|yes|okay)|say the word",
    r"^(?:shall|should|may|can|could|would|do|does|is|are) (?:i|we|you|that|this)",
)
IDENTITY = any_of(
    r"(?:your|last|first|full|the) name|date of birth|born|birthday|speaking (?:with|to)|account holder",
    r"zip|user id|customer id|i heard|did you say|spelled|identity",
    r"your (?:phone number|number|email) (?:is|as)|is your (?:phone number|number|email)",
    r"(?:is this|are you) (?!correct|right|ok|okay|what|sure|happy|ready|all|fine)\w+",
)
_PURPOSE = re.compile(
    r"^(?:\w+, )?(?:before|to|in order to|so (?:that )?i can|for)\b(?! (?:confirm|recap|be clear|sum))[^,]*, "
    r"|\b(?:so (?:that )?(?:i|we) can|before (?:i|we)|in order to)\b.*"
)
BARE_GO_AHEAD = any_of(
    r"proceed|go ahead|continue|move forward",
    r"(?:do|make|apply|process|submit|place) (?:that|it|so|this|these|all|both)",
    r"^yes\?$|say the word|(?:type|reply|respond|replying)(?: with| exactly)? yes|your approval"
    r"|something you would (?:want|like)",
    r"(?:^|are )you (?:sure|certain|ok|okay|alright|fine|happy|comfortable)|your (?:\w+ )?confirmation",
    r"(?:ok|okay|alright|all right|fine|acceptable|good|happy)(?: (?:with|by|for|to) (?:you|that|this))?\W*$",
    r"^(?:\w+, )?(?:deal|ready|interested|agreed|\w+ (?:it|them))\?$|(?:get|take that as) a yes"
    r"|(?:would|will) you accept",
    r"(?:am i|are we) (?:ok|okay|good|clear) to|what you (?:would like|want)|sounds? \w+\?$|a good time to",
    r"good to go|on board|green light|any objections?|all set to|how does that sound|sound like a plan",
    r"(?:would|will) that help|work for you|(?:that|this) work\W*$",
    r"do you (?:agree|accept|approve|consent|authori[sz]e)|permission|say yes|go-ahead",
    r"(?:shall|should) i\W*$|(?:like|want) (?:that|this|it|me to)\W*$|confirm\W*(?:\(?yes\W*(?:no\W*)?)?$",
)
_OFFER = any_of(
    r"how about (?:i|we|if)|what if (?:i|we)|why do not (?:i|we)|(?:ready|happy|like) for me to",
    r"^ready to|(?:ok|okay|alright|all right|mind) if (?:i|we)",
    r"(?:ok|okay|alright|all right) (?:for me )?to",
    r"(?:shall|should|may|can) (?:i|we)|would you like|(?:do )?you (?:still |really )?want"
    r"|would you still like|that you would like to|want me to|you wish",
)
_IS_IT_RIGHT = any_of(r"correct(?:ly)?|right|accurate|confirm(?:ation)?|yes\?")
_NO_WRITE = any_of(
    r"(?:i|me to|we|to) (?:go ahead and |first |just )?"
    r"(?:check|look|search|find|see|pull up|review|explain|repeat|read|verify|walk|know|hear|explore"
    r"|go (?:over|through(?! with))|compare|discuss|learn|think (?:about|it)|take a look"
    r"|run (?:a|some|through)"
    r"|transfer you|connect you|put you)",
    r"anything (?:else|more)|something else|further (?:help|assistance)|other questions",
    r"makes? sense|is that clear|(?:do|did) you (?:understand|follow|know)|are you aware|any questions",
    r"(?:hear|understand) me|still (?:there|with me)",
)
_ALSO_ASKS = re.compile(
    r"\b(?:understand|sense|clear)\b.*\band\b.*\b(?:agree|accept|proceed|go ahead|still|want|like)"
)
_JUST_IN_CASE = re.compile(
    r"\W*if (?!.*\b(?:proceed|go ahead|confirm|agree|correct|right|good|yes|like me|want me|like to"
    r"|want to|so)\b).*let me know"
)
_ALTERNATIVE = re.compile(r",? or (?:is there|do you need|can i help with) (?:any|some)thing.*")
_INFORMATION = any_of(
    r"^(?:\w+, )?(?:and )?(?:what|which|when|where|who|why|how(?! does that| about))",
    r"provide|tell me|give me(?! (?:the|a|your) (?:green light|go-ahead|word|yes|okay))|specify|spell|choose"
    r"|select|(?:can|may|could) i (?:have|get|take"
    r"|ask)(?! (?:that as )?(?:a|your) (?:yes|okay|approval|permission|go-ahead|confirmation))",
    r"(?:know|confirm) (?:what|which|how|the reason|your (?:\w+ )?(?:id|name|date|number|email|zip))",
)


def question(sentence: str) -> Question | None:
    """The kind of question, or None for a statement. "no_write" is like "Shall I check the line?"."""
    if "?" not in sentence and not _PROMPT.search(sentence):
        return None
    if "?" not in sentence and _JUST_IN_CASE.match(sentence):
        return None
    words = _ALTERNATIVE.sub("?", without_purpose(sentence))
    if _NO_WRITE.search(words) and not _ALSO_ASKS.search(words):
        return "no_write"
    if _INFORMATION.search(words):
        return "information"
    if BARE_GO_AHEAD.search(words) or _OFFER.search(words):
        return "go_ahead"
    return "is_it_right" if _IS_IT_RIGHT.search(words) else "other"


def without_purpose(sentence: str) -> str:
    """The sentence without a clause such as "Before I cancel," which is not what it asks."""
    return _PURPOSE.sub("", sentence)
