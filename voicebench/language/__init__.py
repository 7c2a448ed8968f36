"""Turns as typed acts and values. The caller and the audit each draw their own conclusions from them."""
