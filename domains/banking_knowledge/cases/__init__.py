"""Our own tasks. Each function gives a customer the records for one, and states its answer.

The answers are worked out from the documents and written here as figures, so that the reference agent,
which reads the documents, is a check on both.
"""
