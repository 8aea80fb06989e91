"""Turns ordered ground rules into AND gates, once for each action.

With the action fixed, most atoms fold to a constant or to a wire that exists already. So inertia
vanishes, and only what the action really does remains.
"""

from typing import NamedTuple

from pysolve.search.circuit.components import literals_of
from pysolve.search.circuit.gates import FALSE, TRUE, Gates, add, conjoin, differ, disjoin
from pysolve.search.circuit.ordering import BROKEN, ON_ACTION, ON_QUERY, Ordered
from pysolve.search.circuit.packing import Fields
from pysolve.search.jit.kernels import Array, helper, kernel

LEGAL, ENDS_PLAN, NEW_VALUE, FAULT, FIRST_BIT = range(5)
"""An action's wires. The bits of the state after it come last, and then a word of numbers."""
COST_BITS, GUESS_BITS = 40, 23
"""That word holds the cost, and above it a guess at how far the goal is from there."""


_ALTERNATIONS = 5
"""Of the upper and the lower bound on a cycle of inertia. Unless they meet, there is an alarm."""


class Atoms(NamedTuple):
    """The atoms that mean something to a search, by their numbers in the ground program."""

    before: Array
    after: Array
    """Both by entry of the `Fields`; -1 where there is no such atom."""
    unknown: Array
    """Of the next state, but with no place in the fields."""
    picks: Array
    first_pick: Array
    """By action: the picks that it sets, and `query` if it is only for the last step."""
    costs: Array
    amounts: Array
    """By cost; -1 if it is not a whole number."""
    query: int
    """-1 if no goal is asked for."""


class Guess(NamedTuple):
    """A sum of terms: the atoms of `estimate/3`, or without any, the goals that are not met."""

    atoms: Array
    amounts: Array
    terms: Array
    """Scratch space for three rows of wires: all false, under the first action, and another."""
    width: int


@helper
def _wire_of(wires: Array, literal: int) -> int:
    return int(wires[literal] if literal > 0 else wires[-literal] ^ 1)


@helper
def _body(gates: Gates, numbers: Array, body: int, wires: Array, digits: Array) -> int:
    begin, end, stride = literals_of(numbers, body)
    if stride == 1:
        for at in range(begin, end):
            if _wire_of(wires, numbers[at]) == FALSE:
                return FALSE
        result = TRUE
        for at in range(begin, end):
            result = conjoin(gates, result, _wire_of(wires, numbers[at]))
        return result

    # A sum reaches its bound when a counter overflows that began that far below its top.
    bound, width = numbers[body + 1], 0
    if bound <= 0:
        return TRUE
    while 1 << width < bound:
        width += 1
    for bit in range(width):
        digits[bit] = TRUE if (1 << width) - bound >> bit & 1 else FALSE
    result = FALSE
    for at in range(begin, end, 2):
        wire = _wire_of(wires, numbers[at])
        if wire != FALSE:
            result = disjoin(gates, result, add(gates, digits[:width], numbers[at + 1], wire))
    return result


@helper
def _rule(gates: Gates, ordered: Ordered, atom: int, rule: int, wires: Array, digits: Array) -> int:
    """A choice derives what was picked, and a disjunction derives what alone was picked."""
    numbers, _, body, start = ordered.rules
    wire = TRUE
    if numbers[start[rule] + 1]:
        wire = wires[ordered.stand_in[atom]]
    elif numbers[start[rule] + 2] > 1:
        for other in numbers[start[rule] + 3 : body[rule]]:
            if other != atom:
                wire = conjoin(gates, wire, wires[ordered.stand_in[other]] ^ 1)
    if wire == FALSE:
        return FALSE
    return conjoin(gates, wire, _body(gates, numbers, body[rule], wires, digits))


@helper
def _derive(gates: Gates, ordered: Ordered, number: int, wires: Array, digits: Array) -> None:
    """The least fixpoint of one component. An atom without rules keeps the wire that it has."""
    members = ordered.atoms[ordered.first_atom[number] : ordered.first_atom[number + 1]]
    first_rule = ordered.rules.first_rule
    if first_rule[members[0]] == first_rule[members[0] + 1]:
        return
    for atom in members:
        wires[atom] = FALSE
    for _ in range(ordered.passes[number]):
        has_changed = False
        for atom in members:
            wire = FALSE
            for rule in range(first_rule[atom], first_rule[atom + 1]):
                wire = disjoin(gates, wire, _rule(gates, ordered, atom, rule, wires, digits))
            has_changed |= wire != wires[atom]
            wires[atom] = wire
        if not has_changed:
            return


@helper
def _derive_with_shadows(
    gates: Gates, ordered: Ordered, number: int, wires: Array, digits: Array
) -> int:
    """Each round assumes what the last one derived, and so gives by turns too much and too little.

    Returns when the last two differ. Elsewhere they are the only stable model.
    """
    members = ordered.atoms[ordered.first_atom[number] : ordered.first_atom[number + 1]]
    undecided = TRUE
    for turn in range(_ALTERNATIONS):
        for atom in members:
            if _has_shadow(ordered, atom):
                wires[ordered.stand_in[atom]] = wires[atom] if turn else FALSE
        _derive(gates, ordered, number, wires, digits)
        undecided = FALSE
        for atom in members:
            if _has_shadow(ordered, atom):
                undecided = disjoin(
                    gates, undecided, differ(gates, wires[atom], wires[ordered.stand_in[atom]])
                )
        if undecided == FALSE:
            break
    return undecided


@helper
def _has_shadow(ordered: Ordered, atom: int) -> bool:
    return bool(ordered.stand_in[atom] and not ordered.depends[ordered.stand_in[atom]])


@helper
def _derive_all(
    gates: Gates, ordered: Ordered, depending_on: int, wires: Array, digits: Array, undecided: Array
) -> None:
    """All atoms that depend on something; or all atoms, if that is 0."""
    cycle = 0
    for number in range(len(ordered.first_atom) - 1):
        is_due = (
            not depending_on
            or ordered.depends[ordered.atoms[ordered.first_atom[number]]] & depending_on
        )
        if cycle < len(ordered.shadowed) and ordered.shadowed[cycle] == number:
            if is_due:
                undecided[cycle] = _derive_with_shadows(gates, ordered, number, wires, digits)
            cycle += 1
        elif is_due:
            _derive(gates, ordered, number, wires, digits)


@helper
def _is_allowed(gates: Gates, ordered: Ordered, wires: Array) -> int:
    """Whether the rules derive just the guesses that were picked, and break no constraint."""
    allowed = wires[BROKEN] ^ 1
    for guess in ordered.guesses:
        allowed = conjoin(
            gates, allowed, differ(gates, wires[guess], wires[ordered.stand_in[guess]]) ^ 1
        )
    return int(allowed)


@helper
def _next_field(
    gates: Gates, fields: Fields, field: int, atoms: Atoms, wires: Array, bits: Array
) -> int:
    """Set the wires of a field's bits after the step. Returns when it lacks one single value."""
    entries = range(fields.first_entry[field], fields.first_entry[field + 1])
    shift, width = fields.shift[field], fields.width[field]
    is_same = True
    for entry in entries:
        after = wires[atoms.after[entry]] if atoms.after[entry] >= 0 else FALSE
        is_same &= after == (wires[atoms.before[entry]] if atoms.before[entry] >= 0 else FALSE)
    for bit in range(shift, shift + width):
        bits[bit] = 2 * (1 + bit) if is_same else FALSE
    if is_same:
        return FALSE
    some = several = FALSE
    for entry in entries:
        if atoms.after[entry] >= 0:
            wire = wires[atoms.after[entry]]
            some, several = (
                disjoin(gates, some, wire),
                disjoin(gates, several, conjoin(gates, some, wire)),
            )
            for bit in range(width):
                if fields.code[entry] >> bit & 1:
                    bits[shift + bit] = disjoin(gates, bits[shift + bit], wire)
    return several if fields.may_be_empty[field] else disjoin(gates, several, some ^ 1)


@helper
def _guess_terms(
    gates: Gates, ordered: Ordered, guess: Guess, wires: Array, digits: Array, terms: Array
) -> None:
    """The wire of each term of the guess. An unmet goal is a constraint that `query` breaks."""
    rules = ordered.rules
    for number in range(len(terms)):
        if len(guess.atoms):
            terms[number] = wires[guess.atoms[number]]
            continue
        body = rules.body[rules.first_rule[BROKEN] + number]
        begin, end, stride = literals_of(rules.numbers, body)
        depends = 0
        for at in range(begin, end, stride):
            depends |= ordered.depends[abs(rules.numbers[at])]
        is_goal = depends & ON_QUERY
        terms[number] = _body(gates, rules.numbers, body, wires, digits) if is_goal else FALSE


@helper
def _add_changes(gates: Gates, guess: Guess, old: Array, new: Array, total: Array) -> None:
    """An action changes few terms, so a guess is worked out from that of the first action."""
    mask = (1 << len(total)) - 1
    for number in range(len(new)):
        if new[number] != old[number]:
            add(gates, total, guess.amounts[number], conjoin(gates, new[number], old[number] ^ 1))
            add(
                gates,
                total,
                -guess.amounts[number] & mask,
                conjoin(gates, old[number], new[number] ^ 1),
            )


@kernel
def fold(
    gates: Gates,
    ordered: Ordered,
    fields: Fields,
    atoms: Atoms,
    guess: Guess,
    wires: Array,
    digits: Array,
    undecided: Array,
    outputs: Array,
) -> None:
    """Fill a row of `outputs` for each action."""
    for field in range(len(fields.shift)):
        for entry in range(fields.first_entry[field], fields.first_entry[field + 1]):
            wire = TRUE
            for bit in range(fields.width[field]):
                is_set = 2 * (1 + fields.shift[field] + bit)
                wire = conjoin(gates, wire, is_set if fields.code[entry] >> bit & 1 else is_set ^ 1)
            if atoms.before[entry] >= 0:
                wires[atoms.before[entry]] = wire
    _derive_all(gates, ordered, 0, wires, digits, undecided)

    for action in range(len(outputs)):
        row, picks = (
            outputs[action],
            atoms.picks[atoms.first_pick[action] : atoms.first_pick[action + 1]],
        )
        for pick in picks:
            wires[pick] = TRUE
        _derive_all(gates, ordered, ON_ACTION, wires, digits, undecided)
        legal = row[LEGAL] = _is_allowed(gates, ordered, wires)
        is_last = ordered.picks_query and atoms.query >= 0 and wires[atoms.query] == TRUE
        if is_last:
            row[ENDS_PLAN] = legal
        elif atoms.query >= 0:
            wires[atoms.query] = TRUE
            _derive_all(gates, ordered, ON_QUERY, wires, digits, undecided)
            row[ENDS_PLAN] = FALSE if ordered.picks_query else _is_allowed(gates, ordered, wires)
            now = 2 if action else 1
            _guess_terms(gates, ordered, guess, wires, digits, guess.terms[now])
            first = len(row) - GUESS_BITS
            for bit in range(first, first + guess.width):
                row[bit] = outputs[0, bit]
            total = row[first : first + guess.width]
            _add_changes(gates, guess, guess.terms[now - 1], guess.terms[now], total)
            wires[atoms.query] = FALSE
            _derive_all(gates, ordered, ON_QUERY, wires, digits, undecided)

        fault = unknown = has_cost = FALSE
        for field in range(len(fields.shift)):
            fault = disjoin(
                gates, fault, _next_field(gates, fields, field, atoms, wires, row[FIRST_BIT:])
            )
        for atom in atoms.unknown:
            unknown = disjoin(gates, unknown, wires[atom])
        if is_last:  # No play goes on from there, so it may as well stay where it is.
            for bit in range(len(row) - FIRST_BIT - COST_BITS - GUESS_BITS):
                row[FIRST_BIT + bit] = 2 * (1 + bit)
            fault = unknown = FALSE
        cost = row[-COST_BITS - GUESS_BITS : -GUESS_BITS]
        for number in range(len(atoms.costs)):
            wire = wires[atoms.costs[number]]
            if wire != FALSE:
                has_cost = disjoin(gates, has_cost, wire)
                amount = atoms.amounts[number]
                fault = disjoin(
                    gates, fault, wire if amount < 0 else add(gates, cost, amount, wire)
                )
        cost[0] = disjoin(gates, cost[0], has_cost ^ 1)
        row[NEW_VALUE] = conjoin(gates, legal, unknown)
        # A move that is legal only as the last one is a fault too, since the kernel would miss it.
        row[FAULT] = disjoin(
            gates, conjoin(gates, legal, fault), conjoin(gates, row[ENDS_PLAN], legal ^ 1)
        )
        for wire in undecided:
            row[FAULT] = disjoin(gates, row[FAULT], wire)
        for pick in picks:
            wires[pick] = FALSE
