"""A command neither ignores one of its options nor destroys one of its files."""

import os
import shlex

import pytest
from support import BOTTLE_WORDS, BOTTLES, command

import pysolve
from pysolve.api.options import read_constants
from pysolve.cli.arguments import PUZZLE_VERBS, parse

FILES = {
    "a.csv": "capacities,goal\n5 3,2\n8 5 3,4\n",
    "b.csv": "capacities,goal\n3 2,1\n",
    "plan.txt": "1>2",
    "outer.lp": '#include "inner.lp".',
    "inner.lp": "% precious",
}


@pytest.mark.parametrize("verb", [verb for verb in PUZZLE_VERBS if verb != "compare"])
def test_a_second_rule_file_is_refused(verb):
    plan = "--plan 1>2" if verb == "check" else ""
    run = command(f"{verb} {BOTTLE_WORDS} {plan} --rules missing.lp --rules pour")
    assert run.returncode == 2 and "--rules takes one file" in run.stderr


@pytest.mark.parametrize(
    "line",
    [
        "pour 3,5 --goal 4 --goal 2",
        "--max-steps 0 pour 3,5 --max-steps=4",
        "pour 3,5 --engine auto --engine asp",
        "pour 3,5 -o a.svg --output b.svg",
        "encodings --copy a --copy b",
    ],
)
def test_two_values_for_one_option_are_refused(line):
    with pytest.raises(pysolve.InputError, match="is given twice"):
        parse(shlex.split(line))


def test_the_same_value_may_be_given_twice():
    assert parse(shlex.split("pour 3,5 --goal 4 --goal 4")).goal == "4"
    assert read_constants(["n=1", "n = 1"]) == {"n": "1"}
    with pytest.raises(pysolve.InputError, match="n is given twice"):
        read_constants(["n=1", "n=2"])


@pytest.mark.parametrize(
    "line",
    [
        "pour a.csv -o ./a.csv",
        "pour a.csv '?.csv' -o b.csv",
        "pour - -o a.csv",
        "check pour 5,3 --goal 2 --plan plan.txt -o plan.svg",
        "pour 5,3 --goal 2 --with outer.lp --print-program -o inner.lp",
        "pour 5,3 --goal 2 --with outer.lp -o inner.svg",
    ],
)
def test_the_output_never_replaces_an_input(line, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    os.symlink("plan.txt", tmp_path / "plan.svg")
    os.symlink("inner.lp", tmp_path / "inner.svg")
    with open(tmp_path / "a.csv") as given:
        run = command(line, cwd=tmp_path, stdin=given)
    assert run.returncode == 2 and "is an input of this command" in run.stderr
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES


def test_an_earlier_output_is_replaced_unless_it_is_read_only(tmp_path):
    (file := tmp_path / "plan.dot").write_text("earlier")
    (link := tmp_path / "link.dot").symlink_to(file)
    assert command(f"{BOTTLE_WORDS} -o", link).returncode == 0 and "digraph" in file.read_text()
    file.write_text("precious")
    file.chmod(0o444)
    run = command(f"{BOTTLE_WORDS} -o", link)
    assert (run.returncode, run.stdout) == (2, "") and "read-only" in run.stderr
    with pytest.raises(PermissionError, match="read-only"):
        pysolve.explore(BOTTLES).save(link)
    assert file.read_text() == "precious"
