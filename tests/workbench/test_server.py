"""The guards of the server, and the promises that need no browser."""

import http.client
import os
import time
from pathlib import Path

import psutil
import pytest
from starlette.requests import Request
from support import STEP, command
from workbench.serving import Server

import pysolve
from pysolve.workbench.app import MOST_BYTES
from pysolve.workbench.forms import form_of, read_form
from pysolve.workbench.guard import Guard
from pysolve.workbench.menu import menu_for


@pytest.mark.parametrize("path", ["/", "/ask", "/cancel", "/revision", "/save"])
def test_key_host_and_origin_are_checked(path, server):
    body = None if path == "/" else {}
    assert server.request(path, body)[0] in (200, 400)
    assert server.request(path, body, Origin=f"http://127.0.0.1:{server.port}")[0] in (200, 400)
    for headers in (
        {"X_Pysolve_Key": ""},
        {"X_Pysolve_Key": "\xe9" + server.key},
        {"Host": f"elsewhere.example:{server.port}"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Origin": "null"},
    ):
        assert server.request(path, body, **headers)[0] == 403


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


def test_malformed_and_large_requests(server):
    assert server.request("/ask", server.question(text="1" * MOST_BYTES))[0] == 413
    assert server.request("/ask", b"[" * 99_999)[0] == 400
    for change in ({"variants": ["other.lp"]}, {"moves": [1]}, {"entry": ""}, {"text": "\ud800"}):
        assert server.request("/ask", server.question(**change))[0] == 400
    smuggled = server.ask(kind="position", moves=["pour(1,3),1). cheat(1"])
    assert "not an action term" in smuggled["error"]["text"]


def test_typed_text_reads_and_writes_no_other_file(server, tmp_path):
    secret = tmp_path / "secret.lp"
    secret.write_text("% 1 2/3 0 hidden")
    level = tmp_path / "level.txt"
    level.write_text("1 2\n3 0")
    assert "error" in server.ask("Sliding tiles", text=str(level))
    assert "error" in server.ask("Sliding tiles", text="1 2/0 3", options={"goal": str(level)})
    assert "needs exactly one keeper" in server.ask("sokoban", text="-")["error"]["text"]
    pour = server.files()["pour.lp"]
    news = server.ask(edits={pour["id"]: f'#include "{secret}".'})
    assert "opens only" in news["error"]["text"] and "hidden" not in str(news)
    for file in (pour["id"], str(secret)):
        status, text = server.request("/save", {"file": file, "text": "", "stamp": pour["stamp"]})
        assert status == 409 and "only the files named" in text


def test_every_entry_of_the_menu_reads_back():
    rush_hour = pysolve.Blocks.parse("ooBoooooBoooAABooooooooooCCoooxooooo")
    given = [rush_hour, pysolve.Pour(("1.5L", "2L"), goal="any=1,1"), pysolve.Tubes(["A", "A"], 2)]
    for entry in menu_for(given, {}).values():
        puzzle = entry.puzzle
        assert read_form(puzzle.family, puzzle.rule_files(), form_of(puzzle)) == puzzle


def test_files_and_options_of_the_command_line(lp, tmp_path):
    lp("oops(", "broken.lp")
    script = "#script (python)\nimport clingo\ndef three(): return clingo.Number(3)\n#end.\n"
    lp(script + STEP + ":- occurs(pour(1,@three()),t).")
    (tmp_path / "two.txt").write_text("8,5,3 --goal 4\n3,2 --goal 1\n")
    line = "pour two.txt --with broken.lp --with edit.lp --allow-scripts --max-steps 2"
    with Server(line, tmp_path) as server:
        news = server.ask()
        assert news["error"]["places"] == [{"file": str(tmp_path / "broken.lp"), "line": 1}]
        own = [name for name, file in server.files().items() if file["canSave"]]
        assert own == ["broken.lp", "edit.lp"]
        news = server.ask(variants=["edit.lp"])
        assert "step limit" in news["answer"]["verdict"]["text"]
        line = server.ask(variants=["edit.lp"], kind="rules")["answer"]["command"]["line"]
        assert line.endswith("--with edit.lp --allow-scripts --max-steps 2")
        assert server.ask("2. 3,2 --goal 1", variants=[])["answer"]["status"] == "solved"


def test_bad_arguments_are_errors(server):
    for line, message in (
        (f"--port {server.port}", "--port 0 takes any free one"),
        ("--with tap", "need a puzzle"),
        ("pour 3,5 --with missing.lp", "no such file"),
    ):
        run = command(f"serve {line} --no-browser")
        assert run.returncode == 2 and message in run.stderr
    with pytest.raises(pysolve.InputError, match="port"):
        pysolve.serve(port=-1)


def test_other_verbs_do_not_import_the_web_library():
    run = command("pour 3,2 --goal 1", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "clingo" in run.stderr and "starlette" not in run.stderr and "uvicorn" not in run.stderr


def test_the_browser_gets_a_private_file_and_not_the_key(page, tmp_path):
    opener, heard = tmp_path / "opener", tmp_path / "heard"
    opener.write_text(f'#!/bin/sh\necho "$@" > {heard}.part && mv {heard}.part {heard}\n')
    opener.chmod(0o755)
    with Server(cwd=tmp_path, opener=opener) as server:
        while not heard.exists():
            time.sleep(0.02)
        address = heard.read_text().strip()
        file = Path(address.removeprefix("file://"))
        assert server.key not in address and file.stat().st_mode & 0o077 == 0
        page.tab.goto(address, wait_until="commit")
        page.shows("#verdict", "Solved")
    assert not file.parent.exists()


def test_a_browser_that_hangs_up_leaves_no_traceback():
    with Server() as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/ask", "{", {"X-Pysolve-Key": server.key, "Content-Length": 9})
        server.request("/")
        connection.close()
        server.request("/")
    assert server.errors == "pysolve: interrupted\n"


@pytest.mark.parametrize("port, is_let_in", [(80, True), (8080, False)])
def test_only_on_port_80_the_host_has_no_port(port, is_let_in):
    headers = {b"host": b"127.0.0.1", b"origin": b"http://127.0.0.1", b"x-pysolve-key": b"key"}
    request = Request({"type": "http", "headers": list(headers.items())})
    assert (Guard(None, "key", port)._objection(request) is None) == is_let_in
