"""Runs before PyInstaller's hook for Qt, which would load Qt into every process only to give it a qt.conf.

That hook also sets QT_PLUGIN_PATH, which is all that Sayso's windows need outside a macOS app.
"""

import sys

from _pyi_rth_utils import qt

if sys.platform != "darwin":
    qt.create_embedded_qt_conf = lambda *_: None
