"""Fuzz the readers: any input must give puzzles or an InputError, and give them quickly.

python benchmarks/fuzz_readers.py --seconds 300 --seed 1
"""

import argparse
import json
import pickle
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pysolve.families.blocks import Blocks
from pysolve.families.pour import Pour
from pysolve.families.slide import Slide
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle

SLOW_SECONDS = 5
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
        ],
        "goal": ["first", "snail", "1 2/3 0", "* *\n* _", "red blue/red _", "123456780", "AB/C_"],
        "blank": ["9", "#", "x", "", "3"],
        "size": ["2x2", "3", "2x4", "1x4"],
        "plan": ["LURD", "5 8, 2", "left up"],
    },
    Pour: {
        "text": [
            "10,5,6",
            "2.5L 500 ml 1/2 l",
            "Jugs\neasy: 10,5,6 --start 10,1,0 --goal 8,_,_\n3,5; 0,0; total=4",
            'name,capacities,goal\na,"10,5,6",8',
            "capacities: 10 5 6\nstart: 10 1 0\ngoal: 8",
            '[{"capacities": [1.5, 3, 2], "goal": [null, 1, null]}]',
        ],
        "goal": ["8,_,_", "4", "total=1 1/2", "0.25l"],
        "start": ["10,1,0", "0 0 0", "1e0,0"],
        "plan": ["1>3, 3 -> 2"],
    },
    Blocks: {
        "text": [
            "AAB/C.B/C.#",
            "Ring:\nA A A .\nA B A .\nA A A .\n\nGoal\n.AAA\n.A.A\n.AAA",
            "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\nbad",
            '{"board": ["AB.", "A.."], "goal": "..A/..A"}',
        ],
        "goal": [".../.../.AA", "..A\n..A"],
        "plan": ["A+2 B:DDL", "A down 2 and left 1"],
    },
}
PIECES = [
    *"0123456789 \t\n\r,;|/#%_.xX*-+=:[](){}\"'\\Aa",
    *"\0\x1b\xb2\xbd\u0663\uff14\u2502\ufeff\u0130\udc80",
    *("\n\n", "goal", "goal:", "--goal ", "null", "00", "1e99", "1/0", "9" * 12, "3x3", "in("),
]


def mutate(text: str, others: list[str], rng: random.Random) -> str:
    for _ in range(rng.choice((0, 1, 1, 2, 3, 8))):
        begin = rng.randint(0, len(text))
        end = min(len(text), begin + rng.choice((0, 0, 1, 1, 2, 6, 20)))
        other = rng.choice(others)
        new = rng.choice(("", *rng.choices(PIECES, k=3), other[rng.randint(0, len(other)) :]))
        repeats = rng.choices((1, 2, 5, 120, 20_000), (900, 50, 30, 19, 1))[0]
        if repeats > 1:
            new = (new or text[begin:end]) * repeats
        text = (text[:begin] + new + text[end:])[:200_000]
    return text


def exercise(puzzle: Puzzle, plan: str) -> None:
    """Whatever was accepted can be stated, shown and sent to another process."""
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    state = getattr(puzzle, "board", None) or puzzle.decode({})
    texts = puzzle.facts(), puzzle.title(), puzzle.goal_text() or "", puzzle.state_text(state)
    "".join(texts).encode()
    json.dumps(puzzle.state_json(state))
    puzzle.scene(state)
    puzzle.alternative()
    with suppress(InputError):
        for move in puzzle.split_moves(plan)[:5]:
            puzzle.read_move(move, state)


def try_once(family: type[Puzzle], case: dict[str, str], file: Path | None) -> str:
    options = dict(case)
    text, plan = options.pop("text"), options.pop("plan")
    if file:
        file.write_bytes(text.encode(errors="surrogateescape"))
    try:
        for puzzle in islice(family.read([str(file or text)], options), 20):
            if isinstance(puzzle, Puzzle):
                exercise(puzzle, plan)
    except InputError:
        return "refused"
    return "read"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, deadline = random.Random(arguments.seed), time.monotonic() + arguments.seconds
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        while (began := time.monotonic()) < deadline:
            family = rng.choice((Slide, Slide, Pour, Blocks))
            case = {
                key: mutate(rng.choice(texts), texts, rng)
                for key, texts in SAMPLES[family].items()
                if key in ("text", "plan") or rng.random() < 0.25
            }
            # Inline text that names a file, or standard input, would be opened.
            if any(text == "-" or text.startswith(("/", "..")) for text in case.values()):
                continue
            try:
                outcome = try_once(family, case, rng.choice((None, Path(folder, "input"))))
                if time.monotonic() - began > SLOW_SECONDS:
                    outcome = f"slow {family.family}"
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                outcome = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if outcome not in ("read", "refused") and outcomes[outcome] < 2:
                print(outcome, {key: text[:200] for key, text in case.items()}, flush=True)
            outcomes[outcome] += 1
    print(dict(outcomes))
    return 1 if outcomes.keys() - {"read", "refused"} else 0


if __name__ == "__main__":
    sys.exit(main())
