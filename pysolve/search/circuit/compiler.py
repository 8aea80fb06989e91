"""From a ground step to a circuit that the kernel can run."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.rules.vocabulary import counted_amount
from pysolve.search.circuit import folding
from pysolve.search.circuit.actions import list_actions
from pysolve.search.circuit.folding import (
    COST_BITS,
    ENDS_PLAN,
    FAULT,
    FIRST_BIT,
    GUESS_BITS,
    LEGAL,
    NEW_VALUE,
)
from pysolve.search.circuit.gates import FALSE, TRUE, Gates, assign_rows, new_gates
from pysolve.search.circuit.grounding import GroundStep
from pysolve.search.circuit.ordering import BROKEN, Ordered, order_rules
from pysolve.search.circuit.packing import Packing
from pysolve.search.circuit.running import Netlist
from pysolve.search.jit.kernels import Array

_MOST_GATES = 16_000_000
_MOST_RULE_VISITS = 2 * 10**9


class Circuit(NamedTuple):
    packing: Packing
    netlist: Netlist
    actions: list[list[str]]
    """The terms of `occurs/2` that hold in each."""
    is_last: list[bool]
    """By action: whether it only ends a plan. The circuit does not say in which state."""
    rows: int
    """Of memory, to run it in."""
    has_numbers: bool
    """Whether each successor comes with a word for its cost and its guess."""
    has_estimate: bool
    """Whether that guess is the author's estimate, and not the number of unmet goals."""


def compile_step(
    step: GroundStep, packing: Packing, picks_one: bool, with_goal: bool, with_guess: bool
) -> Circuit:
    """Raises `NoShortcut` if the step is not a function of the state and a few actions."""
    ordered = order_rules(step)
    actions = list_actions(step, ordered, packing, picks_one)
    actions = sorted(
        (each for each in actions if with_goal or step.query not in each),
        key=lambda each: step.query in each,
    )
    if len(actions) * len(ordered.rules.body) > _MOST_RULE_VISITS:
        raise NoShortcut("there are too many actions and rules to fold")
    holder = ordered.holder
    atoms = folding.Atoms(
        _numbers([step.before[atom] for atom in packing.atoms]),
        _numbers(
            [holder(step.after[atom]) if atom in step.after else -1 for atom in packing.atoms]
        ),
        _numbers(
            [holder(number) for atom, number in step.after.items() if atom not in step.before]
        ),
        _numbers([holder(guess) for action in actions for guess in action]),
        _numbers([0, *accumulate(map(len, actions))]),
        _numbers([holder(number) for _, number in step.costs]),
        _numbers([int(amount) if amount.isdecimal() else -1 for amount, _ in step.costs]),
        step.query if with_goal and step.query else -1,
    )
    guess = _guess(step, ordered, with_guess)
    inputs = 64 * packing.words
    room = 2 ** (min(32 * len(ordered.rules.body), 1_000_000) + 100 * inputs).bit_length()
    while True:
        gates = new_gates(room, inputs)
        outputs = np.zeros((len(actions), FIRST_BIT + inputs + COST_BITS + GUESS_BITS), np.int64)
        wires, scratch = np.zeros(len(ordered.depends), np.int64), np.zeros(64, np.int64)
        undecided = np.zeros(len(ordered.shadowed), np.int64)
        folding.fold(
            gates, ordered, packing.fields, atoms, guess, wires, scratch, undecided, outputs
        )
        if gates.used[0] < room:
            break
        if (room := 4 * room) > 4 * _MOST_GATES:
            raise NoShortcut("the circuit would be too large")

    possible = np.flatnonzero((outputs[:, LEGAL] != FALSE) | (outputs[:, FAULT] != FALSE))
    names = {number: name for name, number in step.actions.items()}
    outputs, code, rows = _in_rows(gates, inputs, outputs[possible])
    has_numbers = with_guess or bool(step.costs)
    netlist = _netlist(code, outputs, packing.words, has_numbers)
    return Circuit(
        packing,
        netlist,
        [[names[guess] for guess in actions[action] if guess in names] for action in possible],
        [step.query in actions[action] for action in possible],
        rows,
        has_numbers,
        bool(len(guess.atoms)),
    )


def _guess(step: GroundStep, ordered: Ordered, is_wanted: bool) -> folding.Guess:
    atoms = [ordered.holder(number) for _, number in step.estimates]
    amounts = [counted_amount(amount) for amount, _ in step.estimates]
    if not atoms:
        amounts = [1] * int(np.diff(ordered.rules.first_rule)[BROKEN])
    if not is_wanted:
        atoms, amounts = [], []
    if (width := sum(amounts).bit_length()) > GUESS_BITS:
        raise NoShortcut("the estimate is too large")
    terms = np.zeros((3, len(amounts)), np.int64)
    return folding.Guess(_numbers(atoms), _numbers(amounts), terms, width)


def _numbers(values: list[int]) -> Array:
    return np.array(values, np.int64)


def _in_rows(gates: Gates, inputs: int, outputs: Array) -> tuple[Array, Array, int]:
    """The outputs as wires of rows, the code, and the number of rows."""
    count = int(gates.used[0])
    row, last_use, free = np.zeros((3, count), np.int32)
    code = np.empty((count, 3), np.int32)
    lines = assign_rows(gates, inputs, outputs.ravel(), row, last_use, free, code)
    return (
        2 * row[outputs >> 1].astype(np.int64) + (outputs & 1),
        code[:lines].copy(),
        int(row.max()) + 1,
    )


def _netlist(code: Array, outputs: Array, words: int, has_numbers: bool) -> Netlist:
    """Each bit of a successor is kept, is a constant, or is an effect to be fetched from a row."""
    padded = np.pad(outputs[:, FIRST_BIT:], ((0, 0), (0, 64 - COST_BITS - GUESS_BITS)))
    wires = padded.reshape(len(outputs), words + 1, 64)[:, : words + 1 if has_numbers else words]
    bit_numbers = np.arange(wires.shape[1] * 64).reshape(-1, 64)
    is_kept = (wires == 2 * (1 + bit_numbers)) & (bit_numbers < 64 * words)
    is_effect = ~is_kept & (wires > TRUE)
    masks = np.int64(1) << np.arange(64)
    return Netlist(
        code,
        outputs[:, LEGAL].copy(),
        outputs[:, ENDS_PLAN].copy(),
        np.unique(outputs[:, NEW_VALUE]),
        np.unique(outputs[:, FAULT]),
        np.where(is_kept, masks, 0).sum(axis=2),
        np.where(wires == TRUE, masks, 0).sum(axis=2),
        np.append(0, is_effect.sum(axis=2).cumsum()),
        np.nonzero(is_effect)[2].copy(),
        wires[is_effect],
    )
