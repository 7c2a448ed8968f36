"""Where each request to the service goes, once the environment's variables are filled in."""

from urllib.parse import urlsplit

from voicebench.addresses import check_url
from voicebench.redaction import remember
from voicebench.world.backend.config import expanded, own_headers, route_parts, service_url
from voicebench.world.backend.credentials import may_carry_one
from voicebench.world.backend.operations import Backend, Operation
from voicebench.world.backend.routes import same_place


class ServiceAddresses:
    """Raises `InputError` for a variable that is not set or a URL that is not one."""

    def __init__(self, backend: Backend) -> None:
        config, where = backend.config, backend.path
        self._backend = backend
        key, given = ("mcp", config.mcp) if config.mcp else ("url", config.url)
        self.url = service_url(given, f"{where}: {key}") if given else ""
        parts = urlsplit(self.url)
        self.origin = f"{parts.scheme}://{parts.netloc}"
        self._own_path = "" if config.mcp else parts.path.rstrip("/")
        base = backend.base_path
        # A path in `url` stands in place of the file's base path, or leads up to it.
        self.root = base if base.startswith(f"{self._own_path}/") else self._own_path
        self.headers = own_headers(config, f"{where}: headers")
        self.secrets = [value for name, value in self.headers.items() if self.carries_key(name)]
        remember([self.url], self.headers)
        self.reset = self._test_route(config.reset, "POST", f"{where}: reset")
        self.state = self._test_route(config.state, "GET", f"{where}: state")

    def carries_key(self, name: str) -> bool:
        return may_carry_one(name) or name.lower() in map(str.lower, self._backend.api.key_names)

    def locate(self, method: str, path: str) -> tuple[str, tuple[Operation, dict[str, str]] | None]:
        """The path at the service, which lies under `url`, and its operation.

        An agent's base URL may end before the base path or after it, so both are taken.
        """
        inside = path if _is_under(path, self._own_path) else self._own_path + path
        for full in (inside, self._own_path + path, self.root + path):
            if _is_under(full, self.root) and (found := self._backend.routed(method, full[len(self.root) :])):
                return full, found
        return inside, None

    def is_reserved(self, method: str, path: str) -> bool:
        """Whether this is `reset` or `state`. Another operation may share the path, by another method."""
        for own_method, url in filter(None, (self.reset, self.state)):
            is_there = url.startswith(f"{self.origin}/") and any(
                same_place(urlsplit(url).path, each) for each in (path, self.root + path)
            )
            is_another = method != own_method and self._backend.routed(method, path.removeprefix(self.root))
            if is_there and not is_another:
                return True
        return False

    def _test_route(self, text: str | None, default_method: str, where: str) -> tuple[str, str] | None:
        if text is None:
            return None
        method, target = route_parts(text, default_method)
        target = expanded(target, where)
        if not target.startswith("/"):
            check_url(target, where, ("http", "https"))
            return method, target
        path, mark, query = target.partition("?")
        routes = [each.route for each in self._backend.api.operations if each.route]
        is_described = any(route.method == method and same_place(route.path, path) for route in routes)
        full = self.root + path if is_described else self.locate(method, path)[0]
        return method, f"{self.origin}{full}{mark}{query}"


def _is_under(path: str, root: str) -> bool:
    return f"{path}/".startswith(f"{root}/")
