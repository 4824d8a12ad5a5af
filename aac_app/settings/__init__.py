"""Each setting, declared once in `schema`, and the one way that a change is announced, in `live`."""

from typing import Literal

# The command line needs these too, and must not wait for the schema.
WhisperSize = Literal["tiny", "base", "small"]
SpokenLanguage = Literal["en", "es", "auto"]
