"""A real server in a process of its own, and a page on it."""

import http.client
import json
import os
import re
import shlex
import signal
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest
from support import COMMAND


class Server:
    def __init__(self, line="", cwd=None, port=0, opener=None):
        """`opener` is a program that takes the place of the browser."""
        words = [*COMMAND, "serve", *shlex.split(line), "--port", str(port)]
        self.process = subprocess.Popen(
            words if opener else [*words, "--no-browser"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=cwd,
            env=os.environ | {"BROWSER": str(opener)},
        )
        self.errors = None
        self.address = self.process.stdout.readline().strip()
        self.port, self.key = urlsplit(self.address).port, self.address.partition("key=")[2]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """The terminal must have stayed clean."""
        if self.errors is None:
            self.process.send_signal(signal.SIGINT)
            self.errors = self.process.communicate(timeout=20)[1]
        assert "Traceback" not in self.errors, self.errors
        return self.process.returncode

    def solvers(self):
        return psutil.Process(self.process.pid).children()

    def request(self, path, body=None, **headers):
        """The status and the text."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        headers = {"X-Pysolve-Key": self.key} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def question(self, label=None, **changes):
        """What the page would send for an entry of its menu; by default, for the first."""
        menu = json.loads(re.search('id="menu"[^>]*>(.*)</script>', self.request("/")[1])[1])
        entry = next(entry for entry in menu if label in (None, entry["label"]))
        fixed = {"entry": entry["key"], "kind": "verdict", "moves": [], "edits": {}, "revision": ""}
        return fixed | entry["setup"] | changes

    def ask(self, label=None, **changes):
        """The latest news of each kind."""
        status, text = self.request("/ask", self.question(label, **changes))
        assert status == 200, text
        return {kind: news for line in text.splitlines() for kind, news in json.loads(line).items()}

    def files(self, label=None, **changes):
        """Those that have a tab, by name."""
        files = self.ask(label, **changes, kind="rules")["answer"]["files"]
        return {file["name"]: file for file in files}


class Page:
    def __init__(self, tab):
        self.tab = tab
        # There, Playwright sends no touches and hears of no downloads.
        self.is_firefox = tab.context.browser.browser_type.name == "firefox"

    def open(self, server, label=None):
        self.tab.goto(server.address)
        if label:
            self.tab.select_option("#entry", label=label)
        return self.settled()

    def settled(self):
        self.tab.wait_for_selector("#now:not([aria-busy])")
        self.tab.wait_for_selector("#table:not([aria-busy])")
        return self

    def shows(self, selector, text):
        """Waits for it, and fails if it does not come."""
        self.tab.locator(selector).filter(has_text=text).wait_for()

    def confirm(self, selector):
        """Presses a button that asks whether it is meant."""
        self.tab.once("dialog", lambda dialog: dialog.accept())
        self.tab.click(selector)

    def tabs(self):
        return self.tab.locator("#tabs button").all_inner_texts()

    def spot(self, name):
        return self.tab.locator(f'#spots [aria-label*="{name}"]').first

    def touch(self, *names):
        for name in names:
            self.tap(self.spot(name))

    def tap(self, target):
        """The target is a selector or a locator."""
        found = self.tab.locator(target).first if isinstance(target, str) else target
        (found.click if self.is_firefox else found.tap)()

    def download(self, button):
        """The name and the text of the file."""
        if self.is_firefox:
            pytest.skip("downloads cannot be followed in Firefox")
        with self.tab.expect_download() as download:
            self.tab.click(button)
        return download.value.suggested_filename, download.value.path().read_text()

    def append(self, text):
        """Gives the number of the file's last line."""
        self.tab.focus("#code")
        self.tab.keyboard.press("Control+End")
        self.tab.keyboard.insert_text(text)
        self.tab.locator("#code").blur()
        return self.tab.input_value("#code").count("\n") + 1

    def clips(self, selector):
        """Whether some of its text is out of sight."""
        overflows = "e => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth"
        return self.tab.eval_on_selector(selector, overflows)

    def in_sight(self, selector):
        """Whether it is on the screen from top to bottom, with nothing over it."""
        is_on_top = """e => {
          const { left, right, top, bottom } = e.getBoundingClientRect();
          const at = (y) => document.elementFromPoint((left + right) / 2, y);
          return [top + 2, bottom - 2].every((y) => e.contains(at(y)));
        }"""
        return self.tab.eval_on_selector(selector, is_on_top)

    def marked(self, kind):
        """The numbers of the editor's lines with such a mark."""
        marks = self.tab.eval_on_selector_all("#painted > div", "all => all.map(e => e.className)")
        return [number for number, mark in enumerate(marks, 1) if mark == kind]
