"""Find the browser that tests, times and prints the built site."""

import shutil

# The first has no interface, and so opens a window at half the cost.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
NOT_FOUND = f"No browser found: put one of {', '.join(_NAMES)} on PATH."
#: Without this, the first one fits each letter to whole pixels, and spaces it unevenly.
UNHINTED = "--font-render-hinting=none"


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)
