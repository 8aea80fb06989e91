"""The verbs that take no puzzle."""

import json
import os
from argparse import Namespace
from contextlib import suppress
from typing import Any

from pysolve.cli import status
from pysolve.model.errors import InputError
from pysolve.model.words import counted
from pysolve.rules import catalogue


def encodings(arguments: Namespace) -> int:
    if arguments.copy is not None:
        written, kept = catalogue.copy_to(arguments.copy)
        lines = [f"Wrote {counted(len(written), 'file')} to {arguments.copy}."]
        lines += (f"Kept {path}, which differs from the shipped file." for path in kept)
        print(
            json.dumps({"written": written, "kept": kept}) if arguments.json else "\n".join(lines)
        )
        return status.DONE
    found = catalogue.everything()
    if arguments.json:
        for encoding in found:
            print(json.dumps(encoding._asdict() | {"is_example": encoding.is_example}))
        return status.DONE
    width = max(len(encoding.name) for encoding in found)
    for parent in (entry for entry in found if not entry.variant_of and not entry.is_example):
        print(f"{parent.name:<{width + 2}}  {parent.summary}")
        for variant in (encoding for encoding in found if encoding.variant_of == parent.name):
            print(f"  {variant.name:<{width}}  {variant.summary}")
    print("\nExamples, which `pysolve rules NAME` runs:")
    for example in (encoding for encoding in found if encoding.is_example):
        print(f"  {example.name:<{width}}  {example.summary}")
    print(f"\nAdd a variant with --with NAME. The files are in {catalogue.FOLDER}")
    return status.DONE


def cache(arguments: Namespace) -> int:
    from pysolve.search.jit import store as kernels
    from pysolve.search.tiles.kernel import cache as tables

    try:
        of_tables = _stock(tables.folder(), tables.contents(), arguments.clear)
        of_kernels = _stock(kernels.cache_folder(), kernels.contents(), arguments.clear)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    if arguments.json:
        print(json.dumps(of_tables | {"kernels": of_kernels}))
        return status.DONE
    for kind, stock in {"table file": of_tables, "kernel file": of_kernels}.items():
        if stock["folder"]:
            amount = f"{counted(stock['files'], kind)}, {stock['bytes'] / 2**20:.1f} MB"
            words = f"Removed {amount}, from" if arguments.clear else f"{amount}, in"
            print(words, stock["folder"])
    return status.DONE


def _stock(folder: str | None, sizes: dict[str, int], clears: bool) -> dict[str, Any]:
    """What a cache held, before it was cleared if that is asked for."""
    for path in sizes if clears else ():
        with suppress(FileNotFoundError):
            os.unlink(path)
    return {"folder": folder, "files": len(sizes), "bytes": sum(sizes.values())}
