import subprocess
import sys


def test_the_keyboard_opens_without_the_pages_behind_more():
    code = "import sys, aac_app.composer.pages.keyboard, aac_app.composer.pages.other_windows; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "aac_app.composer.pages.keyboard" in modules
    assert not {"aac_app.composer.pages.more", "aac_app.profile.choices"} & set(modules)
