"""Answers the digest challenges of a server (401) and of a proxy (407). No I/O."""

from aiosipua import (
    AuthChallenge,
    SipDigestAuth,
    SipRequest,
    SipResponse,
    build_credentials,
    parse_auth,
    stringify_auth,
)

_HEADERS = {401: ("WWW-Authenticate", "Authorization"), 407: ("Proxy-Authenticate", "Proxy-Authorization")}
CREDENTIAL_HEADERS = [answer for _, answer in _HEADERS.values()]
_MOST_CHALLENGES = 4


class DigestLogin:
    """For one request and its repeats."""

    def __init__(self, user: str | None, password: str | None) -> None:
        self._login = SipDigestAuth(user, password) if user and password else None
        self._challenges: dict[int, AuthChallenge] = {}
        self._uses: dict[int, int] = {}
        self._count = 0

    def takes(self, response: SipResponse) -> bool:
        """Whether this is a challenge that another try may meet. A wrong password is tried only once."""
        status = response.status_code
        self._count += 1
        if not self._login or status not in _HEADERS or self._count > _MOST_CHALLENGES:
            return False
        for challenge in map(parse_auth, response.get_header_values(_HEADERS[status][0])):
            is_new = status not in self._challenges or challenge.params.get("stale", "").lower() == "true"
            if is_new and build_credentials(self._login, challenge, "", ""):
                self._challenges[status], self._uses[status] = challenge, 0
                return True
        return False

    def sign(self, request: SipRequest) -> None:
        for status, challenge in self._challenges.items():
            assert self._login
            self._uses[status] += 1
            credentials = build_credentials(
                self._login, challenge, request.method, request.uri, nonce_count=self._uses[status]
            )
            assert credentials
            request.set_header(_HEADERS[status][1], stringify_auth(credentials))
