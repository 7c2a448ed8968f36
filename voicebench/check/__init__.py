"""`voicebench check`: faults in a domain, and which parts of an agent's connection work."""
