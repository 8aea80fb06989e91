"""A circuit as facts, so that clingo can reason about all its actions at once.

A node is a bit of the state, or a gate. A wire is the number of a node, with a minus if negated.

    _node(Node)
    _gate(Node,Wire,Wire)       the node is on if both wires are
    _turns_on(Entry,Node)       the node is on if the state has this entry
    _bit(Node,Field)
    _legal(Action,Wire)
    _writes(Action,Node,Wire)   the new value of a bit. The action keeps all others
"""

from collections.abc import Iterable

import numpy as np

from pysolve.search.circuit.compiler import Circuit
from pysolve.search.circuit.gates import FALSE, TRUE
from pysolve.search.circuit.running import Netlist
from pysolve.search.jit.kernels import Array
from pysolve.search.tiles.free_step import facts

_FIRST_BIT = 2
"""Node 1 is never on."""


def circuit_facts(circuit: Circuit) -> str:
    packing, fields = circuit.packing, circuit.packing.fields
    netlist, first_gate = circuit.netlist, _FIRST_BIT + 64 * packing.words
    # The circuit uses its rows again, so the node in a row changes along the code.
    node_in = list(range(1, first_gate + circuit.rows))

    def wire(of_row: int) -> int:
        return -node_in[of_row >> 1] if of_row & 1 else node_in[of_row >> 1]

    field_of_bit, turns_on, entry_with = {}, [], {}
    for entry, field in enumerate(packing.field_of_entries()):
        code = int(fields.code[entry])
        first = _FIRST_BIT + int(fields.shift[field])
        bits = range(first, first + fields.width[field])
        field_of_bit.update(dict.fromkeys(bits, field))
        spelling = frozenset(bit if code >> bit - first & 1 else -bit for bit in bits)
        turns_on += [(entry, bit) for bit in spelling if bit > 0]
        entry_with[spelling] = entry

    # A gate that only spells out an entry's bits is tied to the entry, which shortens the proof.
    gates = []
    spells = {each: frozenset([each]) for bit in field_of_bit for each in (bit, -bit)}
    for node, (left, right, row) in enumerate(netlist.code.tolist(), first_gate):
        left, right, node_in[row] = wire(left), wire(right), node
        if left in spells and right in spells:
            spells[node] = spells[left] | spells[right]
        if node in spells and spells[node] in entry_with:
            turns_on.append((entry_with[spells[node]], node))
        else:
            gates.append((node, left, right))

    writes = [
        (action, bit, wire(value))
        for action in range(len(netlist.legal))
        for bit, value in _written(netlist, action, field_of_bit).items()
    ]
    legal = list(map(wire, netlist.legal.tolist()))
    needed = {abs(each) for each in (*legal, *(value for _, _, value in writes))}
    for node, left, right in reversed(gates):
        if node in needed:
            needed |= {abs(left), abs(right)}
    return (
        facts("_node", zip(sorted(needed)))
        + facts("_gate", (gate for gate in gates if gate[0] in needed))
        + facts("_turns_on", turns_on)
        + facts("_bit", field_of_bit.items())
        + facts("_legal", enumerate(legal))
        + facts("_writes", writes)
    )


def _written(netlist: Netlist, action: int, bits: Iterable[int]) -> dict[int, int]:
    """The wire of each of these bits that the action does not keep."""
    words = netlist.kept_bits.shape[1]
    wires = dict.fromkeys(_bits_in(netlist.set_bits[action]), TRUE)
    for word in range(words):
        place = action * words + word
        for effect in range(netlist.first_effect[place], netlist.first_effect[place + 1]):
            bit = _FIRST_BIT + 64 * word + int(netlist.effect_bit[effect])
            wires[bit] = int(netlist.effect_wire[effect])
    kept = set(_bits_in(netlist.kept_bits[action]))
    return {bit: wires.get(bit, FALSE) for bit in bits if bit not in kept}


def _bits_in(words: Array) -> list[int]:
    """The nodes of the bits that are set."""
    bits = np.unpackbits(words.astype("<i8").view(np.uint8), bitorder="little")
    return [_FIRST_BIT + int(position) for position in np.flatnonzero(bits)]
