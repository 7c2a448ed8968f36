"""A call's utterances as its audio bears them out, for the player and the exports."""

from voicebench.annotate.listening import load_listening
from voicebench.log.call_log import CallLog
from voicebench.log.events import Discrepancy, Utterance
from voicebench.run.store.folder import Run
from voicebench.score.card import Card
from voicebench.score.listening import as_heard


def heard_log(run: Run, card: Card) -> CallLog:
    """The log that the card was scored from. After `regrade --listen off`, that is the plain one."""
    log = run.log(card.call)
    return log if card.listened == "off" else as_heard(log, load_listening(run.folder(card.call)))


def written(said: Utterance, found: Discrepancy) -> str:
    return " ".join(said.said.split()[found.first : found.last + 1])


def instead(found: Discrepancy) -> str:
    """What the audio has in place of the transcript's words."""
    text = f'heard as "{found.heard}"' if found.heard else "not in the audio"
    return text if found.sure else f"perhaps {text}"


def marked_words(said: Utterance) -> list[str]:
    """The words that were played, with those that the audio does not bear out in brackets."""
    tokens = said.played.split()
    for found in said.discrepancies:
        if found.first < len(tokens):
            tokens[found.first] = f"[{tokens[found.first]}"
            tokens[min(found.last, len(tokens) - 1)] += f": {instead(found)}]"
    return tokens
