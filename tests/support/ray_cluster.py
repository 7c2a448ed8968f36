"""A real Ray cluster of two nodes that stays on loopback. docs/how-to/large-runs.md explains each setting."""

import json
import os
import secrets
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

from tests.support.processes import kill_tree

ENVIRONMENT = {
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "off",
}
_START = """
import json, sys
from ray.cluster_utils import Cluster

def node():
    return {"node_ip_address": "127.0.0.1", "resources": {"TPU": 0}, "dashboard_agent_listen_port": 0}

cluster = Cluster(initialize_head=True, head_node_args=node() | {"include_dashboard": False})
second = cluster.add_node(**node())
pids = [info.process.pid for infos in second.all_processes.values() for info in infos]
print(json.dumps([cluster.address, pids]), flush=True)
sys.stdin.read()
"""


@contextmanager
def two_nodes(prefix=()):
    """Yields the cluster's address, and the second node's process ids."""
    # Not under pytest's folder, as the path of a Unix socket must be short.
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        own = {
            "HOME": home,
            "TMPDIR": home,
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
            "RAY_health_check_period_ms": "1000",
            "RAY_agent_register_timeout_ms": "200000",
            "RAY_worker_register_timeout_seconds": "200",
        }
        command = [*prefix, sys.executable, "-c", _START]
        options = {"env": os.environ | ENVIRONMENT | own, "cwd": home, "stdin": PIPE, "stdout": PIPE}
        for _ in range(4):  # Ray gives a node 30 s to start, which a busy machine can miss
            with Popen(command, start_new_session=True, **options) as starter:
                try:
                    if found := next((line for line in starter.stdout if line.startswith(b'["')), None):
                        yield json.loads(found)
                        return
                finally:
                    kill_tree(starter.pid)
    raise AssertionError("The Ray cluster did not start.")
