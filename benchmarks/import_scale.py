"""Whether importing ten times as much takes at most twelve times as long, for each kind of made-up file.

    python -m benchmarks.import_scale [--repeats 3]

Each is read, previewed and written to a new profile on disk. Libraries are loaded beforehand, since a fixed cost would
flatter the ratio.
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path

from aac_app.profile.store import Profile
from benchmarks.family_files import KINDS
from tests.support.importing import bring_in


def processor_seconds(make, count):
    with tempfile.TemporaryDirectory() as folder, closing(Profile.open(Path(folder, "profile"))) as profile:
        path = make(Path(folder), count, profile)
        started = time.process_time()
        summary = bring_in(profile, path, me=["Tom"])
        assert not summary.startswith("Nothing"), summary
        return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="The quickest of these counts.")
    repeats = range(parser.parse_args().repeats)
    for kind, (make, count) in KINDS.items():
        processor_seconds(make, 10)
        small, large = (min(processor_seconds(make, size) for _ in repeats) for size in (count, 10 * count))
        print(
            f"{count:,} {kind}: {small:.3f} s. Ten times as many: {large:.3f} s, ratio {large / small:.1f}", flush=True
        )


if __name__ == "__main__":
    main()
