"""Writes docs/settings.md: `python -m aac_app.profile.reference docs/settings.md`."""

import json
import sys
from itertools import groupby
from pathlib import Path

from aac_app.settings.description import GAZE_PAGES, Setting
from aac_app.settings.schema import all_settings

INTRODUCTION = """\
# Settings

This page lists every setting. A change applies at once, and it is saved in the profile.

- **By gaze**, select **More** and then the keys that the table names.
- **A helper** can change all of them in [set-up](caregiver.md), including those that have no key.

The first column gives the name under which a setting is stored. Names that end in `_ms` are in milliseconds.

This page is generated from the schema by `python -m aac_app.profile.reference docs/settings.md`.
"""


def _values(setting: Setting) -> str:
    if setting.limits:
        low, high = setting.limits
        named = "".join(f"`{value}` ({label}), or " for value, label in setting.menu.items() if value < low)
        return f"{named}{low:g} to {high:g}"
    by_kind = {bool: "`true`, `false`", bool | None: "`null`, `true`, `false`", str: "text"}
    return by_kind.get(setting.kind) or ", ".join(f"`{value}`" for value in setting.menu)


def settings_reference() -> str:
    lines = [INTRODUCTION]
    for section, settings in groupby(all_settings().values(), lambda setting: setting.section):
        lines += [
            f"## {section.capitalize()}\n",
            "| Setting | By gaze | Default | Values | What it does |",
            "|---" * 5 + "|",
        ]
        for each in settings:
            default, keys = json.dumps(each.default), f"{GAZE_PAGES[each.key[0]]}, **{each.title}**" if each.key else ""
            lines.append(f"| `{each.name}` | {keys} | `{default}` | {_values(each)} | {each.help} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(settings_reference(), encoding="utf-8")
