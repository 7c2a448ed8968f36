"""Which runs hold users' code, and whose code it was that ended a worker."""

from pathlib import Path

from voicebench.connect.registry import parse_agent
from voicebench.isolation import PACKAGE, Crash, is_wanted
from voicebench.run.call_runner import Blame
from voicebench.run.plan import RunPlan
from voicebench.user_code import runs_apart
from voicebench.world.loading import has_users_code

# What calls each party's code. It names the party even if that code is an installed package.
_AGENTS_HOSTS = (
    Path(PACKAGE, "connect/python/connector.py"),
    Path(PACKAGE, "connect/livekit/session_links.py"),
)
_DOMAINS_HOST = Path(PACKAGE, "world/world.py")


def needs_a_worker(plan: RunPlan) -> bool:
    """Whether even one call at a time is placed outside the driver."""
    if (agent := parse_agent(plan.settings.agent)).is_users_code:
        return runs_apart(agent.target)
    return is_wanted() and has_users_code(plan.domain.folder)


def blame_for(crash: Crash, plan: RunPlan) -> Blame | None:
    """None if the worker was not in users' code, or was killed from outside."""
    files = [Path(file) for file, _ in crash.stack]
    host = next((file for file in files if file.is_relative_to(PACKAGE)), None)
    on_own_thread = host is None and (bool(files) or crash.called_exit)  # one that users' code started
    has_agent = parse_agent(plan.settings.agent).is_users_code
    in_domain = not has_agent or any(file.is_relative_to(plan.domain.folder) for file in files)
    if has_users_code(plan.domain.folder) and (host == _DOMAINS_HOST or (on_own_thread and in_domain)):
        return "task", f"Its process {crash}."
    if has_agent and (host in _AGENTS_HOSTS or on_own_thread):
        return "agent", f"The agent's process {crash}."
    return None
