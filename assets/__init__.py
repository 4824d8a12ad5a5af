"""What is installed with Sayso, and the store for every model that is downloaded."""

from pathlib import Path

ASSETS = Path(__file__).parent
