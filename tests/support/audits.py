"""A yes to an offer, and what the audit makes of a screenplay."""

from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED
from voicebench.score.audit import audit

OFFER = "I can add 2 GB of data to your line for a fee of $4.50. Shall I go ahead?"


def kinds(call, writes=DECLARED, **options):
    """Uncertain results end in a question mark."""
    result = audit(call.log, writes=writes, **options)
    return [found.kind for found in result.findings] + [f"{found.kind}?" for found in result.uncertain]


def agreed(offer=OFFER, yes="Yes, please.", **options):
    return Screenplay(**options).agent(offer).caller(yes, "consent")
