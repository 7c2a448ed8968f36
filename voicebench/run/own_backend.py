"""What a team's own backend asks of a run: checks before the first call, and calls one at a time."""

from voicebench.connect.tools.endpoint import FixedProxy
from voicebench.errors import InputError
from voicebench.run.settings import Settings
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.domain import Domain


def check_backend(domain: Domain, settings: Settings, *, spoken: bool) -> None:
    """Sends nothing to the service."""
    options = settings.agent_options
    if domain.backend:
        ServiceAddresses(domain.backend)
    if options.backend_bind is None:
        return
    if domain.backend is None:
        raise InputError(f"--backend-bind needs a domain with a backend.yaml, and {domain.name} has none.")
    if not options.backend_address()[1]:
        raise InputError("--backend-bind needs a port other than 0, for the agent's base URL.")
    if spoken and settings.clock == "sim":
        raise InputError("--backend-bind takes requests in real time. Use --clock real.")
    FixedProxy(options).check()


def why_one_at_a_time(domain: Domain, settings: Settings) -> str | None:
    if domain.backend is None:
        return None
    if domain.backend.config.shares_state:
        return "they share the backend's state"
    if settings.agent_options.backend_bind and not domain.backend.config.call_header:
        return "nothing tells their requests apart at --backend-bind"
    return None
