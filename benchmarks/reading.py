"""Reading files of 10,000 and of 100,000 puzzles, in each family and each usual form.

python benchmarks/reading.py [--against PYTHON]

PYTHON is the interpreter of another installation, such as that of the last release.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SIZES = 10_000, 100_000
MOST_GROWTH = 12
"""Ten times the puzzles may take this many times as long."""
NOISE = 1.05

READ = """
import sys, time, pysolve
name, path = sys.argv[1:]
kind = getattr(pysolve, name)
began = time.process_time()
found = kind.read(["sokoban"], {"grid": path}) if name == "Rules" else kind.read([path], {})
count = sum(not isinstance(item, Exception) for item in found)
print(count, time.process_time() - began)
"""


def jugs(chance: random.Random) -> str:
    return " ".join(str(chance.randint(2, 99)) for _ in range(3))


def tiles(chance: random.Random) -> str:
    order = [*map(str, chance.sample(range(16), 16))]
    return "/".join(" ".join(order[at : at + 4]) for at in range(0, 16, 4))


def cars(chance: random.Random) -> str:
    return "BBooooooooooAAoooC" + "oooooC" + "".join(chance.sample(["DDo", "oEE", "FFF", "ooo"], 4))


def tubes(chance: random.Random) -> str:
    units = "".join(chance.sample("ABCDE" * 4, 20))
    return "/".join([*(units[at : at + 4] for at in range(0, 20, 4)), ".", "."])


def room(chance: random.Random) -> str:
    return f"#######\n#{''.join(chance.sample('@$.  ', 5))}#\n#     #\n#######"


FAMILIES: dict[str, tuple[str, Callable[[random.Random], str]]] = {
    "Pour": ("capacities", jugs),
    "Slide": ("board", tiles),
    "Blocks": ("board", cars),
    "Tubes": ("tubes", tubes),
    "Rules": ("grid", room),
}


def write_file(name: str, form: str, count: int) -> str:
    (key, make), chance = FAMILIES[name], random.Random(0)
    puzzles = [(f"p{number}", make(chance)) for number in range(count)]
    if form == "csv":
        return f"name,{key}\n" + "".join(f"{title},{text}\n" for title, text in puzzles)
    if form == "json":
        return "".join(json.dumps({"name": title, key: text}) + "\n" for title, text in puzzles)
    if name == "Rules":
        return "".join(f"; {title}\n{text}\n\n" for title, text in puzzles)
    return "".join(f"{title}: {text}\n" for title, text in puzzles)


def seconds_to_read(python: str, name: str, path: Path, count: int) -> float | None:
    """CPU time, imports of the readers included. None unless every puzzle is read."""
    try:
        command = [python, "-c", READ, name, str(path)]
        run = subprocess.run(command, capture_output=True, text=True, cwd=path.parent, timeout=120)
    except subprocess.TimeoutExpired:
        return None
    found = run.stdout.split()
    return float(found[1]) if found and int(found[0]) == count else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("families", nargs="*", default=list(FAMILIES))
    arguments, misses = parser.parse_args(), 0
    print(f"{'':14}{SIZES[0]:>9,}{SIZES[1]:>9,}{'growth':>8}{'other':>8}")
    for name in arguments.families:
        for form in ("lines",) if name == "Rules" else ("lines", "csv", "json"):
            with tempfile.TemporaryDirectory() as folder:
                path, times = Path(folder, "puzzles.txt"), []
                for count in SIZES:
                    path.write_text(write_file(name, form, count))
                    times.append(seconds_to_read(sys.executable, name, path, count) or float("inf"))
                other = arguments.against and seconds_to_read(arguments.against, name, path, count)
            few, many = times
            is_met = many / few <= MOST_GROWTH and (not other or many <= NOISE * other)
            misses += not is_met
            print(
                f"{name:8}{form:6}{few:9.2f}{many:9.2f}{many / few:8.1f}"
                f"{f'{other:.2f}' if other else '-':>8}{'' if is_met else '  MISSED'}"
            )
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
