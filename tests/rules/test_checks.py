"""Slips in rule files are told at their line, and correct files are met with silence."""

import re
import shlex

import pytest
from support import BOTTLES, CHECK, ROOT, STEP, command, solve

import pysolve
from pysolve import InputError, Pour, Rules, Slide

SLIPS = [
    (STEP + ":- ocurs(pour(1,3),t).", 2, "did you mean occurs?"),
    (STEP + ":- occurs(pour(1,3)).", 2, "occurs takes 2 arguments, not 1"),
    (STEP + ":- occurs(por(1,3),t).", 2, "did you mean pour?"),
    (STEP + ":- occurs(pour(1),t).", 2, "pour takes 2 arguments"),
    (STEP + ":- holds(jg(1),3,t).", 2, "did you mean jug?"),
    (STEP + ":- occurs(pour(1,4),t).", 2, "they look like pour(1,2)"),
    (STEP + ":- occurs(fill(1),t).", 2, "no action fill(1)"),
    (STEP + ":- holds(4,jug(1),t).", 2, "no variable 4"),
    ("goal(jug(4),1).", 1, "no variable jug(4)"),
    (STEP + "becomes(jugg(1),0,t) :- occurs(pour(1,2),t).", 2, "did you mean jug?"),
    (STEP + ":- raining(t).", 2, "#defined raining/1"),
    ("\nactoin(wait).", 2, "did you mean action?"),
    (STEP + "cost(2,t).", 2, "cost takes 3 arguments"),
    (":- occurs(pour(1,3),t).", 1, "#program step(t)."),
    ("#program step(k).\n:- occurs(pour(1,3),t).", 2, "calls it k"),
    (":- occurs(pour(1,3),T).", 1, "never sees occurs"),
    (STEP + ":- occurs(A,t), occurs(A,t+1).", 2, "later step"),
    (STEP + "sunny.\n:- not sunny.", 2, "derived again at every step"),
    (CHECK + ":- goal(V,X), not holds(V,X,t).", 2, "add query(t)"),
    (CHECK + "\n:- not holds(jug(2),3,t).", 3, "add query(t)"),
    (
        STEP + "% Spill.\nbecomes(jug(1),0,t) :- occurs(pour(1,3),t).",
        3,
        "two values",
    ),
    ("init(jug(1),3).", 1, "two values"),
    (STEP + ":- occurs(pour(A,B),t), A/(B-B) = 1.", 2, "operation undefined"),
    (STEP + ":- occurs(pour(A,B),t), @heavy(A) = 1.", 2, "heavy"),
    (STEP + "#minimize { 1,t : occurs(pour(1,3),t) }.", 2, "--cheapest"),
    (STEP + '#include "tap.lp".\n:- capacity(9,9).', 2, "`base` again"),
]


@pytest.mark.parametrize("text, line, advice", SLIPS)
def test_a_slip_is_told_at_its_line(text, line, advice, lp):
    path = lp(text)
    warnings = solve(BOTTLES, variants=[path], max_steps=8).warnings
    assert any(w.startswith(f"{path}:{line}: ") and advice in w for w in warnings), warnings


def test_a_variable_that_loses_its_value(lp):
    core = (ROOT / "encodings/core.lp").read_text()
    lp(re.sub(r"% Every other variable.*?\n\n", "", core, flags=re.S), "core.lp")
    rules = lp((ROOT / "encodings/pour.lp").read_text(), "pour.lp")
    assert "has no value" in solve(BOTTLES, rules=rules).warnings[0]


@pytest.mark.parametrize("value", ["blnk", "0", "empty", '"blank"'])
def test_a_misspelt_blank(lp, value):
    path = lp(STEP + f":- holds(cell(1,1),{value},t).")
    (warning,) = solve(Slide.parse("1 2/0 3"), variants=[path]).warnings
    assert f"no value {value}" in warning and warning.rstrip("?").endswith(" blank")


def test_an_unknown_constant():
    (warning,) = solve(BOTTLES, variants=["leak"], constants={"leek": 2}).warnings
    assert "did you mean leak?" in warning


@pytest.mark.parametrize(
    "text",
    [
        "#defined wet/1.\n" + STEP + ":- wet(t).",
        "query(7).",
        "wanted(dry). query(What) :- wanted(What).",
        STEP + "query(full(t)) :- holds(jug(2),5,t).",
        STEP + "becomes(lamp,on,t) :- occurs(pour(2,3),t).\n:- holds(lamp,on,t), t < 0.",
        "#const big=1.\n" + STEP + ":- occurs(pour(big,(2;3)),t), holds(jug(big),big*0,t-1).",
        "first(X) :- holds(jug(1),X,T), T = 0.\n" + STEP + ":- first(-1).",
        STEP + "poured(t) :- occurs(pour(_,_),t).\n#show poured/1.",
        STEP + ":- goal(V,X), holds(V,X,t-1), not holds(V,X,t).",
        "first(J) :- holds(jug(J),0,0).\n" + STEP + ":- first(J), occurs(pour(J,J),t).",
        '% café “quoted”\nname("é").\n%* nested %* twice *% *%',
    ],
)
def test_a_correct_file_is_met_with_silence(text, lp):
    result = solve(BOTTLES, variants=[lp(text)])
    assert (result.warnings, result.length) == ((), 7)


@pytest.mark.parametrize("encoding", pysolve.encodings(), ids=lambda encoding: encoding.name)
def test_each_shipped_files_own_command_solves_a_puzzle(encoding, lp):
    with open(encoding.path) as file:
        words = shlex.split(re.search(r"% Run +pysolve (.*)", file.read())[1])
    own = lp("init(lamp,off). goal(lamp,on). action(flip).\n" + STEP + "becomes(lamp,on,t).")
    run = command("", *(own if word == "my-puzzle.lp" else word for word in words))
    assert (run.returncode, run.stderr) == (0, "")


ERRORS = [
    ("a.\nb :- c\nd.", 3, "syntax error"),
    ("a.\nb", 2, "syntax error"),
    (STEP + "p(X,t) :- not q(X).", 2, "unsafe variable X"),
    (STEP + "used(A) :- occurs(A,t).", 2, "give its head the time"),
    ("a.\nname(“x”).", 2, "left double quotation mark"),
    ("a\u00a0:- b.", 1, "no-break space"),
    ("\ncafé.", 2, "only in a comment or a string"),
    ("a.\n%***** a banner\nb.", 2, "block comment"),
    ('#include "nowhere.lp".', 1, "does not exist"),
    ("\np(" + "f(" * 2000 + ")" * 2001 + ".", 2, "nest more than"),
    ("#const t=7.", 1, "step number"),
    (STEP + "query(t) :- holds(jug(1),8,t).", 2, "derives query"),
    (CHECK + "{ query(t) }.", 2, "only the driver may set"),
    ("{ early }.\nquery(2) :- early.", 2, "a name of your own"),
    ("#script (python)\nx = 1\n#end.", 1, "--allow-scripts"),
    ("#script (lua)\nx = 1\n#end.", 1, "only Python"),
]


@pytest.mark.parametrize("text, line, cause", ERRORS, ids=[error[2] for error in ERRORS])
def test_a_broken_file_is_refused_at_its_line(text, line, cause, lp):
    path = lp(text)
    with pytest.raises(InputError) as refusal:
        solve(BOTTLES, variants=[path], engine="plain")
    assert str(refusal.value).startswith(f"{path}:{line}: ") and cause in str(refusal.value)


LAMPS = """\
action(flip(lamp(1..2)); flip(wire(1..2)); push).
init((lamp(1..2); door),0). init(wire(1..2),1). goal(door,1).
#program step(t).
becomes(Switch,1-X,t) :- occurs(flip(Switch),t), holds(Switch,X,t-1).
becomes(door,1,t) :- occurs(push,t), holds(lamp(L),1,t-1) : holds(wire(L),1,t-1).
"""


def test_a_condition_that_clingo_cannot_ground_is_named_with_a_cure_that_works(lp):
    path = lp(LAMPS)
    with pytest.raises(InputError, match=rf"^{re.escape(path)}:5: .*a condition") as refusal:
        solve(Rules([path]), variants=["core"])
    copy = str(refusal.value).split("`")[1]
    cured = LAMPS.replace(": holds(wire(L),1,t-1)", ": was(wire(L),1,t)") + copy
    assert solve(Rules([lp(cured)]), variants=["core"]).length == 3


def test_a_bad_cost_is_not_blamed_on_a_rule_with_a_good_one(lp):
    path = lp(STEP + "cost(I-J,way,t) :- occurs(pour(I,J),t).\ncost(3,fee,t).")
    with pytest.raises(InputError, match=rf"^{re.escape(path)}:2: pour.* costs -"):
        solve(BOTTLES, variants=[path], cheapest=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_rules_from_any_editor(encoding, ending, lp):
    text = f"% é\n{STEP}:- occurs(pour(1,3),t).\n".replace("\n", ending)
    lp(text.encode(encoding), "inner.lp")
    assert solve(BOTTLES, variants=[lp('#include "inner.lp".')]).length == 9


@pytest.mark.parametrize("part", ["stepp(t)", "step", "check(t,u)"])
def test_rules_that_would_never_be_used_are_refused(part, lp):
    with pytest.raises(InputError, match=r"edit.lp:1: .* would never be used; did you mean"):
        solve(BOTTLES, variants=[lp(f"#program {part}.\n:- occurs(pour(1,3),t).")])


def test_telingos_dialect_is_named(lp):
    with pytest.raises(InputError, match="telingo"):
        solve(Rules(lp("#program initial. dark. #program dynamic. { switch }. lit :- switch.")))


def test_a_variant_given_as_the_whole_rules():
    with pytest.raises(InputError, match="no rule reads the puzzle's goal"):
        solve(Pour((8, 5), goal=4), rules=ROOT / "encodings/tap.lp")


def test_a_program_without_its_instance_or_steps(lp):
    with pytest.raises(InputError, match="nothing starts"):
        solve(Rules([ROOT / "encodings/pour.lp"]))
    with pytest.raises(InputError, match="no time in it"):
        solve(Rules([lp("a.")]))


def test_a_setting_that_matches_nothing():
    (warning,) = solve(
        Slide.parse("1 2/0 3"), variants=["locked"], constants={"locked": 9}
    ).warnings
    assert "locked.lp:" in warning and "9 is not a tile" in warning


def test_a_weight_that_is_no_number_is_told_once(lp):
    rule = lp(STEP + ":- #sum { Tile,t : holds(_,Tile,t) } > 1000.")
    (warning,) = solve(Slide.parse("0 1 2/4 5 3"), variants=[rule], engine="plain").warnings
    assert "edit.lp:2: a tuple is ignored" in warning
