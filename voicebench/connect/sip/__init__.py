"""Places a SIP call. Only `connector` and `settings` import without the `sip` extra."""
