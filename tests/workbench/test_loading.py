"""The verdict, the board, the tabs and the command all follow one set of loaded rules."""

import shutil

import pytest
from support import BOTTLE_WORDS, ROOT, STEP, command, lines_of
from workbench.serving import Server

NINE_MOVES = STEP + ":- occurs(pour(3,2),t).\n"
RUSH_HOUR = "ooBoooooBoooAABooooooooooCCoooxooooo"


def plan_in(news):
    return [frame["move"]["action"] for frame in news["answer"]["film"]["frames"][1:]]


def plan_of_command(server, folder, label=None, **changes):
    """Does what the page says, in this folder."""
    shown = server.ask(label, **changes, kind="rules")["answer"]["command"]
    assert str(ROOT) not in str(shown)
    if file := shown["file"]:
        assert not (folder / file["name"]).exists()
        (folder / file["name"]).write_text(file["text"])
    run = command(shown["line"].removeprefix("pysolve "), "--json", cwd=folder)
    assert run.returncode == 0, run.stderr
    return lines_of(run)[0]["moves"]


@pytest.mark.parametrize(
    "label, changes, edited",
    [
        ("Jugs", {"variants": ["volume"], "cheapest": True}, "pour.lp"),
        ("Jugs", {"variants": ["leak"], "constants": 'x="a b=c" leak = 0'}, "leak.lp"),
        ("Sliding tiles", {"text": "4 1 3\n7 2 6\n9 5 8", "options": {"blank": "9"}}, "core.lp"),
        ("Sliding blocks", {"text": RUSH_HOUR, "options": {}}, "blocks.lp"),
        (
            "Sliding blocks",
            {"text": "..B.\nAAB.\n....\n.CCx", "options": {}, "variants": ["rush-hour"]},
            "rush-hour.lp",
        ),
        ("Water sort", {"text": "-,-,-\nA,B,-\nB,A,-\nA,B,-"}, "tubes.lp"),
        ("sokoban", {"text": "-#####\n#@ $.#\n#    #\n######"}, "my-rules.lp"),
        ("hanoi", {}, "core.lp"),
        ("a new puzzle", {}, None),
    ],
)
def test_the_command_gives_the_same_plan(label, changes, edited, server, tmp_path):
    files, plan = server.files(label, **changes), plan_in(server.ask(label, **changes))
    for name in ("core.lp", "my-rules.lp"):  # Downloads from earlier edits.
        (tmp_path / name).write_text(STEP + ":- occurs(A,t).")
    if edited:
        not_at_first = f"\n{STEP}:- occurs({plan[0]},t), holds(V,X,t-1) : init(V,X)."
        changes = changes | {"edits": {files[edited]["id"]: files[edited]["text"] + not_at_first}}
        before, plan = plan, plan_in(server.ask(label, **changes))
        assert plan != before
    assert plan_of_command(server, tmp_path, label, **changes) == plan


def test_a_file_that_changes_on_disk_changes_everything(page, lp, tmp_path):
    lp("% nothing yet\n")
    with Server(f"{BOTTLE_WORDS} --with edit.lp", tmp_path) as server:
        tab = page.open(server).tab
        tab.click("#tabs >> text=edit.lp")
        revision = server.ask(kind="rules")["answer"]["revision"]
        assert "answer" in server.ask(kind="position", revision=revision)
        lp(NINE_MOVES)
        assert server.ask(kind="position", revision=revision)["isOutdated"]
        page.shows("#verdict", "Solved in 9 moves")
        page.shows("#to-go", "9 moves to go")
        assert tab.input_value("#code") == NINE_MOVES
        assert tab.inner_text("#command").endswith("--with edit.lp")


def test_only_a_core_that_counts_has_a_tab(tmp_path):
    (folder := tmp_path / "my-rules").mkdir()
    for name in ("pour.lp", "core.lp"):
        shutil.copy(ROOT / "encodings" / name, folder)
    with Server(f"{BOTTLE_WORDS} --rules my-rules/pour.lp", tmp_path) as server:
        files = server.files()
        assert list(files) == ["my-rules/pour.lp", "my-rules.lp", "my-rules/core.lp"]
        core = files["my-rules/core.lp"]
        saved = {"file": core["id"], "text": core["text"] + NINE_MOVES, "stamp": core["stamp"]}
        assert core["canSave"] and server.request("/save", saved)[0] == 200
        assert len(plan_in(server.ask())) == len(plan_of_command(server, tmp_path)) == 9

        # Without its own core, the file gets the shipped one.
        pour = files["my-rules/pour.lp"]
        edits = {pour["id"]: pour["text"].replace('#include "core.lp".', "")}
        shipped = server.files(edits=edits)["core.lp"]
        assert not shipped["canSave"]
        assert "core.lp" in server.files(edits=edits | {shipped["id"]: "oops("})
        edits[shipped["id"]] = shipped["text"] + NINE_MOVES
        assert len(plan_of_command(server, tmp_path, edits=edits)) == 9


def test_a_file_called_my_rules_is_the_users_own(page, lp, tmp_path):
    lp("% mine\n", "my-rules.lp")
    with Server(f"{BOTTLE_WORDS} --with my-rules.lp", tmp_path) as server:
        tab = page.open(server).tab
        assert page.tabs() == ["pour.lp", "my-rules.lp", "core.lp"]
        tab.uncheck("#variants [name='my-rules.lp']")
        page.shows("#tabs [aria-selected=true]", "my-rules.lp")
        page.append(NINE_MOVES)
        page.shows("#verdict", "Solved in 9 moves")
        tab.check("#variants [name='my-rules.lp']")
        page.shows("#tabs", "my-rules.lp (Jugs) •")
        assert len(set(page.settled().tabs())) == 4
        name, text = page.download("#command-first button")
        (tmp_path / name).write_text(text)
        line = tab.inner_text("#command").removeprefix("pysolve ")
    assert lines_of(command(line, "--json", cwd=tmp_path))[0]["length"] == 9
    assert (tmp_path / "my-rules.lp").read_text() == "% mine\n"


def test_an_included_file_has_a_tab_and_a_discarded_edit_is_gone(page, lp, tmp_path):
    lp("% nothing yet\n", "extra.lp")
    with Server("", tmp_path) as server:
        tab = page.open(server).tab
        tab.click("#tabs >> text=my-rules.lp")
        page.append('#include "extra.lp".')
        tab.click("#tabs >> text=extra.lp")
        page.append(STEP + ":- occurs(A,t).")
        page.shows("#verdict", "Unsolvable")
        assert tab.is_enabled("#save") and tab.is_visible("#save")
        tab.click("#tabs >> text=my-rules.lp")
        page.confirm("#revert")
        page.shows("#verdict", "Solved in 7 moves")
        tab.click("#tabs >> text=extra.lp")
        page.confirm("#discard")
        assert page.settled().tabs() == ["pour.lp", "my-rules.lp", "core.lp"]
        assert tab.inner_text("#verdict").startswith("Solved in 7 moves")
