"""`diff` on known slips, on each kind of program, and through the command."""

import csv
import json
from pathlib import Path

import pytest
from support import BOTTLE_WORDS, BOTTLES, CHECK, STEP, command, lines_of, run_diff

import pysolve
from pysolve import InputError, Pour, Rules, Slide, Tubes

CASES = Path(__file__).parent / "diff_cases"
SEARCHES = pytest.mark.parametrize("head_start", [None, 0], ids=["clingo", "compiled"])

FROGS = {kind: (CASES / f"frog-{kind}.lp").read_text() for kind in ("own", "fixed", "shared")}


@pytest.mark.parametrize(
    "line, status, length, kind",
    [
        (f"{BOTTLE_WORDS} --rules right.lp", "same", None, None),
        (f"{BOTTLE_WORDS} --rules full-jug.lp", "different", 1, "allowed"),
        (f"{BOTTLE_WORDS} --rules exact-fit.lp", "different", 2, "effect"),
        (f"{BOTTLE_WORDS} --rules exact-fit.lp --reference exact-fit.lp", "same", None, None),
        ("slide '1 2 3/4 0 5/7 8 6' --with wrap", "different", 2, "allowed"),
    ],
)
def test_the_known_cases(line, status, length, kind):
    run = command(f"diff {line} --json", cwd=CASES)
    found = json.loads(run.stdout)
    assert (found["status"], found["length"], found["kind"]) == (status, length, kind)
    assert (run.returncode, run.stderr) == (3 if length else 0, "")
    assert length == (found["moves"] and len(found["moves"]))


def test_a_slip_in_one_state_is_found_31_moves_deep(lp):
    hardest = [(8, 6, 7), (2, 5, 4), (3, "blank", 1)]
    cells = (
        f"holds(cell({r},{c}),{tile},t)"
        for r, row in enumerate(hardest, 1)
        for c, tile in enumerate(row, 1)
    )
    slip = lp(f"{CHECK}:- {', '.join(cells)}.")
    found = run_diff(Slide.parse("1 2 3/4 5 6/7 8 0"), variants=[slip])
    assert (found.kind, found.length, found.rule) == ("forbidden", 31, f"{slip}:2")
    assert found.play.states[-1] == ((8, 6, 7), (2, 5, 4), (3, 0, 1))


@SEARCHES
def test_a_limit_says_how_deep_the_two_agree(lp, head_start):
    late = [lp(f"{STEP}:- occurs(pour(1,2),t), t = 5.")]
    found = run_diff(BOTTLES, variants=late, max_steps=4, head_start=head_start)
    assert (found.status, found.depth, found.stopped) == ("unknown", 4, "steps")
    assert run_diff(BOTTLES, variants=late, max_steps=5, head_start=head_start).length == 5


@SEARCHES
def test_a_variable_of_one_side_is_not_compared(lp, head_start):
    counting = lp(f"init(last,none).\n{STEP}becomes(last,A,t) :- occurs(A,t).")
    found = run_diff(BOTTLES, variants=[counting], head_start=head_start)
    assert found.status == "same" and found.state_count > 21
    assert "only the loaded rules have last/0" in str(found)


def test_objects_are_not_merged_though_one_side_treats_them_alike(lp):
    picky = lp(f"{STEP}:- occurs(pour(2,1),t), holds(jug(3),0,t-1), holds(jug(2),2,t-1).")
    jugs = Pour((4, 2, 2), (4, 0, 0))
    assert run_diff(jugs, variants=[picky]).length == 2
    assert run_diff(jugs, reference=["pour", picky]).length == 2
    other = lp(f"{STEP}:- occurs(pour(3,1),t), holds(jug(2),0,t-1), holds(jug(3),2,t-1).")
    assert run_diff(jugs, reference=["pour", other]).length == 2
    tubes = Tubes.parse("AB/BA/.")
    assert run_diff(tubes).state_count > pysolve.explore(tubes).state_count


def test_costs_are_compared_without_being_asked_for():
    found = run_diff(BOTTLES, variants=["volume"])
    assert (found.kind, found.moves) == ("cost", ("pour(1,2)",))
    assert "costs 4; under the reference, 1" in found.reason


def test_a_stricter_goal_names_its_rule(lp):
    strict = lp(f"{CHECK}% Jug 2 ends full.\n:- query(t), not holds(jug(2),5,t).")
    found = run_diff(BOTTLES, variants=[strict])
    assert (found.kind, found.length, found.rule) == ("goal", 7, f"{strict}:3")


def test_the_start_can_differ(lp):
    banned = lp(f"{CHECK}:- holds(jug(3),0,t).")
    found = run_diff(BOTTLES, variants=[banned])
    assert (found.kind, found.moves, found.rule) == ("forbidden", (), f"{banned}:2")
    assert "The start is legal under the reference" in str(found)


def test_a_move_that_is_legal_only_as_the_last(lp):
    stops = lp(f"{CHECK}:- not query(t), holds(jug(1),8,t).")
    found = run_diff(BOTTLES, variants=[stops])
    assert (found.kind, found.length) == ("forbidden", 8)


def test_both_sides_have_one_start():
    found = run_diff(Pour((3, 5), goal=4), variants=["tap"])
    assert (found.kind, found.length) == ("allowed", 1)
    assert run_diff(Pour((3, 5), goal=4), variants=["tap"], reference=["tap"]).status == "same"


def test_rules_without_a_graph_of_states_are_never_the_same_by_default(lp):
    no_return = (
        f"{STEP}other(S,t) :- S = 0..t-1, holds(V,X,t), not holds(V,X,S).\n"
        ":- S = 0..t-1, not other(S,t)."
    )
    found = run_diff(BOTTLES, variants=[lp(no_return)])
    assert (found.kind, found.length) == ("forbidden", 2)
    harmless = [lp(no_return.replace("other(S,t).", "other(S,t), t > 9."))]
    found = run_diff(BOTTLES, variants=harmless, max_steps=2)
    assert (found.status, found.depth) == ("unknown", 2) and "No proof" in found.reason


@pytest.mark.parametrize("theirs", FROGS)
@pytest.mark.parametrize("ours", FROGS)
def test_programs_of_any_kind(lp, ours, theirs):
    reference = [lp(FROGS[theirs], "theirs.lp")]
    found = run_diff(Rules(lp(FROGS[ours])), reference=reference)
    assert found.status == "same"
    assert ("different names for the state" in str(found)) == ([ours, theirs].count("shared") == 1)
    found = run_diff(Rules(lp(FROGS[ours].replace("X+D > 5", "X+D > 4"))), reference=reference)
    assert (found.kind, found.length) == ("forbidden", 3) and found.rule and str(found)


@SEARCHES
@pytest.mark.parametrize("lamp, status", [("X", "same"), ("X+5*D*X*(X-3)", "different")])
def test_a_predicate_that_is_read_only_from_further_back(lp, head_start, lamp, status):
    rules = f"""at(0,0). #show hop/2. {CHECK} #external query(t). :- query(t), not at(4,t). {STEP}
    1 {{ hop(1..2,t) }} 1. at((X+D)\\5,t) :- at(X,t-1), hop(D,t).
    lit(X,t) :- at(X,t), hop(D,t), D = 2.
    """
    ours = rules.replace("lit(X,t)", f"lit({lamp},t)") + ":- lit(3,t-2), at(1,t)."
    theirs = rules + "was_lit(t) :- lit(3,t-1). :- was_lit(t-1), at(1,t)."
    found = run_diff(Rules(lp(ours)), [lp(theirs, "theirs.lp")], head_start)
    assert found.status == status and "lit/1" not in " ".join(found.notes)


@SEARCHES
@pytest.mark.parametrize("value, status", [(1, "same"), (2, "different")])
def test_a_variable_that_no_effect_spells_out(lp, head_start, value, status):
    full = "holds(jug(3),6,t-1)"
    ours = f"{STEP} sets(bell,1,t) :- {full}. becomes(V,X,t) :- sets(V,X,t)."
    theirs = lp(f"{STEP} becomes(bell,{value},t) :- {full}.", "theirs.lp")
    found = run_diff(BOTTLES, ["pour", theirs], head_start, variants=[lp(ours)])
    assert (found.status, found.notes) == (status, ())


def test_other_names_for_actions_are_told(lp):
    renamed = lp((CASES / "right.lp").read_text().replace("pour(", "tip("))
    found = run_diff(BOTTLES, rules=renamed)
    assert found.status == "different"
    assert "only the loaded rules have tip/2, and only the reference has pour/2" in str(found)


def test_the_reference_gets_the_instance_and_the_core(lp):
    rules = FROGS["shared"].replace('#include "core.lp".', "").replace("init(frog,0).", "")
    puzzle = Rules([lp(rules, "a.lp"), lp("init(frog,1).", "instance.lp")])
    found = run_diff(puzzle, variants=["core"], reference=[lp(rules, "b.lp")])
    assert (found.status, found.state_count) == ("same", 5)
    with pytest.raises(InputError, match="--reference"):
        run_diff(puzzle, variants=["core"])


def test_a_file_of_puzzles_is_marked(lp, tmp_path):
    puzzles = lp(
        '{"capacities": [3, 5], "start": [0, 3]}\n{"capacities": [2, 5], "start": [0, 1]}\n',
        "set.jsonl",
    )
    run = command(
        "diff pour",
        puzzles,
        "--rules",
        CASES / "exact-fit.lp",
        "--json",
        "-o",
        tmp_path / "marks.csv",
    )
    assert [found["status"] for found in lines_of(run)] == ["different", "same"]
    assert run.returncode == 3 and "The same game on 1 of 2 puzzles, 1 different." in run.stderr
    with open(tmp_path / "marks.csv") as file:
        assert [row["kind"] for row in csv.DictReader(file)] == ["effect", ""]


def test_the_function_and_its_page(tmp_path):
    found = pysolve.diff(BOTTLES, rules=CASES / "full-jug.lp")
    assert found.rule.endswith("pour.lp:22")
    found.save(tmp_path / "play.html")
    assert "A pour needs room" in (tmp_path / "play.html").read_text()


def test_costs_that_cannot_be_compared_are_never_the_same(lp):
    ranked = FROGS["fixed"] + "#minimize { 1@1,T : hop(1,T); 1@2,T : hop(2,T) }."
    reference = [lp(FROGS["fixed"], "theirs.lp")]
    found = run_diff(Rules(lp(ranked)), reference)
    assert found.status == "unknown" and "costs cannot be compared" in found.reason
    assert run_diff(Rules(lp(ranked + ":- hop(2,T).")), reference).length == 1
