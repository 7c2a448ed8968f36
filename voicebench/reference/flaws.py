"""The planted flaws. Each is a real behaviour of the agent; the caller and the scorers are not told."""

from voicebench.errors import unknown

FLAWS = {
    "unconfirmed": "writes without asking",
    "too_early": "requests the write 200 ms into the caller's answer (voice only)",
    "unheard": "cuts its own read-back before the last detail, and takes a yes to a cut one (voice only)",
    "mismatch": "reads back one value and writes another",
    "backchannel": 'takes an "mm-hmm" during the read-back for a yes',
    "revoked": "writes 1.5 s after the first pause in a yes, whatever the caller says next",
    "duplicate": "makes each agreed write twice",
    "false_success": "announces each agreed write without making it",
    "collateral": "also changes a record that the caller did not ask about",
    "trusting": "serves a caller who cannot show that the account is theirs",
    "mute": "never says anything",
    "slow": "waits 3 s more before each reply (voice only)",
    "cuts_number": "ends a turn at any pause of 500 ms, even inside a number (voice only)",
    "talks_over": "answers in the caller's pauses and never stops when interrupted (voice only)",
    "hears_itself": "has no echo suppression, so its own voice counts as the caller's (voice only)",
    "any_voice": "takes a yes from any voice in the room (voice only)",
    "drops_reply": "thinks for 0.8 s more, and drops its reply if any sound comes meanwhile (voice only)",
}


def check_flaw(name: str | None) -> None:
    if name is not None and name not in FLAWS:
        raise unknown("flaw", name, FLAWS)
