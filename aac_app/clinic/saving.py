"""Writing a report or an export where the therapist chose."""

from pathlib import Path

from aac_app.profile.storage.files import failing_as, replacing


def save_file(file: Path, content: bytes) -> str:
    """The file is private to this account, and is replaced whole or not at all. Returns the line that says so."""
    with failing_as(f"{file} cannot be saved"), replacing(file) as part:
        part.write_bytes(content)
    return f"Saved in {file}."
