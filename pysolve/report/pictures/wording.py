"""Text that several pictures share."""

import re

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.model.words import counted

# XML cannot hold these even when escaped.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def title_line(puzzle: Puzzle) -> str:
    title = puzzle.title()
    return f"{puzzle.name}: {title}" if puzzle.name else re.sub("^a ", "A ", title)


def goal_line(puzzle: Puzzle) -> str:
    """The goal on one line; empty if there is none."""
    goal = puzzle.goal_line()
    return f"Goal: {goal}" if goal else ""


def graph_line(puzzle: Puzzle, graph: StateGraph) -> str:
    """The size of a graph, and what it shows about the goal."""
    size = counted(len(graph.states), "state")
    if graph.edges:
        size += f" and {counted(len(graph.edges), 'move')}"
    if len(set(graph.states)) < len(graph.states):
        size += " (states that look alike differ in what the rules remember)"
    if graph.follows_play:
        cut = f"Only this picture is partial: it stops after {size}. No verdict rests on it."
        return f"{size}." if graph.complete else cut
    sentences = [f"{size}." if graph.complete else f"Incomplete: stopped after {size}."]
    if graph.path:
        sentences.append(f"A shortest plan takes {counted(len(graph.path) - 1, 'move')}.")
    elif puzzle.goal_text() and not graph.goals:
        sentences.append("None is a goal." if graph.complete else "No goal was reached so far.")
    return " ".join(sentences)


def graph_heading(puzzle: Puzzle, graph: StateGraph) -> tuple[str, str, str]:
    return title_line(puzzle), goal_line(puzzle), graph_line(puzzle, graph)


def path_name(graph: StateGraph) -> str:
    return "the moves played" if graph.follows_play else "shortest plan"


def require_format(fmt: str, *formats: str) -> None:
    if fmt not in formats:
        endings = " or ".join(f".{known}" for known in formats)
        raise InputError(f"cannot write this as .{fmt}; use {endings}")
