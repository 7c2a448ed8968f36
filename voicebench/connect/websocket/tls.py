"""Opening a websocket: whom it trusts, and what to say when it fails."""

import os
import ssl
from functools import lru_cache
from pathlib import Path
from threading import Lock

_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)  # OpenSSL's X509_V_ERR codes for a chain that ends at no trusted root
_loading = Lock()


def trusted() -> ssl.SSLContext:
    """Reading the certificates takes longer than a frame, so call this in a thread. They are read once."""
    with _loading:
        return _context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@lru_cache(maxsize=1)
def _context(*_read_by_openssl: str | None) -> ssl.SSLContext:
    return ssl.create_default_context()


def explained(error: Exception, *, secure: bool) -> str:
    """Why a websocket did not open, with the likely fix."""
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there. Has the agent finished starting?"
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = f"its certificate was refused ({error.verify_message.rstrip('.')})."
        return f"{cause} {_how_to_trust()}" if error.verify_code in _UNKNOWN_ISSUER else cause
    other = "If the server does not use TLS, use ws://." if secure else "If the server uses TLS, use wss://."
    if isinstance(error, ssl.SSLError):
        return f"the TLS handshake failed ({error.reason}). {other}"
    if isinstance(error, ConnectionError) or (not secure and isinstance(error.__cause__, EOFError | OSError)):
        return f"the server hung up without an answer. {other}"
    return str(error) or ("timed out" if isinstance(error, TimeoutError) else type(error).__name__)


def _how_to_trust() -> str:
    if (file := os.environ.get("SSL_CERT_FILE")) and not Path(file).is_file():
        return f"SSL_CERT_FILE names {file}, which is not a file."
    return "To trust it, set SSL_CERT_FILE to a PEM file that holds it or its issuer."
