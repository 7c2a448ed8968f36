import hashlib


def derive_seed(*parts: object) -> int:
    """A separate seed for each random component, so that changing one factor leaves the rest alone."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4])
