"""One package for each domain, with a `PLAYBOOK`. `generic` needs no tool, so it is the fallback."""

import importlib
import pkgutil
from collections.abc import Collection
from functools import cache

from voicebench.reference.dialogue import Playbook


def playbook_for(tools: Collection[str]) -> Playbook:
    fitting = [playbook for playbook in _playbooks() if playbook.tools <= set(tools)]
    return max(fitting, key=lambda playbook: len(playbook.tools))


@cache
def _playbooks() -> list[Playbook]:
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.ispkg]
    return [importlib.import_module(f"{__name__}.{name}").PLAYBOOK for name in names]
