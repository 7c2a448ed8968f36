"""The scripted caller's own reader: a `Reading` of an agent's turn by rule, with no key."""
