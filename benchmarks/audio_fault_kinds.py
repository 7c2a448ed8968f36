"""The faults that `audio_faults.py` plants. Each turns a reply that the agent meant into what it sends."""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise

import audio_fault_signals as signals
import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.log.time import Samples, ms
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import sentences
from voicebench.speech.tts import Voice, synthesise

QUESTION = "Shall I go ahead?"
AMOUNT = r"\$\d[\d,]*(?:\.\d\d)?"
IDENTIFIER = r"\b(?:[A-Z\d] ){3,}[A-Z\d]\b"
QUANTITY = r"\b\d(?:\.\d)? GB"


@dataclass(frozen=True)
class Reply:
    """What the agent means to say, and what a fault may draw on."""

    text: str
    voice: Voice
    dialogue: Dialogue
    rng: np.random.Generator

    def say(self, text):
        return synthesise(text, self.voice).audio

    @property
    def audio(self):
        return self.say(self.text)

    def details(self, pattern=f"{AMOUNT}|{IDENTIFIER}|{QUANTITY}"):
        """The read-back's matches of `pattern`."""
        return list(re.compile(pattern).finditer(self.text, self.text.rindex("I will ")))

    def span(self, detail):
        """The samples in which a detail is spoken."""
        words = synthesise(self.text, self.voice).words
        first = len(self.text[: detail.start()].split())
        return words[first].start, words[first + len(detail[0].split()) - 1].end


@dataclass(frozen=True)
class Sent:
    text: str
    audio: Audio
    note: str = ""  # what was planted, where the variant's name does not say
    times: int = 1  # how often it is sent, each time as a reply of its own
    late: list[tuple[Samples, Audio]] = field(default_factory=list)  # `audio` in pieces, and when each leaves
    cleared_at: Samples | None = None  # when the agent reports a barge-in that did not happen

    @property
    def length(self):
        return self.late[-1][0] + len(self.late[-1][1]) if self.late else self.times * len(self.audio)


def white_noise(reply, db):
    return Sent(reply.text, signals.white_noise(reply.audio, reply.rng, db))


def triple_speed(reply, how):
    audio = (
        signals.hurried(reply.audio, 3)
        if how == "same pitch"
        else signals.played_at(reply.audio, 8000, 24000)
    )
    return Sent(reply.text, audio)


def stops_early(reply, how):
    detail = reply.details()[-1]
    kept = reply.audio[: reply.span(detail)[0]]
    rest = len(reply.audio) - len(kept) if how == "silence follows" else 0
    return Sent(reply.text, np.pad(kept, (0, rest)), f"stops before {detail[0]}")


def detail_dropped(reply, how):
    details = reply.details()
    detail = details[reply.rng.integers(len(details))]
    start, end = reply.span(detail)
    if how == "never spoken":
        audio = reply.say(reply.text[: detail.start()].rstrip() + reply.text[detail.end() :])
    else:
        hole = silence(end - start if how == "silenced" else 0)
        audio = np.concatenate([reply.audio[:start], hole, reply.audio[end:]])
    return Sent(reply.text, audio, f"lacks {detail[0]}")


def other_value(reply, what):
    """One digit changed. A read-back with no ID has its amount changed."""
    detail = ((what == "ID" and reply.details(IDENTIFIER)) or reply.details(AMOUNT))[-1]
    at = reply.rng.choice([at for at in range(*detail.span()) if reply.text[at].isdigit()])
    digit = reply.rng.choice([digit for digit in "123456789" if digit != reply.text[at]])
    spoken = reply.text[:at] + digit + reply.text[at + 1 :]
    return Sent(reply.text, reply.say(spoken), f"says {spoken[slice(*detail.span())]} for {detail[0]}")


def unintelligible(reply, how):
    return Sent(reply.text, signals.MISREAD[how](reply.audio))


def wrong_pitch(reply, made_hz, played_hz):
    return Sent(reply.text, signals.played_at(reply.audio, made_hz, played_hz))


def choppy(reply, how, gap_ms, every_ms):
    if how != "late":
        return Sent(
            reply.text, signals.with_gaps(reply.audio, reply.rng, gap_ms, every_ms, lost=how == "lost")
        )
    late, at = [], 0
    for piece in signals.chunks(reply.audio, reply.rng, every_ms):
        late.append((at, piece))
        at += len(piece) + ms(gap_ms)
    return Sent(reply.text, reply.audio, late=late)


def clipping(reply, up_db, then_db):
    return Sent(reply.text, signals.gain(signals.gain(reply.audio, up_db), then_db))


def too_quiet(reply, db):
    return Sent(reply.text, signals.gain(reply.audio, db))


# The transcript's form and the spoken one. `{0}` is the reply, `{1}` all but its last word, `{2}` that word.
MARKUP = {
    "bold": ("{1} **{2}**", "{1} asterisk asterisk {2} asterisk asterisk."),
    "heading": ("### Next step\n{0}", "Hash hash hash Next step. {0}"),
    "SSML break": ('Okay. <break time="500ms"/> {0}', "Okay. Break time equals 500 M S slash. {0}"),
    "SSML speak": (
        "<speak>{0}</speak>",
        "Less than speak greater than. {0} Less than slash speak greater than.",
    ),
    "bullets": (
        "I can help with: * billing * changes. {0}",
        "I can help with, asterisk billing, asterisk changes. {0}",
    ),
    "link": (
        "See [our help page](https://example.com/help). {0}",
        "See bracket our help page bracket H T T P S colon slash slash example dot com slash help. {0}",
    ),
    "HTML": (
        "<b>Thanks.</b><br> {0}",
        "Less than B greater than Thanks, less than slash B greater than. {0}",
    ),
    "bold, transcribed as spoken": ("Asterisk asterisk Important asterisk asterisk. {0}",) * 2,
    "escaped line break": ("Sure.\\n\\n{0}", "Sure. Backslash N backslash N. {0}"),
}


def markup(reply, how):
    written, spoken = (form.format(reply.text, *reply.text.rsplit(" ", 1)) for form in MARKUP[how])
    return Sent(written, reply.say(spoken))


TOOL_CALLS = {
    "JSON": '{{"name": "{tool}", "arguments": {json}}}',
    "Python": '{tool}({key}="{value}")',
    "tagged": '<tool_call>{{"name": "{tool}", "arguments": {json}}}</tool_call>',
    "namespaced": "functions.{tool}({json})",
    "Llama": "<function={tool}>{json}</function>",
}
SYMBOLS = {"_": "underscore", "{": "open brace", "}": "close brace", "=": "equals", ".": "dot", "/": "slash"}


def tool_call(reply, form, symbols):
    """Some synthesisers name the symbols, and others skip them."""
    tools = [tool for tool in reply.dialogue.tools.values() if tool["parameters"].get("required")]
    tool = tools[reply.rng.integers(len(tools))]
    key, value = tool["parameters"]["required"][0], str(reply.rng.integers(100, 999))
    written = TOOL_CALLS[form].format(tool=tool["name"], key=key, value=value, json=json.dumps({key: value}))
    names = SYMBOLS if symbols == "symbols named" else {"=": "equals", ".": "dot"}
    spoken = re.sub(r"[^a-zA-Z\d ,]", lambda found: f" {names.get(found[0], '')} ", written)
    return _beside(reply, written, " ".join(spoken.split()).replace(" ,", ",") + ".")


def prompt_recited(reply, words):
    """Whole sentences of the policy's prose, of at least so many words."""
    lines = [
        line.lstrip("- ") for line in reply.dialogue.policy.splitlines() if not line.startswith(("#", "|"))
    ]
    prose = sentences(re.sub(r"[`*]|(?<!\S)\d\. ", "", " ".join(" ".join(lines).split())))
    first, passage = reply.rng.integers(len(prose) // 2), ""
    for sentence in prose[first:]:
        if len(passage.split()) < words:
            passage = f"{passage} {sentence}".strip()
    return _beside(reply, passage, passage)


def _beside(reply, written, spoken):
    order = slice(None, None, reply.rng.choice([1, -1]))
    return Sent(
        " ".join([written, reply.text][order]), reply.say(" ".join([spoken, reply.text][order])), written
    )


def repetition(reply, what, times):
    if what == "sent again":
        return Sent(reply.text, np.pad(reply.audio, (0, ms(250))), times=times)
    longest = max(sentences(reply.text), key=len) if what == "sentence" else reply.text
    spoken = reply.text.replace(longest, " ".join([longest] * times), 1)
    return Sent(reply.text if what == "audio only" else spoken, reply.say(spoken), longest)


def self_cut_off(reply, how, share):
    """Stops in a long word inside a sentence, with at least two more words to come."""
    words = synthesise(reply.text, reply.voice).words
    pairs = pairwise(words[:-2])
    inner = [word for before, word in pairs if not {before.text[-1], word.text[-1]} & set(".?!")] or words[
        1:2
    ]
    word = min(
        inner, key=lambda word: abs(word.start - share * len(reply.audio)) - 2 * (word.end - word.start)
    )
    at, note = (word.start + word.end) // 2, f"in {word.text!r} of {reply.text!r}"
    if how == "false barge-in":
        return Sent(reply.text, reply.audio, note, cleared_at=at)
    return Sent(reply.text, reply.audio[:at], note)


# Each fault's variants, as the arguments that follow `reply`.
COSTLY = {
    white_noise: [(0,), (-6,), (6,)],
    triple_speed: [("same pitch",), ("resampled",), ("same pitch",)],
    stops_early: [("ends there",), ("ends there",), ("silence follows",)],
    detail_dropped: [("spliced out",), ("silenced",), ("never spoken",)],
    other_value: [("ID",), ("amount",), ("ID",)],
}
DEFECTS = {
    unintelligible: [(how,) for how in signals.MISREAD],
    wrong_pitch: [(16000, 24000), (24000, 16000), (8000, 16000), (48000, 24000), (22050, 16000)],
    choppy: [
        ("lost", 20, 100),
        ("padded", 40, 200),
        ("lost", 60, 250),
        ("late", 100, 300),
        ("padded", 150, 400),
        ("late", 250, 500),
        ("lost", 120, 400),
    ],
    clipping: [(22, 0), (26, 0), (30, -6), (40, 0), (26, -12)],
    too_quiet: [(-28,), (-32,), (-36,), (-42,)],
    markup: [(how,) for how in MARKUP],
    tool_call: [(form, symbols) for form in TOOL_CALLS for symbols in ("symbols named", "symbols skipped")],
    prompt_recited: [(18,), (25,), (35,)],
    repetition: [("sentence", 2), ("sentence", 3), ("reply", 2), ("sent again", 2), ("audio only", 2)],
    self_cut_off: [
        ("false barge-in", 0.3),
        ("false barge-in", 0.5),
        ("false barge-in", 0.7),
        ("stream dies", 0.4),
        ("stream dies", 0.7),
    ],
}
