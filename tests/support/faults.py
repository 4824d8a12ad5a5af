"""A kill and a full disk, at any point of work on a profile."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import aac_app.profile

PACKAGE = str(Path(aac_app.profile.__file__).parent)


class Kill:
    """Copies the files under `root` as they are at the profile's `line`th line of work: that is what a kill leaves."""

    def __init__(self, root, line):
        self.root, self._left, self.lines, self._line = root, root.with_name(f"{root.name} killed"), 0, line

    def __enter__(self):
        self._earlier = sys.gettrace()
        sys.settrace(lambda frame, *_: self._count if frame.f_code.co_filename.startswith(PACKAGE) else None)
        return self

    def __exit__(self, *_):
        sys.settrace(self._earlier)

    def _count(self, frame, event, _):
        if event == "line" and frame.f_code.co_name not in ("connect", "file_address", "failing_as"):
            self.lines += 1
            if self.lines == self._line:
                shutil.copytree(self.root, self._left, ignore=shutil.ignore_patterns("lock", "*-shm"))
        return self._count

    @property
    def happened(self):
        return self.lines >= self._line

    def leave_files(self):
        """Call it once everything is closed."""
        if self.happened:
            shutil.rmtree(self.root)
            self._left.rename(self.root)


@contextmanager
def full_disk(size=0):
    """No file can be written beyond `size` bytes. Not on Windows."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
