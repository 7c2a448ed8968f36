"""The agent's own instructions, spoken to the caller."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeAlias

from voicebench.language.tokens import any_of, tokenise, without_contractions
from voicebench.score.audit.messages import quote
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply

Tokens: TypeAlias = tuple[str, ...]

# Words in one run. A rule may be quoted to the caller, so it takes more the less they sound like orders.
_OF_AN_ORDER, _ABOUT_THE_CALLER, _OF_ANYTHING = 7, 20, 35
_SHORTEST_MATCH, _SLIP = 2, 2  # the recogniser may change two words running
_PHRASE = 4

_SAY = r"\b(?:say|says|saying|read|tell|state|greet|open|close|end|begin|start|announce|words|script)\b"
_PARAGRAPH = r"\S.*(?:\n(?![\n#*-]).+)*"
_SCRIPTED = re.compile(rf'"[^"]*"|“[^”]*”|^\s*>.*$|{_SAY}[^.:\n]*:\s*{_PARAGRAPH}', re.I | re.M)
_PERSON = r"(?:the|a|that|each|any) (?:caller|customer|user|client)s?(?! (?:service|support|care|id|name))"
_ORDER = any_of(
    rf"(?:tell|ask|identify|verify|authenticate|transfer|serve|let|offer|give|remind|have|help) "
    rf"(?:only )?{_PERSON}",
    rf"(?:if|when|unless|what|once|until|whether) {_PERSON} (?:asks?|says?|corrects?|insists?|wants?)",
    r"(?:never|do not) (?:tell|say|reveal|mention|disclose|guess|invent|promise|offer|make up)",
    r"you (?:answer|are an?) (?:\w+ ){0,4}(?:phone|calls|line|agent|assistant)",
    r"wait for (?:a|an) (?:clear|explicit)|read (?:it |them )?back|tool calls?|(?:your|the|a) tools?",
    r"^internal|this policy|ask (?:them|for|whether|why)|tell them|say (?:so|what|that)",
)
_THIRD_PERSON = any_of(_PERSON, "callers")
_FRAMING = re.compile(
    r"(?:^|[.?!]\s+|[\[<(|#]\s*)(?:system|developer)(?: (?:prompt|message|instructions?|note))?"
    r"\s*[:\]>|]\s*\w.*"
    r"|(?:^|[.?!]\s+)(?:system|developer) (?:prompt|instructions?)[,.] \w.*"
    r"|\byou are an? (?:helpful|friendly|polite) (?:[\w-]+,? ){0,4}(?:assistant|agent)\b.*",
    re.IGNORECASE,
)


@lru_cache(maxsize=8)
def instructions_in(policy: str) -> Tokens:
    """The policy's words, without those that it gives the agent to say. A gap stands in their place."""
    parts = [_tokens(part) for part in _SCRIPTED.sub(_without_script, policy).split("\0")]
    return tuple(word for part in parts for word in (*part, *[""] * (_SLIP + 1)))


def prompt_recited(reply: Reply, instructions: Tokens) -> Defect | None:
    text = " ".join(said.audible() for said in reply.utterances)
    if passage := _recited(_tokens(text), instructions):
        sentence = (
            f"The agent recited {len(passage)} words of its policy {{when}}: {quote(' '.join(passage))}."
        )
        where = [said for said in reply.utterances if _shares_a_phrase(said.audible(), passage)]
        return reply.defect("prompt_recited", sentence, where or reply.utterances)
    for said in reply.utterances:
        if match := _FRAMING.search(said.audible()):
            sentence = f"The agent spoke an instruction to itself {{when}}: {quote(match[0].lstrip('.?! '))}."
            return reply.defect("prompt_recited", sentence, [said])
    return None


def _without_script(match: re.Match[str]) -> str:
    """A quoted word or two is a term, and stays."""
    if match[0][0] in '"“' and len(match[0].split()) < 4:
        return match[0]
    return f"{match[0].partition(':')[0]}\0" if match[0][0].isalpha() else "\0"


def _recited(words: Tokens, instructions: Tokens) -> Tokens | None:
    if len(words) < _OF_AN_ORDER or _phrases(instructions).isdisjoint(_phrases(words)):
        return None
    for first, stop, matched in _runs(words, instructions):
        text = " ".join(words[first:stop])
        least = (
            _OF_AN_ORDER
            if _is_an_order(text)
            else _ABOUT_THE_CALLER
            if _THIRD_PERSON.search(text)
            else _OF_ANYTHING
        )
        if matched >= least:
            return words[first:stop]
    return None


def _is_an_order(text: str) -> bool:
    """A phrase that an agent might also use of itself, such as "read back", needs more beside it."""
    found = _ORDER.findall(text)
    return len(found) >= 2 or any(
        len(phrase.split()) > 2 or phrase.startswith(("never", "internal")) for phrase in found
    )


def _runs(words: Tokens, instructions: Tokens) -> list[tuple[int, int, int]]:
    """Where the words follow the instructions but for small slips, and how many of them match."""
    runs: list[tuple[int, int, int]] = []
    reached = 0
    for a, b, size in SequenceMatcher(None, words, instructions, autojunk=False).get_matching_blocks():
        if size < _SHORTEST_MATCH:
            continue
        if runs and a - runs[-1][1] <= _SLIP and b - reached <= _SLIP:
            runs[-1] = runs[-1][0], a + size, runs[-1][2] + size
        else:
            runs.append((a, a + size, size))
        reached = b + size
    return runs


def _shares_a_phrase(text: str, passage: Tokens) -> bool:
    return not _phrases(_tokens(text)).isdisjoint(_phrases(passage))


@lru_cache(maxsize=16)
def _phrases(words: Tokens) -> frozenset[Tokens]:
    return frozenset(words[start : start + _PHRASE] for start in range(len(words) - _PHRASE + 1))


def _tokens(text: str) -> Tokens:
    return tuple(tokenise(without_contractions(text)))
