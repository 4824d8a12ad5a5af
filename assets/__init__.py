"""Files installed with Sayso: models, sounds, icons, the font and starter phrases."""

from pathlib import Path

ASSETS = Path(__file__).parent
