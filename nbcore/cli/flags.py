"""The flags for settings, derived from the one list of them."""

import argparse
from typing import Any

from nbcore.settings import DEFAULTS, OPTIONS


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    for name, about in OPTIONS.items():
        control, flag = about.kind.control(), f"--{name.replace('_', '-')}"
        if control["type"] == "switch":
            group.add_argument(flag, action="store_true", default=argparse.SUPPRESS, help=about.help)
            continue
        choices = "".join(f"{value}, " for value, _ in control.get("choices", ()))
        default = DEFAULTS[name] if DEFAULTS[name] not in ("", []) else "none"
        text = f"{about.help} ({choices}default: {default})"
        group.add_argument(flag, metavar="VALUE", default=argparse.SUPPRESS, help=text.replace("%", "%%"))


def given_settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(args).items() if name in OPTIONS}
