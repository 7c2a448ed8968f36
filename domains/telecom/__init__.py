"""Telecom: the agent has the account, the caller has the phone, and each side shows on the other."""
