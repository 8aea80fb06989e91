"""Every family, through the same forms of file and the same slips."""

import json
from typing import NamedTuple

import pytest

from pysolve import Blocks, InputError, Pour, Rules, Slide, Tubes


class Family(NamedTuple):
    kind: type
    key: str
    texts: tuple[str, str]
    """Two puzzles, each on one line."""
    lists: tuple[list, list]
    bad: str

    def read(self, text, tmp_path, encoding="utf-8"):
        (path := tmp_path / "f").write_bytes(text.encode(encoding))
        if self.kind is Rules:
            return list(Rules.read(["sokoban"], {"grid": str(path)}))
        return list(self.kind.read([str(path)], {}))

    def puzzles(self):
        make = (lambda rows: Rules("sokoban", rows)) if self.kind is Rules else self.kind
        return [*map(make, self.lists)]

    def fill(self, form, name="easy"):
        a, b = self.texts
        parts = {"KEY": self.key, "BAD": self.bad, "TEXT1": a, "TEXT2": b, "NAME": name}
        parts |= {f"LIST{n}": json.dumps(rows) for n, rows in enumerate(self.lists, 1)}
        parts |= {f"REPR{n}": repr(rows) for n, rows in enumerate(self.lists, 1)}
        for mark, part in parts.items():
            form = form.replace(mark, part)
        return form


FAMILIES = {
    "pour": Family(Pour, "capacities", ("3 5", "8 5 3"), ([3, 5], [8, 5, 3]), "3 0"),
    "slide": Family(
        Slide, "board", ("1 2/0 3", "0 1/2 3"), ([[1, 2], [0, 3]], [[0, 1], [2, 3]]), "1 1/0 3"
    ),
    "blocks": Family(
        Blocks, "board", ("AA./.B#", "C../C.#"), (["AA.", ".B#"], ["C..", "C.#"]), "AA./.B"
    ),
    "tubes": Family(
        Tubes, "tubes", ("AB/BA/.", "CD/CD/."), (["AB", "BA", ""], ["CD", "CD", ""]), "AB/BB/."
    ),
    "rules": Family(
        Rules,
        "grid",
        ("#####/#@$.#/#####", "#####/#.$@#/#####"),
        (["#####", "#@$.#", "#####"], ["#####", "#.$@#", "#####"]),
        "#\\u0007#",
    ),
}
JSON = {
    "a line each": '{"name": "NAME", "KEY": LIST1}\n{"KEY": "TEXT2"}\n',
    "a list": '[\n {"name": "NAME", "KEY": "TEXT1"},\n {"KEY": LIST2}\n]',
    "wrapped": '{"version": 2, "set": [{"Title": "NAME", "KEY": LIST1}, {"KEY": LIST2}]}',
    "by name": '{"NAME": {"KEY": LIST1}, "other": {"KEY": LIST2}}',
    "last commas": '[{"name": "NAME", "KEY": LIST1,},\n // the second\n {"KEY": LIST2},]',
}
TEXT = {
    "as Python prints": "[{'name': \"NAME\", 'KEY': REPR1, 'goal': None}, {'KEY': REPR2}]",
    "under a title": 'Week 3\n\n[{"name": "NAME", "KEY": LIST1}, {"KEY": LIST2}]',
    "fenced": '```json\n{"name": "NAME", "KEY": LIST1}\n{"KEY": LIST2}\n```',
    "csv": "name,KEY\nNAME,TEXT1\n,TEXT2\n",
    "quoted": '"KEY","Name"\r\n"TEXT1","NAME"\r\n"TEXT2","b"\r\n',
    "excel": "sep=;\nWeek 3;;\n;;\n;name;KEY\n;NAME;TEXT1\n;;\n;b;TEXT2\n;Total;\n",
    "tabs": "# mine\nname\tKEY\tmoves\nNAME\tTEXT1\t1\nb\tTEXT2\t2\nTotal\t\t3\n",
    "markdown": "| name | KEY |\n|---|---|\n| NAME | TEXT1 |\n| b | TEXT2 |\n",
    "header again": "name,KEY\nNAME,TEXT1\n\nKEY,name\nTEXT2,b\n",
    "above a table": "NAME: TEXT1\n\nname,KEY\nb,TEXT2\n",
    "labels": "NAME: TEXT1\nb: TEXT2\n",
    "comments": "% mine\n// all mine\nNAME: TEXT1 % the first\n-----\nTEXT2 // the second\n",
    "titles": "Name: NAME\nTEXT1\n\nLevel 2\nTEXT2\n",
}
NAMES = ["easy", "Zo\xeb\u2019s \u21165 \u2013 x\xb2", "Bob's 2nd", "\u6c34 \uff11", "#1"]


def cases(json_forms, other_forms):
    """A level of `--grid` may hold any character, so it has no tables, labels or comments."""
    for name, family in FAMILIES.items():
        for title, form in (json_forms | ({} if name == "rules" else other_forms)).items():
            yield pytest.param(family, form, id=f"{name}: {title}")


@pytest.mark.parametrize("family, form", [*cases(JSON, TEXT)])
def test_forms_of_file(family, form, tmp_path):
    for name, encoding in zip(
        NAMES, ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32-be"], strict=True
    ):
        puzzles = family.read(family.fill(form, name), tmp_path, encoding)
        assert puzzles == family.puzzles()
        assert (puzzles[0].name, puzzles[0].notes) == (name, ())


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_lone_object_keeps_its_name(family, tmp_path):
    (puzzle,) = family.read(family.fill('{"name": "NAME", "KEY": LIST1}', "start"), tmp_path)
    assert puzzle.name == "start"


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n"])
def test_a_line_break_after_one_line(family, ending, tmp_path):
    text = family.texts[0] + ending
    inline = Rules("sokoban", text) if family.kind is Rules else family.kind.parse(text)
    assert [inline] == family.read(text, tmp_path) == family.puzzles()[:1]


JSON_SLIPS = {
    "key twice": ('{"KEY": LIST1}\n{"KEY": LIST1, "KEY": LIST2}', "given twice"),
    "cut short": ('{"KEY": LIST1}\n{"KEY": LIST2', "not valid JSON"),
    "other key": ('{"KEY": LIST1}\n{"kye": "TEXT2"}', "KEY"),
    "other key inside": ('{"set": [{"KEY": LIST1},\n{"kye": "TEXT2"}]}', "KEY"),
    "bad value": ('{"KEY": LIST1}\n{"KEY": "BAD"}', ""),
    "too deep": ('{"KEY": LIST1}\n{"KEY": ' + "[" * 30 + "]" * 30 + "}", "nested deeper"),
}
TEXT_SLIPS = {
    "bad line": ("TEXT1\nBAD", ""),
    "bad row": ("name,KEY\na,TEXT1\nb,BAD", ""),
    "failed formula": ("name,KEY\na,TEXT1\nb,#REF!", "#REF! is a spreadsheet's"),
    "failed formula first": ("KEY,name\nTEXT1,a\n#N/A,b", "#N/A is a spreadsheet's"),
    "failed formula in a line": ("TEXT1\n#VALUE! TEXT2", "#VALUE! is a spreadsheet's"),
    "empty cell": ("name,KEY,moves\na,TEXT1,1\nb,,2", "KEY"),
    "open quote": ('name,KEY\na,TEXT1\nb,"TEXT2', "never closed"),
    "extra field": ("name,KEY\na,TEXT1\nb,TEXT2,7", "more fields than the header"),
}


@pytest.mark.parametrize("family, slip", [*cases(JSON_SLIPS, TEXT_SLIPS)])
def test_a_slip_is_named_at_its_line_and_spoils_nothing_else(family, slip, tmp_path):
    form, cause = slip
    good, bad = family.read(family.fill(form), tmp_path)
    last_line = form.count("\n") + 1
    assert good == family.puzzles()[0] and isinstance(bad, InputError)
    assert f"f:{last_line}: " in str(bad) and family.fill(cause) in str(bad)
    assert ".parse" not in str(bad)
