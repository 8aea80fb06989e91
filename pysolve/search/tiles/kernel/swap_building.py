"""Builds pattern databases quickly, where every move swaps the hole with any neighbouring tile.

Then what can happen depends only on which cells the pattern occupies, and on the region of free
cells that the hole is in. Those two make a node of a small graph. Which tile stands on which of
the cells is an order, and a node keeps one bit for each. So one edge serves all orders at once.
"""

from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, helper, kernel, lowest_bit
from pysolve.search.tiles.kernel.building import MOST_CELLS_IN_A_MASK, UNREACHED, goal_placements
from pysolve.search.tiles.move_table import MoveTable


class Graph(NamedTuple):
    cells: Array
    """By set of occupied cells, ascending. A place in such a row is a slot."""
    masks: Array
    """By set: its cells as bits. The sets are sorted by these."""
    node_at: Array
    """By set, and by the hole's cell."""
    set_of: Array
    first_edge: Array
    """Both by node."""
    target: Array
    turn: Array
    """By edge: the row of `turned` for a tile that moves from one slot to another."""
    orders: Array
    """By order: the tile in each slot."""
    turned: Array
    """By turn and order: the order afterwards. Turn 0 changes nothing."""


def applies(table: MoveTable) -> bool:
    """The premise: only swaps, each of which can be undone, and no tile is special."""
    links = {(tile.source, tile.target) for move in table.moves for tile in table.tiles_of(move)}
    is_two_way = all((target, source) in links for source, target in links)
    fits = table.size <= MOST_CELLS_IN_A_MASK
    return table.only_swaps and table.treats_tiles_alike and is_two_way and fits


def graph_of(table: MoveTable, tiles: int) -> Graph:
    neighbours = np.zeros(table.size, np.int64)
    for source, end, _ in (tile for move in table.moves for tile in table.tiles_of(move)):
        neighbours[source] |= 1 << end
    cells = np.array(list(combinations(range(table.size), tiles)), np.int64)
    masks = (1 << cells).sum(axis=1)
    cells, masks = cells[np.argsort(masks)], np.sort(masks)
    node_at = np.full((len(cells), table.size), -1, np.int32)
    nodes = _find_regions(masks, neighbours, node_at)

    orders = np.array(list(permutations(range(tiles))), np.int64)
    turned = np.empty((1 + tiles * tiles, len(orders)), np.int32)
    turned[0] = np.arange(len(orders))
    for old, new in product(range(tiles), repeat=2):
        moved = np.insert(np.delete(orders, old, axis=1), new, orders[:, old], axis=1)
        turned[1 + old * tiles + new] = _numbers_of(moved, orders)

    most_edges = len(cells) * tiles * max(int(bits).bit_count() for bits in neighbours)
    set_of, first_edge = np.zeros((2, nodes + 1), np.int32)
    target, turn = np.empty((2, most_edges), np.int32)
    graph = Graph(cells, masks, node_at, set_of, first_edge, target, turn, orders, turned)
    _find_edges(graph, neighbours)
    return graph


def _numbers_of(rows: Array, orders: Array) -> Array:
    """`orders` are sorted, when read as digits."""
    digits = orders.shape[1] ** np.arange(orders.shape[1])[::-1]
    numbers: Array = np.searchsorted(orders @ digits, rows @ digits)
    return numbers


def build(table: MoveTable, graph: Graph, values: list[int], distances: Array) -> None:
    """Fill `distances`, indexed by the tiles' cells as digits, by a search back from the goal."""
    words = (len(graph.orders) + 63) // 64
    seen, now, later = np.zeros((3, len(graph.set_of) - 1, words), np.int64)
    places, holes = goal_placements(table, values, follows_hole=True)
    sets = np.searchsorted(graph.masks, (1 << places.astype(np.int64)).sum(axis=1))
    orders = _numbers_of(np.argsort(places, axis=1), graph.orders)
    for cell in table.homes(table.hole):
        fits = holes >> cell & 1 == 1
        nodes = graph.node_at[sets[fits], cell]
        np.bitwise_or.at(now, (nodes, orders[fits] >> 6), 1 << (orders[fits] & 63))

    by_set = np.full((len(graph.masks), len(graph.orders)), UNREACHED, np.uint8)
    depth, scratch = 0, np.empty(len(graph.orders), np.int32)
    while _sweep(graph, min(depth, UNREACHED - 1), seen, now, later, by_set, scratch):
        now, later, depth = later, now, depth + 1
    distances[:] = UNREACHED
    _spread(graph.cells, table.size**graph.orders, by_set, distances)


@kernel
def _find_regions(masks: Array, neighbours: Array, node_at: Array) -> int:
    """A flood fill of the free cells of each set. Returns the number of regions."""
    nodes = 0
    for number in range(len(masks)):
        unfilled = ~masks[number] & (1 << len(neighbours)) - 1
        while unfilled:
            edge = unfilled & -unfilled
            while edge:
                cell = lowest_bit(edge)
                node_at[number, cell] = nodes
                unfilled &= ~(1 << cell)
                edge = (edge | neighbours[cell]) & unfilled
            nodes += 1
    return nodes


@helper
def _position(ascending: Array, value: int) -> int:
    """The number of smaller items."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) // 2
        if ascending[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _find_edges(graph: Graph, neighbours: Array) -> None:
    node = edges = 0
    tiles = graph.cells.shape[1]
    for number in range(len(graph.masks)):
        cells, last_node = graph.cells[number], node
        for cell in range(len(neighbours)):
            last_node = max(last_node, graph.node_at[number, cell])
        while node <= last_node:
            for old in range(tiles):
                ends = neighbours[cells[old]]
                while ends:
                    end = lowest_bit(ends)
                    ends &= ends - 1
                    if graph.node_at[number, end] != node:
                        continue
                    after = _position(graph.masks, graph.masks[number] ^ 1 << cells[old] | 1 << end)
                    new = _position(graph.cells[after], end)
                    graph.target[edges] = graph.node_at[after, cells[old]]
                    graph.turn[edges] = 0 if new == old else 1 + old * tiles + new
                    edges += 1
            graph.set_of[node], graph.first_edge[node + 1] = number, edges
            node += 1


@kernel
def _sweep(
    graph: Graph, depth: int, seen: Array, now: Array, later: Array, by_set: Array, fresh: Array
) -> int:
    """One layer of breadth-first search. Returns the number of new states."""
    total, words = 0, now.shape[1]
    for node in range(len(now)):
        count = 0
        for word in range(words):
            bits = now[node, word] = now[node, word] & ~seen[node, word]
            seen[node, word] |= bits
            while bits:
                fresh[count] = 64 * word + lowest_bit(bits)
                count += 1
                bits &= bits - 1
        if not count:
            continue
        total += count
        known = by_set[graph.set_of[node]]
        for index in range(count):
            order = np.uint32(fresh[index])
            known[order] = min(known[order], depth)
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            there, turned = later[graph.target[edge]], graph.turned[graph.turn[edge]]
            if graph.turn[edge] == 0:
                for word in range(words):
                    there[word] |= now[node, word]
                continue
            for index in range(count):
                after = turned[np.uint32(fresh[index])]
                there[np.uint32(after >> 6)] |= 1 << (after & 63)
    return total


@kernel
def _spread(cells: Array, weights: Array, by_set: Array, distances: Array) -> None:
    """Copy the distances to where a search can find them without sorting its tiles."""
    for number in range(len(cells)):
        for order in range(len(weights)):
            index = 0
            for slot in range(cells.shape[1]):
                index += cells[number, slot] * weights[order, slot]
            distances[np.uint64(index)] = by_set[number, order]
