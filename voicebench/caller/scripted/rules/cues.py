"""What agents say in any line of business. Each pattern is searched for in a clause's plain words."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_PERSON = (
    r"(?:human|specialist|colleague|representative|supervisor|some(?:one|body)|person|team\w*|support|agent"
    r"|tech\w*|expert|department|folks)"
)
_FINE = r"(?:okay|alright|fine|good|cool|fair)"

# Where the call stands
INVITATION = _any(
    r"(?:how|what) (?:can|may|could) (?:i|we) (?:\w+ )?(?:help|assist|do for|be of)",
    r"what (?:seems to be|is) (?:the (?:problem|issue|trouble|matter)|going on|wrong|happening)",
    r"what (?:are you calling|brings you|do you need|you need help|(?:issue|problem|trouble))",
    r"(?:describe|explain|more about|details about) (?:\w+ ){0,2}(?:problem|issue|trouble|request)",
    r"how (?:i|we) (?:can|may) (?:help|assist)",
    r"reason for (?:your|the) call|(?:like|need) help with|like to make any changes",
)
ANYTHING_ELSE = _any(
    r"(?:anything|something|what) (?:else|more|further)",
    r"(?:any|need|have|for) (?:other|further|more|additional) (?:\w+ )?"
    r"(?:questions?|assistance|help|requests?|concerns?|issues?)",
    r"(?:(?:will|would|is) |^)that (?:be )?(?:all|everything)(?! correct| right| okay)",
    r"assist you further|feel free to",
)
FAREWELL = _any(
    r"good ?bye|bye|take (?:care(?! of)|it easy)|safe travels|enjoy (?:the rest|your)",
    r"have an? (?:\w+ ){0,4}(?:day|evening|night|trip|flight|one)",
    r"you are (?:very |most )?welcome|glad (?:i could|to hear|that|it|we)",
)
HOLD = _any(
    r"(?:one|a|two|some) (?:quick )?(?:moment|mo|second|sec|minute|tick)s?|please hold|please wait|bear with",
    r"(?:hang|hold|sit) (?:on|tight)|stand by|stay with me|let us see$|let me (?!know)\w+|while i",
    r"i will (?:\w+ ){1,8}now",
    r"(?:i am|^(?:okay|alright)|^) ?(?:now |just )?(?:checking|looking|pulling|processing|working on)",
    r"i will (?:now|check|look|pull|take a look|get that|do that|go ahead)",
)
PLEASANTRY = re.compile(
    r"(?:(?:okay|alright|sure|great|perfect|cool|awesome|lovely|yep|yeah|got it|right|certainly|of course"
    r"|absolutely|understood|i see|no problem|hello|hi|mm hmm|mhm|uh huh) ?)+(?: \w+)?$"
    r"|(?:\w+ )?(?:thanks|thank you)(?: \w+){0,6}$"
    r"|i (?:am sorry|understand|apologi[sz]e|can (?:\w+ )?help|would be (?:happy|glad))(?: \w+){0,8}$"
    r"|.{0,25}(?:found|located|verified|pulled up) (?:you|your account|your identity|your profile)$"
)
STILL_THERE = _any(
    r"(?:are you|you still)(?: still)? (?:there|with me|on the line)|can you (?:still )?hear me|^hello$"
)
TRANSFER_NOTICE = _any(
    r"being (?:transferred|connected|put through)|(?:transferring|putting) (?:you|your call)",
    r"transferring(?: now)?$",
    r"(?:will|going to|let me|have) (?:now |go ahead and )?(?:transfer(?:red)?|put) (?:you"
    r"|your call)(?! down| on)",
    r"(?:connecting|passing|handing|(?:i|will|going to|let me) (?:now )?(?:connect|hand|pass))"
    rf" you (?:\w+ ){{0,5}}{_PERSON}",
    r"(?:\w+ing|(?:will|going to|let me|(?:have|need|got) to) (?:\w+ ){0,2}\w+) (?:you|this|this one)"
    rf" (?:over|through|off|across|along|on|up) to (?:\w+ ){{0,4}}{_PERSON}",
    rf"(?:will|going to|let me) (?:bring|loop|get) (?:\w+ ){{0,3}}{_PERSON} (?:in|on the line|on the call)",
    r"have been transferred to",
)
TRANSFER_OFFER = _any(
    r"transfer (?:you|your call)|be transferred|put you through|escalate",
    rf"(?:connect you|speak|talk) (?:with|to) (?:\w+ ){{0,3}}{_PERSON}",
)
CONDITIONAL = _any(r"if|unless|otherwise|in case")

# How a request has fared
DONE = _any(
    r"(?:has|have) (?:now |all |both |already )?been (?:\w+ly )?(?!found|located|verified|unable)\w+",
    r"i (?:have |just )(?:now |just |also )?(?!found|located|verified|checked|looked|reviewed|pulled"
    r"|retrieved|need)"
    r"(?:\w+ed|sent|made|put|set|done)",
    r"successfully|all set|done|(?:is|are) (?:now|already|complete|confirmed|booked|cancell?ed)",
    r"went through|gone through|taken care of|should (?:now )?(?:be (?:working|back|fixed)|work)",
)
DENIED = _any(
    r"(?:can|could|will) not|unable"
    r"|not (?:be )?(?:able|possible|allowed|permitted|eligible|available|qualify)",
    r"(?:does|do) not (?:allow|permit|meet|offer|cover)|ineligible|non ?refundable|unfortunately|i am afraid",
    r"against (?:our |the )?policy|no longer (?:possible|be)|did not (?:go through|work)|failed|can only",
)
NOT_FOUND = _any(
    r"(?:not|unable to|trouble) (?:\w+ ){0,3}(?:find|finding|locate|locating|match|verify)",
    r"no (?:\w+ )?(?:account|match|record|customer|user)|not (?:be )?found|nothing (?:is )?(?:com|show)\w+",
)
NOT_HEARD = _any(
    r"(?:not|trouble) (?:quite )?(?:catch|hear|hearing|get (?:that|it|all)|understand|follow"
    r"|make (?:that )?out)",
    r"(?:say|said|read|give me|run (?:that|those)) (?:\w+ ){0,4}(?:again|(?:one|once) more)|repeat"
    r"|(?:get|have|hear) (?:that|those|it) again|once more|one more time|come again|pardon|missed that",
    r"spell|spelling|(?:breaking|broke) up|you cut out|lost you|what was that|(?:what was the |^)result",
    r"more slowly",
)
HOW_IT_WENT = _any(
    r"were you able to|did you manage|have you done|(?:are you|you are) (?:done|finished)"
    r"|how did (?:that|it) go",
    r"what happened|take your time",
)
SPELL = _any(r"spell|spelling|letter by letter|(?:letter|digit|character) at a time|digit by digit|slowly")

# Kinds of question
OPEN_QUESTION = _any(
    r"what(?! do you (?:say|think)$)|which|who|where(?:abouts)?|why(?! do not i)",
    r"how(?! does that sound| about i)",
    r"when (?:were|did|do|would|you would)",
)
GO_AHEAD = _any(
    r"(?:(?:like|want|wish|ready|okay|happy|me|us|yes) to|(?:shall|should|can|may|if) (?:i|we)) (?:proceed"
    r"|go ahead)"
    r"(?! (?:and|with) (?:check|look|search|troubleshoot))|^(?:proceed|go ahead)$",
    r"do you (?:confirm|agree|approve|authori[sz]e|consent)|ready for me to|(?:shall|should) i$",
    r"(?:say|reply|respond|answer|type|confirm)(?: with)?(?: a)? yes|yes (?:or )?no",
    r"(?:do|can|could) you (?:please )?(?:confirm|agree|approve|authori[sz]e|accept|consent)$",
    r"confirm(?: (?:if|that|whether))? you (?:would like|want|wish|are happy)|please confirm$"
    r"|you (?:are )?(?:approve|authori[sz]e|agree|consent)",
    r"your (?:explicit )?(?:confirmation|approval|permission|consent|go ahead)(?! code| number)",
    r"confirm (?:this|that|these|the above|the details)(?: details| changes?| action)?$",
)
ACCEPTABLE = _any(
    r"(?:is|be|are) (?:that|this|it|you|everything) (?:all )?(?:okay|alright|fine|good|acceptable|happy"
    r"|sure)",
    r"(?:that|this|it) be (?:okay|alright|fine)|(?:sounds?|^looks?) (?:good|okay|alright|right|fine)"
    r"|work for you|^okay$",
    r"(?:does|will|would) (?:that|this) work$",
    r"(?:like|want) (?:that|this|it)$|good to go|(?:we|all) good$|^deal$"
    r"|if (?:that|this) (?:works|is okay|is fine)$",
    rf"{_FINE} (?:with|by) (?:you|that)|(?:that|if that is|you) {_FINE}$|(?:cool|deal|fair enough)$",
    r"happy with (?:that|this)$|still want (?:them|those)$",
    r"(?:get|have|is that|give me) (?:a|your) (?:yes|okay)$",
    r"^(?:okay to )?(?:(?:apply|process|submit) (?:it|that)|make the (?:change|switch|swap))$",
    r"that work$|how does that sound|what do you (?:say|think)$",
)
CORRECT = _any(
    r"(?:is|are|was|look|looks) (?:\w+ ){0,4}(?:correct|right(?! now| away)|accurate)"
    r"|(?:correct|right|yeah)$",
    r"(?:get|got|have|hear) (?:that|it|this) (?:right|correct\w*)|did you say|was that|is (?:that|this) you",
    r"^confirm$|am i (?:speaking|talking)|did i \w+ (?:it|that)$|that (?:it|you)$",
)
CONFIRM = re.compile(r"^(?:(?:please|can you|could you|just|to|kindly) )*confirm\b(?! (?:once|when|after))")
AGENT_OFFERS = _any(
    r"(?:like|want) (?:for )?(?:me|us) to|(?:shall|should|may|can) i|okay for me|^ready to",
    rf"(?:{_FINE}|mind) if i|(?:how about|why do not) i",
)
OFFER = _any(
    r"would you (?:\w+ )?(?:like|prefer|want|be interested)|(?:do|if) you (?:\w+ )?(?:want|wish|like|need)"
)
HARMLESS = _any(
    r"look|check|search|find|explain|review|hear|know|see|try|help|assist|walk|guide|troubleshoot\w*|ask"
    r"|have",
    r"get|continue|proceed|start|begin|go (?:over|through)|list|read",
)
POINTS_BACK = _any(
    r"do (?:that|so|it)|(?:like|want) (?:that|this|me to)$|is that (?:okay|alright)|go ahead|proceed$"
)
AWAITS_A_YES = _any(
    r"(?:good|set) to proceed|say the word|type yes|with your (?:approval|permission|okay)",
    r"something you would (?:want|like)$",
)
CARRIES_OUT = _any(
    r"(?:apply|process|submit|finali[sz]e|complete|confirm|accept|lock|put|set|make|update|arrange|do) "
    r"(?:it|that|this|them|those|these|the (?:changes?|switch|swap))"
)
ANY_OPTION = _any(r"(?:any|one|either) of (?:these|those|them|the (?:above|options))")
IS_THAT = re.compile(r"^(?:(?:and|so|sorry) )?(?:is|was) (?:that|this|it)\b")
WANTS_TO_KNOW = _any(r"what|which|how|provide|give me|tell me|(?:i|we) (?:\w+ )?need|may i|confirm|verify")
COULD_DO = _any(r"(?:i|we|you) (?:can|could)(?! not)|options?")
REASON = _any(r"why|reason")
ECHO = _any(
    r"i (?:heard|got)|did you say|am i (?:speaking|talking)|(?:have|got) (?:that|it|your \w+(?: \w+)?) as"
)
YES_OR_NO = re.compile(r"(?!.*\b(?:please|provide|tell me)\b)(?!(?:can|could|would) you)")
READY = _any(
    r"ready(?: to|$)|are you ready|you are ready|(?:okay|alright) (?:if|to)|shall we|can we"
    r"|do you have a (?:moment|minute)"
)
WISH = _any(r"like|want|prefer|wish|choose|select|looking")

# How things stand
BACKGROUND = _any(
    r"used|usage|limit|allowance|current|currently|up to|maximum|at most|includes?|allowed|entitled",
    r"available|remaining|on file|your (?:\w+ ){0,3}plan",
)
LEFT_ALONE = _any(
    r"(?:stays?|remains?) (?:the same|as|unchanged)|(?:is|are) (?:unchanged|unaffected|untouched)",
    r"(?:is|are|will) not (?:be )?(?:touched|affected|chang(?:e|ed|ing))",
)
LOOKS_AHEAD = _any(r"will|going to|(?:shall|should|may|can) i|(?:like|want) (?:me )?to|new")
