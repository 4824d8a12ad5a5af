"""Brings packaging/constraints.txt into step with pyproject.toml. Arguments, such as --upgrade, go to uv."""

import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "packaging" / "constraints.txt"
HEADER = "# Made by packaging/lock.py: see docs/architecture.md. pip installs only those that the computer needs.\n"
PYTHONS = "3.11", "3.12", "3.13"
SYSTEMS = "x86_64-manylinux_2_34", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"
WHEELS_ONLY = "--only-binary=:all:", "--no-binary=docopt"  # num2words needs docopt, one Python file with no wheel


def resolve(*options: str | Path) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate"]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    result = subprocess.run([*command, *options], cwd=ROOT, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{result.stderr}Could not resolve with: {' '.join(map(str, options))}")
    return result.stdout


def pins(resolved: str) -> list[str]:
    """Without markers: constraints need none, and some releases of pip fail on those about `platform_release`."""
    found = [line.partition(";")[0].strip() for line in resolved.splitlines()]
    return [pin for pin in found if not pin.startswith("pyobjc-")]  # pyobjc itself pins its 150 parts


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "constraints.txt")
        draft.write_bytes(LOCK.read_bytes())  # uv keeps the versions that it finds in its output
        everywhere = "--universal", "--all-extras", "--fork-strategy=fewest", f"--python-version={PYTHONS[0]}"
        locked = HEADER + "".join(f"{pin}\n" for pin in pins(resolve(*everywhere, "-o", draft, *sys.argv[1:])))
        draft.write_text(locked, encoding="utf-8")
        for python, system in product(PYTHONS, SYSTEMS):
            target = f"--python-version={python}", f"--python-platform={system}"
            resolve(*target, *WHEELS_ONLY, "--extra=dev", "--extra=piper", "--constraint", draft)
    LOCK.write_text(locked, encoding="utf-8", newline="\n")
    print(f"Wrote {LOCK}. It has wheels for Python {', '.join(PYTHONS)} on {', '.join(SYSTEMS)}.")


if __name__ == "__main__":
    main()
