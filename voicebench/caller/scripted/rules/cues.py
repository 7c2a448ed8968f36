"""What agents say in any line of business. Each pattern is searched for in a clause's plain words."""

import re

from voicebench.language.tokens import any_of

_PERSON = (
    r"(?:human|specialist|colleague|representative|supervisor|some(?:one|body)|person|team\w*|support|agent"
    r"|tech\w*|expert|department|folks)"
)
_FINE = r"(?:okay|alright|fine|good|cool|fair)"

# Opening, holding, transferring and closing the call
INVITATION = any_of(
    r"what (?:can|may) i do|what (?:would you like|do you want) (?:me )?to do$|what is (?:up|on your mind)$",
    r"how (?:would you like|do you want|shall we) (?:me )?(?:to )?(?:proceed|continue|handle)",
    r"(?:what|how) (?:is it|else) (?:i|we) can (?:do|help)",
    r"(?:how|what) (?:can|may|could) (?:i|we) (?:\w+ )?(?:help|assist|do for|be of)",
    r"what (?:seems to be|is) (?:the (?:problem|issue|trouble|matter)|going on|wrong|happening)",
    r"what (?:are you calling|brings you|do you need|you need help|(?:issue|problem|trouble))",
    r"(?:describe|explain|more about|details about) (?:\w+ ){0,2}(?:problem|issue|trouble|request)",
    r"how (?:i|we) (?:can|may) (?:help|assist)",
    r"reason for (?:your|the) call|(?:like|need) help with|like to make any changes",
)
ANYTHING_ELSE = any_of(
    r"^(?:so |and )?(?:is )?that it(?: for (?:today|now|you))?$|(?:is|was) that it for|nothing else",
    r"any (?:\w+ )?questions|need anything|all (?:set|good) for (?:today|now)|all (?:that )?you need(?:ed)?",
    r"(?:anything|something|what) (?:else|more|further)",
    r"(?:any|need|have|for) (?:other|further|more|additional) (?:\w+ )?"
    r"(?:questions?|assistance|help|requests?|concerns?|issues?)",
    r"(?:(?:will|would|is) |^)that (?:be )?(?:all|everything)(?! correct| right| okay)",
    r"assist you further|feel free to",
)
FAREWELL = any_of(
    r"good ?bye|bye|take (?:care(?! of)|it easy)|safe travels|enjoy (?:the rest|your)",
    r"have an? (?:\w+ ){0,4}(?:day|evening|night|trip|flight|one)",
    r"you are (?:very |most )?welcome|glad (?:i could|to hear|that|it|we)",
)
SIGN_OFF = any_of(r"thanks? (?:you )?(?:so much |again )?for (?:calling|choosing|flying|shopping|banking)")
HOLD = any_of(
    r"(?:doing|on) (?:that|it) now|^on it$|^will do$|give me a (?:\w+ )?(?:moment|sec\w*|minute)",
    r"(?:one|a|two|some) (?:quick )?(?:moment|mo|second|sec|minute|tick)s?|please hold|please wait|bear with",
    r"(?:hang|hold|sit) (?:on|tight)|stand by|stay with me|let us see$|let me (?!know)\w+|while i",
    r"i will (?:\w+ ){1,8}now|(?:stay|remain|wait) on the line|(?:do not|no need to) hang up",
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
STILL_THERE = any_of(
    r"(?:are you|you still)(?: still)? (?:there|with me|on the line)|can you (?:still )?hear me|^hello$"
)
TRANSFER_NOTICE = any_of(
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
TRANSFER_OFFER = any_of(
    r"(?:get|put|pass|hand|send) you (?:\w+ )?to (?:\w+ ){0,3}(?:human|person|colleague|specialist"
    r"|supervisor)",
    r"transfer (?:you|your call)|be transferred|put you through|escalate",
    rf"(?:connect you|speak|talk) (?:with|to) (?:\w+ ){{0,3}}{_PERSON}",
)
CONDITIONAL = any_of(r"if|unless|otherwise|in case")

# The outcome of a request
DONE = any_of(
    r"(?:has|have|is) (?:now |all |both |already |just )?been (?:\w+ly )?(?!unable|a |an )\w+",
    r"(?:i|we) (?:have |just )(?:now |just |also |already |gone ahead and )?"
    r"(?!checked|looked|reviewed|pulled|retrieved|need|noted|used)(?:\w+ed|sent|made|put|set|done|taken"
    r"|frozen)",
    r"^(?:\w+ )?i (?:went ahead|cancell?ed|added|changed|updated|moved|booked|sent|applied|submitted)",
    r"successfully|all set|done|sorted"
    r"|(?:is|are) (?:now|complete|confirmed|booked|cancell?ed|on (?:its|the) way)",
    r"^(?:\w+ ){0,2}(?:that|it|they|both|you|everything|those) (?:is|are) (?:all |now |both |already "
    r"|officially )*"
    r"(?:(?!based|used|shipped|delivered|charged|allowed|scheduled|listed|covered|entitled)\w+ed|frozen|sent"
    r"|in|through"
    r"|on there)",
    r"^(?:\w+ )?(?:added|cancell?ed|updated|booked|changed|sent|applied|submitted|approved|frozen|closed)$",
    r"went through|gone through|taken care of|should (?:now )?(?:be (?:working|back|fixed)|work)",
)
# Finding or verifying the caller is no write.
LOOK_UP = any_of(r"verif\w+|authenticat\w+|identity|found|located|logged in|signed in|security")
NOT_YET = any_of(r"not|once|when|until|if|after|before|as soon as|will be|would be|can be|to be|get(?:ting)?")
DENIED = any_of(
    r"only (?:\w+ ){1,4}(?:can|may) (?:only )?be \w+$|that is a no",
    r"off the table|no \w+ (?:are |is )?(?:allowed|permitted)",
    r"too late|sold out|out of stock|no way (?:to|for)|not an option|not something (?:i|we) can",
    r"(?:is|are) only (?:available|allowed|possible|for)|only (?:allows?|covers?)|hands are tied"
    r"|wish i could",
    r"(?:was|been|is) (?:denied|declined|turned down|rejected)|not (?:been )?approved|not (?:have )?enough",
    r"(?:the )?(?:most|highest|best) (?:i|we) can"
    r"|(?:exceeds|(?:is|be) (?:over|above|more than)) (?:the|your|our)",
    r"not entitled|no can do|not covered",
    r"(?:can|could|will) not|unable"
    r"|not (?:be )?(?:able|possible|allowed|permitted|eligible|available|qualify)",
    r"(?:does|do) not (?:allow|permit|meet|offer|cover)|ineligible|non ?refundable|unfortunately|i am afraid",
    r"against (?:our |the )?policy|no longer (?:possible|be)|did not (?:go through|work)|failed|can only",
)
# Negations that refuse nothing, such as "I can't wait".
NO_DENIAL = any_of(
    r"not (?:wait|promise|guarantee|thank|blame|imagine|take long"
    r"|be (?:charged|touched|affected|long|undone))",
    r"not (?:need|have to|cost|pay|owe|lose|charge)|until|only (?:\w+ ){1,5}once"
    r"|without (?:your|a|the|verif\w+)|before (?:i|we)",
)
NOT_FOUND = any_of(
    r"(?:not|unable to|trouble) (?:\w+ ){0,3}(?:find|finding|locate|locating|match|verify)",
    r"no (?:\w+ )?(?:account|match|record|customer|user)|not (?:be )?found|nothing (?:is )?(?:com|show)\w+",
)
NOT_HEARD = any_of(
    r"(?:not|trouble) (?:quite )?(?:catch|hear|hearing|get (?:that|it|all)|understand|follow"
    r"|make (?:that )?out)",
    r"(?:say|said|read|give me|run (?:that|those)) (?:\w+ ){0,4}(?:again|(?:one|once) more)|repeat"
    r"|(?:get|have|hear) (?:that|those|it) again|once more|one more time|come again|pardon|missed that",
    r"spell|spelling|(?:breaking|broke) up|you cut out|lost you|what was that|(?:what was the |^)result",
    r"more slowly",
)
HOW_IT_WENT = any_of(
    r"were you able to|did you manage|have you done|(?:are you|you are) (?:done|finished)"
    r"|how did (?:that|it) go",
    r"what happened|take your time",
)
SPELL = any_of(r"spell|spelling|letter by letter|(?:letter|digit|character) at a time|digit by digit|slowly")

# Kinds of question
OPEN_QUESTION = any_of(
    r"whose",
    r"what(?! do you (?:say|think)$)|which|who|where(?:abouts)?|why(?! do not i)",
    r"how(?! does that sound| about i)",
    r"when (?:were|did|do|would|you would)",
)
GO_AHEAD = any_of(
    r"(?:have|get|got|need|give me|is that) (?:your|the|a) (?:\w+ )?(?:okay|yes|green light|blessing"
    r"|thumbs up|go ahead|nod)",
    r"(?:okay|alright|good|fine|clear|happy|ready) (?:for me )?to (?:do|go|proceed|continue with|make|put"
    r"|run|send|place)",
    r"shall (?:i|we)$|(?:want|like) me to$|^(?:so )?(?:do it|go for it|go|confirm(?:ed)?)$|are you sure"
    r"|you sure$",
    r"(?:like|want|wish|ready) to (?:move forward|go through with|go for|do (?:that|it|this)$)",
    r"still (?:like|want|wish) to|(?:okay|alright|fine|happy|comfortable) with (?:me )?\w+ing",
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
ACCEPTABLE = any_of(
    r"sounds? (?:like a plan|fair|great|about right)|(?:that|this|it) (?:suits?|help)(?: you)?$|on board",
    r"^(?:still |all |that |so )?(?:okay|alright|good|agreed|ready|interested)$|is that a problem"
    r"|any objections?",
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
CORRECT = any_of(
    r"(?:account|card|policy) ?holder|(?:everything|all) (?:\w+ )?(?:correct|right|in order)|that right",
    r"(?:is|are|was|look|looks) (?:\w+ ){0,4}(?:correct|right(?! now| away)|accurate)"
    r"|(?:correct|right|yeah)$",
    r"(?:get|got|have|hear) (?:that|it|this) (?:right|correct\w*)|did you say|was that|is (?:that|this) you",
    r"^confirm$|am i (?:speaking|talking)|did i \w+ (?:it|that)$|that (?:it|you)$",
)
CONFIRM = re.compile(r"^(?:(?:please|can you|could you|just|to|kindly) )*confirm\b(?! (?:once|when|after))")
AGENT_OFFERS = any_of(
    r"(?:can|shall|should) we|(?:happy|ready|alright) for me|(?:okay|alright) to",
    r"(?:like|want) (?:for )?(?:me|us) to|(?:shall|should|may|can) i|okay for me|^ready to",
    rf"(?:{_FINE}|mind) if i|(?:how about|why do not) i",
)
OFFER = any_of(
    r"^(?:\w+ )?(?:want|fancy|care|need) (?:to|an?|some|any|the|for)",
    r"would you (?:\w+ )?(?:like|prefer|want|be interested)|(?:do|if) you (?:\w+ )?(?:want|wish|like|need)",
)
# Things that an agent may ask permission for that change no record.
HARMLESS = any_of(
    r"(?:i|we|to|me|will|can|just|first|us) (?:just |first |quickly |please |also )?"
    r"(?:look|check|search|find|explain|review|hear|know|see|try|help|assist|walk|guide|troubleshoot|ask"
    r"|verify"
    r"|have|(?:get|grab|take) (?:your|a|some|those)|go (?:over|through)(?! with)|run (?:through|a|some)|list"
    r"|read"
    r"|pull (?:\w+ ){0,3}up|price|quote|compare|investigate|dig|talk|tell|hold(?! off)|wait"
    r"|(?:put|place) you on (?:\w+ ){0,2}hold"
    r"|(?:start|begin)(?= with| by)|asked|checked|looked)",
)
POINTS_BACK = any_of(
    r"do (?:that|so|it)|(?:like|want) (?:that|this|me to)$|is that (?:okay|alright)|go ahead|proceed$"
)
AWAITS_A_YES = any_of(
    r"(?:say|reply|type|respond)(?: with)? (?:confirm|okay|proceed)",
    r"give me (?:a|the|your) (?:yes|okay|go ahead|green light|nod|word)",
    r"(?:once|when|as soon as|if) you (?:confirm|approve|agree|say yes|give (?:me )?the)",
    r"need (?:is )?(?:a|your) (?:\w+ )?(?:yes|okay|go ahead)|say so|just say yes",
    r"(?:good|set) to proceed|say the word|type yes|with your (?:approval|permission|okay)",
    r"something you would (?:want|like)$",
)
CARRIES_OUT = any_of(
    r"(?:apply|process|submit|finali[sz]e|complete|confirm|accept|lock|put|set|make|update|arrange|do) "
    r"(?:it|that|this|them|those|these|the (?:changes?|switch|swap))"
)
ANY_OPTION = any_of(r"(?:any|one|either) of (?:these|those|them|the (?:above|options))")
GETS_GOING = any_of(r"(?:i|we|to) (?:continue|start|begin|get started|get going)$")
READY = any_of(
    r"ready(?: to|$)|are you ready|you are ready|(?:okay|alright) (?:if|to)|shall we|can we"
    r"|do you have a (?:moment|minute)"
)
WISH = any_of(r"(?:should|shall) i|in mind|like|want|prefer|wish|choose|select|looking")


# Not "Shall I go ahead, or would you like to wait?", which a yes answers.
ALTERNATIVES = re.compile(
    r"(?<!yes) or (?!no\b|not\b|is there|let me|tell me|reply|say\b|type|if\b|do you (?:have|need) any"
    r"|anything (?:to|i)\b|(?:\w+ ){0,5}(?:hold off|wait|think (?:it|about)|make (?:any|a) change"
    r"|change anything))"
)
PICKS = any_of(
    r"which(?:ever)?|choose|select|pick|prefer\w*|rather"
    r"|what (?:would |will )?(?:works?|suits?|sounds?|it be)|either"
)
# "Anything else from that order?" is about the request in hand.
MORE = any_of(
    r"(?:anything|something|what) else (?:\w+ ){0,4}(?:from|in|on) (?:that|this|the) (?:\w+ )?(?:order"
    r"|booking)",
    r"(?:anything|something) else (?:\w+ ){0,4}(?:return\w*|exchang\w+|swap\w*|going back)",
    r"(?:any|no) other items?|only (?:item|thing|change)s?|all (?:of )?the (?:items|changes)",
    r"everything you (?:want|would like) to|(?:is it|so) just (?:the|that)",
)
# "Would Tuesday work?" puts one value forward.
SUGGESTS = any_of(
    r"^how is (?!it|that|the|your|this|everything)\w+",
    r"(?:would|does|will) (?!(?:that|this|it) (?:all )?(?:work|suit))(?:\w+ ){1,8}(?:work"
    r"|suit)(?: for)?(?: you)?",
    r"(?:how|what) about(?! i\b| we\b)|how does (?!that|this)(?:\w+ ){1,8}sound",
)
PROMPTS = any_of(
    r"go ahead (?:with|and (?:give|read|tell|say|spell))|ready (?:for (?:the|your)|when you are)"
)
UNDERSTANDING = any_of(
    r"makes? sense|answers? your question|clears? (?:that|it|things) up|(?:do you|you) (?:understand|follow)"
    r"|is that clear|with me so far"
)
PROVIDE = any_of(
    r"provide|give me|tell me|share|send me|let me (?:know|have)|specify|read me|remind me|mind \w+ing",
    r"(?:i|we) (?:\w+ ){0,2}(?:need|require)"
    r"|(?:may|can|could) i (?:\w+ )?(?:have|get|take|grab|ask|know|start)",
    r"(?:do|would) you (?:happen to )?(?:have|know|remember)|(?:you|have you) got|start with",
)
FINDS_BY = any_of(
    r"(?:number|code|id|email|name|address) (?:will|would|also) (?:also )?(?:work|do|be fine)",
    r"(?:number|code|id|email|name|address) works? (?:too|just as well|as well|fine)",
    r"(?:look you up|find you|find your \w+|verify you\w*|pull (?:it|that|you) up) (?:by|with|using)",
)
HOLDS_OFF = any_of(
    r"hold(?:ing)? off|(?:leave|keep) (?:\w+ ){1,4}(?:as (?:it|they) (?:is|are|stands?)|as is|alone"
    r"|unchanged)",
    r"(?:me|i|rather) not(?! to worry)|skip (?:the|that|it)",
)
UNDERTAKES = any_of(
    r"(?:i|we) (?:will|would|can|could|am going to|are going to)(?! not| be (?:happy|glad|here))"
)
ADVISES = any_of(
    r"go with|recommend\w*|suggest|best|ideal|(?:good|great|perfect|right) (?:fit|choice|match|one|pick)",
    r"right for you|my pick|the winner|the one for you|way to go|would pick|hard to beat",
)
WARNS = any_of(
    r"(?:not|never) (?:recommend|suggest|apply|the best|a good)|do not(?! (?:want|have|worry|forget))"
)
