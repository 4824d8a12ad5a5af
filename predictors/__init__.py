"""Text in, ranked text out. No Qt, no profile, no pixels."""

import os
import sys

# ONNX Runtime reports to Microsoft unless this is set before it loads; its own `disable_telemetry_events` is too late.
# Every process of Sayso imports this package first, so Piper's use of it is covered too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

# A new Windows has no Visual C++ runtime, so native libraries get the copy that comes with Qt.
if sys.platform == "win32":
    from importlib.util import find_spec

    if (_qt := find_spec("shiboken6")) and _qt.origin:
        os.add_dll_directory(os.path.dirname(_qt.origin))  # noqa: PTH120 (pathlib would slow every start)
