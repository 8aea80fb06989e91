"""From an edit in the workbench to its verdict on the screen, in Chromium.

python benchmarks/workbench.py
"""

import shutil
import signal
import statistics
import subprocess
import sys

from measure import PYSOLVE
from playwright.sync_api import sync_playwright

EDITS = 21
MOST_SECONDS = 0.5
_TIME_AN_EDIT = """async (text) => {
  const [code, verdict] = ["code", "now"].map((id) => document.getElementById(id));
  const began = performance.now();
  code.value = code.value.split("% edit")[0] + text;
  code.dispatchEvent(new Event("input"));
  while (verdict.hasAttribute("aria-busy")) await new Promise(requestAnimationFrame);
  return [(performance.now() - began) / 1000, verdict.innerText];
}"""


def main() -> int:
    """The edits forbid one pour of the bottles, and then another."""
    command = [*PYSOLVE, "serve", "--port", "0", "--no-browser"]
    seconds = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with sync_playwright() as driver:
                tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                tab.goto(server.stdout.readline())
                tab.wait_for_selector("#now.solved")
                for number in range(EDITS):
                    tab.wait_for_timeout(500)
                    pour = "pour(2,3)" if number % 2 else "pour(3,2)"
                    edit = f"% edit\n#program step(t).\n:- occurs({pour},t)."
                    taken, verdict = tab.evaluate(_TIME_AN_EDIT, edit)
                    assert verdict.startswith("Solved"), verdict
                    seconds.append(taken)
        finally:
            server.send_signal(signal.SIGINT)
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    return 0 if statistics.median(seconds) <= MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
