"""A real server in a process of its own, and a page on it."""

import http.client
import json
import re
import shlex
import signal
import subprocess
from urllib.parse import urlsplit

import psutil
from support import COMMAND


class Server:
    def __init__(self, line="", cwd=None, port=0):
        words = [*COMMAND, "serve", *shlex.split(line), "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=cwd)
        self.address = self.process.stdout.readline().strip()
        self.port, self.key = urlsplit(self.address).port, self.address.partition("key=")[2]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=20)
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
        fixed = {"entry": entry["key"], "kind": "verdict", "moves": [], "edits": {}}
        return fixed | entry["setup"] | changes

    def ask(self, label=None, **changes):
        """The latest news of each kind."""
        status, text = self.request("/ask", self.question(label, **changes))
        assert status == 200, text
        return {kind: news for line in text.splitlines() for kind, news in json.loads(line).items()}


class Page:
    def __init__(self, tab):
        self.tab = tab

    def open(self, server, label=None):
        self.tab.goto(server.address)
        if label:
            self.tab.select_option("#entry", label=label)
        return self.settled()

    def settled(self):
        self.tab.wait_for_selector("#now:not([aria-busy])")
        self.tab.wait_for_selector("#table:not([aria-busy]), #table.stale")
        return self

    def shows(self, selector, text):
        """Waits for it, and fails if it does not come."""
        self.tab.locator(selector).filter(has_text=text).wait_for()

    def spot(self, name):
        return self.tab.locator(f'#spots [aria-label*="{name}"]').first

    def touch(self, *names):
        for name in names:
            self.spot(name).tap()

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

    def marked(self, kind):
        """The numbers of the editor's lines with such a mark."""
        marks = self.tab.eval_on_selector_all("#painted > div", "all => all.map(e => e.className)")
        return [number for number, mark in enumerate(marks, 1) if mark == kind]
