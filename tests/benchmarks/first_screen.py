"""Times the wizard's first screen beside an empty Textual app: python -m tests.benchmarks.first_screen."""

import subprocess
import sys
import time
from statistics import median

SHOW = (
    "\nasync def leave(pilot):\n    await pilot.pause()\n    pilot.app.exit()\napp.run(headless=True, auto_pilot=leave)"
)
APPS = {
    "empty": "from textual.app import App\napp = App()",
    "wizard": "import advisor.cli.commands\nfrom advisor.wizard.app import Wizard\napp = Wizard()",
}


def seconds(script):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", script + SHOW], check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    empty, wizard = (median(seconds(script) for _ in range(9)) for script in APPS.values())
    print(f"empty {empty:.2f} s, wizard {wizard:.2f} s, ratio {wizard / empty:.2f}")
