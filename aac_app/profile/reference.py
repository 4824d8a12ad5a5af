"""Writes docs/settings.md: `python -m aac_app.profile.reference docs/settings.md`."""

import json
import sys
from itertools import groupby
from pathlib import Path

from aac_app.settings.description import Setting
from aac_app.settings.schema import all_settings

INTRODUCTION = """\
# Settings

To change a setting by gaze, choose **More**, then **Settings**; most of those for gaze are under **Eyes and switch**.
A change applies at once and is saved in the profile. Caregivers find more in `sayso setup`. Names that end in `_ms`
are in milliseconds.

This page is generated from the schema by `python -m aac_app.profile.reference docs/settings.md`.
"""


def _values(setting: Setting) -> str:
    if setting.limits:
        low, high = setting.limits
        named = "".join(f"`{value}` ({label}), or " for value, label in setting.menu.items() if value < low)
        return f"{named}{low:g} to {high:g}"
    return {bool: "`true`, `false`", bool | None: "`null`, `true`, `false`", str: "text"}.get(
        setting.kind
    ) or ", ".join(f"`{value}`" for value in setting.menu)


def settings_reference() -> str:
    lines = [INTRODUCTION]
    for section, settings in groupby(all_settings().values(), lambda setting: setting.section):
        lines += [
            f"## {section.capitalize()}\n",
            "| Setting | By gaze | Default | Values | What it does |",
            "|---" * 5 + "|",
        ]
        for each in settings:
            default, title = json.dumps(each.default), each.title if each.key else ""
            lines.append(f"| `{each.name}` | {title} | `{default}` | {_values(each)} | {each.help} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(settings_reference(), encoding="utf-8")
