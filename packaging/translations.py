"""Bring the template and the catalogues in assets/locale up to date with the source, and list what is untranslated.

python packaging/translations.py        # every catalogue
python packaging/translations.py fr     # and start one for French
"""

import ast
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

import polib

from aac_app.clinic import Condition
from aac_app.composer.services import HelperWindow
from aac_app.profile.storage.erasing import PLACES_OF_A_WORD
from aac_app.settings.schema import all_settings
from assets import ASSETS
from assets.translation import LOCALE, OWN_NAME, PLACEHOLDER, language_name, languages

ROOT = ASSETS.parent
TEMPLATE = LOCALE / "sayso.pot"
MARKERS = ("tr", "later")
HEADER = {"Project-Id-Version": "Sayso", "MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8"}


class Message(NamedTuple):
    english: str
    context: str
    place: str


def messages() -> Iterator[Message]:
    for package in "aac_app", "keyboards":
        for file in sorted((ROOT / package).rglob("*.py")):
            yield from _marked_in(file)
    yield from _settings()
    for page, phrases in tomllib.loads((ASSETS / "phrases" / "en.toml").read_text(encoding="utf-8")).items():
        yield Message(page, "page of phrases", "assets/phrases/en.toml")
        yield from (Message(phrase, "spoken", "assets/phrases/en.toml") for phrase in phrases)
    for place in PLACES_OF_A_WORD:
        yield from (Message(noun, "", "aac_app/profile/storage/erasing.py") for noun in (place, f"{place}s"))
    yield from (Message(window, "", "aac_app/composer/services.py") for window in get_args(HelperWindow))
    yield from (Message(condition.label, "", "aac_app/clinic/__init__.py") for condition in Condition)
    yield Message(OWN_NAME, "", "assets/translation.py")


def _marked_in(file: Path) -> Iterator[Message]:
    source, place = file.read_text(encoding="utf-8"), file.relative_to(ROOT).as_posix()
    for node in ast.walk(ast.parse(source)) if "assets.translation" in source else ():
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(english)), *_], keywords) if name in MARKERS:
                contexts = (ast.literal_eval(keyword.value) for keyword in keywords if keyword.arg == "context")
                yield Message(english, next(contexts, ""), place)


def _settings() -> Iterator[Message]:
    """Those that have a key. Times and shares, such as 0.5 s, need no translation."""
    own_names = set(map(language_name, languages()))
    for name, setting in all_settings().items():
        labels = (label for label in setting.menu.values() if not label.endswith((" s", "%")))
        for text in (setting.title, setting.help, *labels) if setting.key else ():
            if name != "display.language" or text not in own_names:
                yield Message(text, "", "aac_app/settings/schema.py")


def template() -> polib.POFile:
    """Sorted, and without line numbers, so that it changes only where the words do."""
    places: dict[tuple[str, str], set[str]] = {}
    for message in messages():
        places.setdefault((message.context, message.english), set()).add(message.place)
    made = polib.POFile(wrapwidth=120)
    made.metadata = dict(HEADER)
    for (context, english), files in sorted(places.items()):
        made.append(
            polib.POEntry(
                msgid=english,
                msgctxt=context or None,
                occurrences=[(file, "") for file in sorted(files)],
                flags=["python-brace-format"] if PLACEHOLDER.search(english) else [],
            )
        )
    return made


def refresh(language: str) -> polib.POFile:
    file, fresh = LOCALE / f"{language}.po", template()
    fresh.metadata["Language"] = language
    if file.exists():
        old = polib.pofile(file)
        fresh.header, fresh.metadata = old.header, old.metadata
        done = {(entry.msgctxt, entry.msgid): entry for entry in old}
        for entry in fresh:
            if kept := done.get((entry.msgctxt, entry.msgid)):
                entry.msgstr, entry.tcomment = kept.msgstr, kept.tcomment
                entry.flags += ["fuzzy"] * kept.fuzzy
    fresh.save(str(file), newline="\n")
    return fresh


def main(new: list[str]) -> None:
    template().save(str(TEMPLATE), newline="\n")
    for language in dict.fromkeys([*languages()[1:], *new]):
        left = [entry for entry in refresh(language) if not entry.translated()]
        print(f"{language}.po: {len(left)} to translate", *(repr(entry.msgid) for entry in left[:40]), sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
