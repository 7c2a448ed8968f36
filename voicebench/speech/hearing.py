"""The former home of `voicebench.language.values`, kept for programs that import from it."""

from voicebench.language.values import *  # noqa: F403
