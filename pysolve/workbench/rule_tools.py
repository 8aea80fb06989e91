"""`profile` and `diff`, as the page shows them: sizes beside the lines, and a play on the board."""

from typing import Any

from pysolve.model.errors import InputError
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.reference import diff_against, reference_task
from pysolve.verbs.runner import Runner
from pysolve.workbench.setups import Setup


def sizes(runner: Runner, setup: Setup) -> dict[str, Any]:
    profile = runner.profile(setup.puzzle())
    lines = [
        place | {"size": rule.ground_rules[-1]}
        for rule in profile.rules
        for place in setup.files.message(rule.rule)["places"]
    ]
    largest = f" The largest rule is at {profile.rules[0].rule}." if profile.rules else ""
    return {"lines": lines, "note": setup.files.message(profile.verdict + largest)}


def difference(runner: Runner, setup: Setup) -> dict[str, Any]:
    """From the files as they are on disk; or, with no edit, from the rules without variants."""
    puzzle, files = setup.puzzle(), setup.files
    loaded = runner.task(puzzle)
    if any(files.is_edited(source.name) for source in loaded.rules.sources):
        settings = runner.settings._replace(variants=tuple(setup.variants))
        reference = RuleLoader(files.read_unedited).task(loaded.puzzle, settings)
        about = "The reference is these files without your edits."
    elif set(setup.variants) - {"core"} or setup.entry.rules:
        reference = reference_task(runner, puzzle, ())
        about = "No file is edited, so the reference is the puzzle's own rules, with no variant."
    else:
        raise InputError("Nothing has been changed yet: edit a rule, or switch a variant on.")
    found = diff_against(runner, puzzle, reference)
    # A line of the reference may have moved in the editor, so only the loaded rules get a link.
    note = files.message(" ".join([found.verdict, *found.notes, about]))
    is_ours = found._blames_loaded
    return {"moves": found.moves, "note": note if is_ours else note | {"places": []}}
