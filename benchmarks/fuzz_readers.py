"""Fuzzes the readers with atheris: any input must give puzzles or an InputError, and quickly.

pip install atheris && python benchmarks/fuzz_readers.py -max_total_time=300 -seed=1
"""

import json
import pickle
import sys
import tempfile
from contextlib import suppress
from itertools import islice, product
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pysolve"]):
    import pkgutil
    from importlib import import_module

    import pysolve.puzzles
    import pysolve.puzzles.reading
    from pysolve.model.errors import InputError
    from pysolve.model.puzzle import Puzzle
    from pysolve.puzzles.blocks.puzzle import Blocks
    from pysolve.puzzles.custom.lurd import _split_lurd
    from pysolve.puzzles.custom.puzzle import Rules
    from pysolve.puzzles.pour.puzzle import Pour
    from pysolve.puzzles.reading.plans import read_plan
    from pysolve.puzzles.slide.puzzle import Slide
    from pysolve.puzzles.tubes.puzzle import Tubes

    for package in (pysolve.puzzles.reading, pysolve.puzzles):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)

SEPARATOR = b"\x1f"
"""An input is a byte that picks the family, and then that family's fields."""
IN_A_FILE = 125
"""From this first byte on, the text is read from a file."""
SAMPLES: dict[type[Puzzle], dict[str, list[str]]] = {
    Slide: {
        "text": [
            "4 1 3/7 2 6/0 5 8",
            "3\n413\n726\n_58\n\n2 2\n1 2\n0 3\n0",
            "Title;;\n4;1;3\n7;2;6\n;5;8\n;;\nGoal:\n1 2 3\n4 5 6\n7 8 0",
            ",0,1,2\n0,4,1,3\n1,7,2,6\n2,0,5,8",
            "+-+-+\n|1| |\n+-+-+\n|3|2|",
            "4 1 3\n7 2 6\n  5 8",
            "a 1,2,3,4,5,6,7,0,8\n2 4 1 3 7 2 6 0 5 8 6\n123456708 # note",
            "x = [[1, 2],\n [None, 3]]\n[[1.0,\n2.0],[0,3]]",
            '{"name": "a", "board": [[1, 2], [0, 3]], "goal": "first", "size": 2}',
            "dim((1..2,1..2)). in(1,1,1). in(1,2,2;2,2,3).\ngo(1,1,1). go(1,2,2). go(2,1,3).",
            "red red\n_ blue",
            "int[][] goal = {{1,2},{3,0}};\n% Start\n1 2\n0 3\n3x2:1,2,3,0,4,5",
            'name,board,goal\n"a\nb",1 2/0 3,first',
            '{"goal": ["12", "30"], "puzzles": [{"start": {"board": [1, 2, null, 3]}}]}',
        ],
        "goal": ["first", "snail", "1 2/3 0", "* *\n* _", "red blue/red _", "123456780", "AB/C_"],
        "blank": ["9", "#", "x", "", "3"],
        "size": ["2x2", "3", "2x4", "1x4"],
        "plan": ["LURD", "5 8, 2", "left up", "u2r2"],
    },
    Pour: {
        "text": [
            "10,5,6",
            "2.5L 500 ml 1/2 l",
            "Jugs\neasy: 10,5,6 --start 10,1,0 --goal 8,_,_\n3,5; 0,0; total=4",
            'name,capacities,goal\na,"10,5,6",8',
            "Target:\n4\nJug A: 3\nJug B: 5\n\njug1,jug2,goal\n3,5,4",
            "capacities: 10 5 6\nstart: 10 1 0\ngoal: 8",
            '[{"capacities": [1.5, 3, 2], "goal": [null, 1, null]}]',
        ],
        "goal": ["8,_,_", "4", "total=1 1/2", "0.25l"],
        "start": ["10,1,0", "0 0 0", "1e0,0"],
        "plan": [
            "1>3, 3 -> 2",
            "occurs(pour(1,2),1)",
            '{"moves": ["fill(1)"]}',
            "fill 1; pour 2 from jug 1 into jug 2",
            '{"Call": [{"Witnesses": [{"Value": ["occurs(wait,2)"]}]}]}',
        ],
    },
    Blocks: {
        "text": [
            "AAB/C.B/C.#",
            "Ring:\nA A A .\nA B A .\nA A A .\n\nGoal\n.AAA\n.A.A\n.AAA",
            "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\nbad",
            '{"board": ["AB.", "A.."], "goal": "..A/..A"}',
            "car,orientation,col,row,length\nX,H,1,3,2\nAB,V,4,2,3",
            '{"size": 4, "cars": [{"x": 0, "y": 1, "horizontal": true, "length": 2}]}',
            "Title\n#####\n#Aa #\n#####\n% Goal\n00000\n00A00\n00000",
            "2 3\nA,A,\n,x,B\ngoal: A:right",
        ],
        "goal": [".../.../.AA", "..A\n..A", "A:right", "A:2,2 B:top"],
        "size": ["6", "3x3"],
        "plan": ["A+2 B:DDL", "A down 2 and left 1"],
    },
    Tubes: {
        "text": [
            "easy: ABAB/BABA/.",
            "Level 3\nTube 1: red, blue\nTube 2: blue, red\nTube 3:\nGoal:\nred red\nblue blue\n-",
            "3 2\n1 2\n2 1\n0 0\n\n3\nAB\nBA\n\n",
            "3;2;r,b;b,r;e,e;",
            "height: 2\ntubes: 3\n{A, B},\n{B, A}",
            "x = {{1,2},{2,1},{}};\n[('a', 'b'), ('b', 'a'), ()]",
            '{"height": 2, "easy": ["AB", "BA", ""], "b": {"tubes": "AB/BA/.", "topFirst": true}}',
            "name,tube1,tube2,tube3\na,AB,BA,.\nTotal,,,",
            "tube,top,bottom\n1,a,b\n2,b,a\n3,,",
        ],
        "height": ["2", "4.0"],
        "plan": ["(1,3) (2,1)", "from,to\n1,3"],
    },
    Rules: {
        "text": [
            "#####/#@$.#/#####",
            "Notes\n\nOne\n\n#####\n#@$.#\n#####\nSolution\nR\nComment:\nx\nComment-End:",
            "; a\n5#|#@$.#|2(2#)#\n\n5#\n#3-#\n5#\nTitle: b",
            '<?xml version="1.0"?><Levels><Level Id="a"><L>###</L><L>#@#</L></Level></Levels>',
            '{"files": ["hanoi"], "grid": ["a", "b"], "start": {"disc(1)": 2}, "name": "a"}',
        ],
        "plan": ["Solution\nu2R 2(lu)", "up left"],
    },
}


def exercise(puzzle: Puzzle, plan: str) -> None:
    """Whatever was accepted can be stated, shown and sent to another process."""
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    state = getattr(puzzle, "board", None) or puzzle.decode({})
    texts = puzzle.facts(), puzzle.title(), puzzle.goal_text() or "", puzzle.state_text(state)
    "".join(texts).encode()
    json.dumps(puzzle.state_json(state))
    puzzle.scene(state)
    puzzle.alternative()
    puzzle.under(["rush-hour"]).facts()
    puzzle.goal_advice()
    split_moves = _split_lurd if isinstance(puzzle, Rules) else puzzle.split_moves
    with suppress(InputError):
        for move in read_plan(plan, ["wait", "fill(1)", "pour(1,2)"], split_moves)[:5]:
            if move.form == "notation":
                puzzle.read_move(move.text, state)
                puzzle.why_meaningless(move.text, state)


def try_once(data: bytes, file: Path) -> None:
    kind = data[0] if data else 0
    family = list(SAMPLES)[kind % len(SAMPLES)]
    fields = dict(zip(SAMPLES[family], data[1:].split(SEPARATOR), strict=False))
    options = {key: text.decode(errors="surrogateescape") for key, text in fields.items() if text}
    # Inline text that names a file, or standard input, would be opened.
    if any(text.strip() == "-" or text.startswith(("/", "..", "~")) for text in options.values()):
        return
    text, plan = options.pop("text", ""), options.pop("plan", "")
    if kind >= IN_A_FILE:
        file.write_bytes(fields["text"])
        text = str(file)
    arguments, options = (["a.lp"], {"grid": text}) if family is Rules else ([text], options)
    with suppress(InputError):
        for puzzle in islice(family.read(arguments, options), 20):
            if isinstance(puzzle, Puzzle):
                exercise(puzzle, plan)


def write_seeds(folder: Path) -> None:
    seeds: list[bytes] = []
    for kind, samples in enumerate(SAMPLES.values()):
        for text, (key, values) in product(samples["text"], list(samples.items())[1:]):
            for value in ("", *values):
                fields = ({"text": text, key: value}.get(name, "").encode() for name in samples)
                seeds.append(bytes([kind + IN_A_FILE * (len(seeds) % 2)]) + SEPARATOR.join(fields))
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as scratch:
        write_seeds(Path(corpus))
        arguments = [*sys.argv, "-timeout=10", corpus]
        atheris.Setup(arguments, lambda data: try_once(data, Path(scratch, "input")))
        atheris.Fuzz()
