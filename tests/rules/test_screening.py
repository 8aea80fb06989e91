"""clingo opens no file and cuts no character, whatever the text."""

import gc
import os
import random
import tempfile

import pytest
from clingo import ast
from support import BOTTLE_WORDS, BOTTLES, command, solve

from pysolve import InputError
from pysolve.rules.asp import solver
from pysolve.rules.asp.solver import ClingoError, Solver
from pysolve.rules.asp.syntax import parse
from pysolve.rules.sources import code_of, load_rules


def test_an_include_after_a_shebang_comment_goes_through_the_reader(lp):
    lp("secret.", "secret.lp")
    path, heard = lp('#! %*\n#include "secret.lp".\n%*%\n*%\n'), []
    load_rules("pour", [], [path], {}, on_read=heard.append)
    assert any(name.endswith("secret.lp") for name in heard)


@pytest.mark.parametrize("reader", [parse, Solver])
@pytest.mark.parametrize("text", ['#include "{}".', '#! %*\n#include %\n "{}". %*%\n*%'])
def test_clingo_is_never_given_an_include(reader, text, lp):
    with pytest.raises(ClingoError, match="#include cannot be followed"):
        reader(text.format(lp("secret.").replace("\\", "/")))


def test_an_include_in_prose_is_left_alone(lp):
    path = lp('% #include "a".\n#! #include "é".\nnote("#include \\"é\\".").')
    assert solve(BOTTLES, variants=[path]).status == "solved"


def test_the_scanner_agrees_with_the_parser_on_what_is_code():
    pieces = ["%*", "*%", "%", "#!", "\n", "\n", " ", '"', "\\", "\\n", 'p("', '").', "*"]
    pieces += ["#script (python)", "#end", "#end.", ".", *[" mark. "] * 4]
    dice, compared = random.Random(1), 0
    for _ in range(20_000):
        text, nodes = "".join(dice.choices(pieces, k=dice.randint(2, 8))), []
        try:
            ast.parse_string(text, nodes.append, logger=lambda code, message: None)
        except RuntimeError:
            continue
        rules = [node for node in nodes if node.ast_type == ast.ASTType.Rule]
        assert code_of(text).count("mark") == sum(str(rule) == "mark." for rule in rules), text
        compared += 1
    assert compared > 2000


def test_a_bad_escape_is_told_at_its_line(lp):
    with pytest.raises(InputError, match=r"edit.lp:2: a string must end .* backslash"):
        solve(BOTTLES, variants=[lp('\np("é\\qb").')])


@pytest.mark.parametrize("reader", [parse, Solver])
@pytest.mark.parametrize("text", ['p("é\\qb").', "café.", "#script (é) #end."])
def test_no_message_is_cut_inside_a_character(reader, text):
    with pytest.raises(ClingoError):
        reader(text)


@pytest.mark.parametrize(
    "verb, option, value", [("", "-c", 'n="é\\qb"'), ("check", "--plan", 'pour("é\\qb",2)')]
)
def test_nor_in_a_constant_or_a_plan(verb, option, value):
    run = command(f"{verb} {BOTTLE_WORDS}", option, value)
    assert run.returncode == 2 and "PANIC" not in run.stderr


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs a list of the open files")
def test_writing_out_removes_no_open_file_where_that_is_forbidden(monkeypatch, tmp_path):
    unlink = os.unlink

    def as_on_windows(path, **where):
        opened = (os.path.realpath(f"/proc/self/fd/{n}") for n in os.listdir("/proc/self/fd"))
        if os.path.basename(path) in map(os.path.basename, opened):
            raise PermissionError(path)
        unlink(path, **where)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "unlink", as_on_windows)
    monkeypatch.setattr(solver, "_REMOVES_OPEN_FILES", False)
    assert Solver("{a}.").write_out([("base",)]).startswith(b"asp")
    gc.collect()
    assert not list(tmp_path.iterdir())
