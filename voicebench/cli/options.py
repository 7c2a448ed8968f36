"""Command-line flags, made from the settings that declare them."""

import argparse
from collections.abc import Iterable

from voicebench.flags import settings_of
from voicebench.run.settings import RunOptions, Settings

SETTINGS = settings_of(Settings, RunOptions)


def add_flags(
    parser: argparse.ArgumentParser,
    keywords: Iterable[str] = SETTINGS,
    *,
    optional: bool = False,
    **helps: str,
) -> None:
    """`helps` is for a command in which a flag has another default than in `run`.

    `optional` is for a command that can do without the settings that have no default.
    """
    sections: dict[str, argparse._ArgumentGroup] = {}
    for keyword in keywords:
        setting = SETTINGS[keyword]
        flag = setting.flag
        if flag.section not in sections:
            sections[flag.section] = parser.add_argument_group(flag.section)
        sections[flag.section].add_argument(
            setting.option,
            dest=keyword,
            type=setting.parse,
            action="extend" if flag.repeated else "store",
            nargs="?" if flag.alone else None,
            const=flag.alone,
            required=setting.field.is_required() and not optional,
            metavar=flag.metavar or "|".join(setting.choices),
            help=helps.get(keyword, setting.help),
        )


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")
