"""Objects are interchangeable only if neither a rule nor a fact tells them apart."""

import pytest
from support import CHECK, STEP, problem_of

from pysolve import Pour, Rules
from pysolve.rules.premises.sorts import Sorts
from pysolve.search.states.by_clingo import ClingoSpace

LAMPS = "lamp(a;b;c). init(on(L),no) :- lamp(L). action(flip(L)) :- lamp(L)." + STEP
LAMPS += "becomes(on(L),yes,t) :- occurs(flip(L),t).\n#program base.\n"


def space_of(path, **settings):
    return ClingoSpace(problem_of(Rules([path]), variants=["core"]), **settings)


def classes(space):
    return [" ".join(members) for members in space.symmetry.classes] if space.symmetry else []


@pytest.mark.parametrize(
    "text, expected",
    [
        ("", ["a b c"]),
        ("heavy(a).", ["a b c"]),
        (STEP + ":- occurs(flip(L),t), holds(on(M),no,t), L != M, holds(_,X,t), X < 3.", ["a b c"]),
        (STEP + ":- #count { L : holds(on(L),yes,t) } > 2.", ["a b c"]),
        (STEP + ":- #sum { 1,L : holds(on(L),yes,t) } > 2.", ["a b c"]),
        (STEP + "cost(2,L,t) :- occurs(flip(L),t).", ["a b c"]),
        (STEP + ":- occurs(flip(L),t), holds(L,_,t), holds(V,V,t).", ["a b c"]),
        ("near(a,b;b,a)." + STEP + ":- occurs(flip(L),t), near(L,M), action(flip(M)).", ["a b"]),
        ("near(a,b;b,c;c,a)." + STEP + ":- occurs(flip(L),t), near(L,M), action(flip(M)).", []),
        ("heavy(a)." + STEP + ":- occurs(flip(L),t), heavy(L).", ["b c"]),
        ("heavy((a,))." + STEP + ":- occurs(flip(L),t), heavy((L,)).", ["b c"]),
        ("goal(on(c),yes).", ["a b"]),
        (STEP + ":- occurs(flip(a),t).", ["b c"]),
        (STEP + ":- occurs(flip(a;a),t).", ["b c"]),
        (STEP + ":- occurs(flip((a;b)),t).", []),
        (STEP + ":- occurs(flip(L),t), L = b.", ["a c"]),
        (STEP + ":- occurs(A,t), A = flip(b).", ["a c"]),
        (STEP + "-holds(on(a),yes,t).", ["b c"]),
        ("#const star=flip(a)." + STEP + ":- occurs(star,t).", ["b c"]),
        (STEP + ":- #count { L : holds(on(L),yes,t); a : #true } > 2.", ["b c"]),
        (STEP + ":- occurs(flip(L),t), L < b.", []),
        (STEP + ":- p(a,t). :- q(b,t). :- p(L,t), q(L,t), occurs(flip(L),t).", []),
        (STEP + ":- q(b,t). :- p(a,t). :- occurs(flip(L),t), q(L,t), p(L,t).", []),
        (STEP + ":- occurs(flip(L),t), holds(L,_,t), holds(V,_,t), V < 3.", []),
        (STEP + ":- occurs(flip(_),t), p(_,t). :- p(X,t), X < 3.", ["a b c"]),
        (STEP + ":- occurs(flip(L),t), holds(on(M),no,t), L < M.", []),
        (STEP + ":- occurs(A,t), action(B), A < B.", []),
        (STEP + ":- occurs(flip(L),t), holds(on(-L),_,t).", []),
        (STEP + ":- occurs(flip(L),t), lamp(M), L+1 = 3.", []),
        (STEP + ":- occurs(flip(L),t), holds(on(M),X,t), M = X+1.", []),
        (STEP + ":- occurs(flip(L),t), #min { M : holds(on(M),no,t) } = 3.", []),
        (STEP + ":- occurs(flip(L),t), L { holds(on(M),no,t) }.", []),
        (STEP + "p(f(L,R),t) :- occurs(flip(L),t), p(R,t-1), R < 3.", []),
        (STEP + "cost(L,a,t) :- occurs(flip(L),t).", []),
        (CHECK + "estimate(L,a,t) :- holds(on(L),no,t).", []),
        ("{ heavy(a;b;c) }." + STEP + ":- occurs(flip(L),t), heavy(L).", []),
    ],
)
def test_classes(text, expected, lp):
    assert classes(space_of(lp(LAMPS + text))) == expected


def test_jugs_of_one_size_are_interchangeable_but_a_map_tells_them_apart():
    problem = problem_of(Pour((6, 3, 3), goal=2))
    assert classes(ClingoSpace(problem)) == ["2 3"]
    assert classes(ClingoSpace(problem, is_map=True)) == []


@pytest.mark.parametrize(
    "text, expected",
    [
        ("", ["a b c"]),
        ("near(a,b;b,a)." + STEP + ":- occurs(flip(L),t), near(L,M), action(flip(M)).", []),
        (STEP + ":- occurs(A,t), occurs(A,t-1).", []),
    ],
)
def test_a_map_merges_only_pieces(text, expected, lp):
    pieces = LAMPS.replace("on(L)", "L") + text
    assert classes(space_of(lp(pieces), is_map=True)) == expected
    assert classes(space_of(lp(pieces.replace("a;b;c", "-1;-2;3")), is_map=True)) == []


def test_keys_are_equal_just_for_swapped_states(lp):
    space = space_of(lp(LAMPS + "init(on(d),no). init(power,off)."))

    def key(lit, power="off"):
        values = {f"on({lamp})": "yes" if lamp in lit else "no" for lamp in "abcd"}
        return space.key(space.state_of(values | {"power": power}))

    assert key("a") == key("b") == key("c") and key("ab") == key("bc")
    assert len({key(""), key("a"), key("d"), key("ab"), key("a", "on")}) == 5


def test_an_atom_that_ties_two_objects_keeps_their_names(lp):
    """A ring of four and two pairs would look alike if each atom were described alone."""
    text = "init(to(X),X) :- X = 1..4. action(point(1..4,1..4))." + STEP
    space = space_of(lp(text + "becomes(to(X),Y,t) :- occurs(point(X,Y),t), holds(to(Y),_,t-1)."))
    ring, pairs = (
        {f"to({x})": y for x, y in zip("1234", ys, strict=True)} for ys in ("2341", "2143")
    )
    assert classes(space) == ["1 2 3 4"]
    assert space.key(space.state_of(ring)) != space.key(space.state_of(pairs))
    assert space.symmetry.objects(["holds(to(1),2,1)"]) == []
    assert not space.symmetry.is_exact(space.form.remembered)


def test_a_tie_is_not_described_as_if_it_had_one_end(lp):
    text = "init(to(X),X) :- X = 1..4. action(point(1..4,1..4))." + STEP
    space = space_of(lp(text + "becomes(to(X),Y,t) :- occurs(point(X,Y),t), holds(to(Y),_,t-1)."))
    keys = {
        space.key(space.state_of({f"to({x})": y for x, y in zip("1234", ys, strict=True)}))
        for ys in ("2341", "2413", "3421", "2143", "3412")
    }
    assert len(keys) == 5


def test_each_object_gets_the_atoms_of_its_class(lp):
    symmetry = space_of(lp(LAMPS.replace("on(L)", "(L,)") + "init(power,off).")).symmetry
    atoms = ["holds((b,),yes,1)", "holds(power,off,1)"]
    own = [{"holds((a,),yes,1)": f"holds(({lamp},),yes,1)"} for lamp in "abc"]
    assert symmetry.objects(atoms) == [own]
    assert symmetry.closure(atoms) == {*atoms, "holds((a,),yes,1)", "holds((c,),yes,1)"}


def test_the_sort_with_most_like_objects_is_taken(lp):
    dials = "init(dial(D),0) :- D = 1..4." + STEP + "becomes(dial(D),1,t) :- holds(dial(D),0,t-1)."
    assert classes(space_of(lp(LAMPS + dials))) == ["1 2 3 4"]


def test_a_tied_piece_does_not_keep_the_later_ones_apart(lp):
    text = "near(a,b;b,a). lamp(d)." + STEP + ":- occurs(flip(L),t), near(L,M), action(flip(M))."
    assert classes(space_of(lp(LAMPS.replace("on(L)", "L") + text), is_map=True)) == ["c d"]


@pytest.mark.parametrize(
    "rule, may_tie",
    [
        ("p(one(L),t) :- occurs(flip(L),t), lamp(L).", False),
        ("p(two(L,M),t) :- occurs(flip(L),t), lamp(L), lamp(M).", True),
        ("p(list(L,Rest),t) :- occurs(flip(L),t), lamp(L), p(Rest,t-1).", True),
    ],
)
def test_an_atom_ties_objects_if_it_has_room_for_two(rule, may_tie, lp):
    problem = problem_of(Rules([lp(LAMPS + STEP + rule)]), variants=["core"])
    sorts = Sorts(problem.form().kept, problem.constants)
    assert sorts.may_tie(("p", 2), sorts.of(("lamp", 1), 0)) == may_tie
