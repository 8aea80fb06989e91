"""Pattern databases on disk. The cache may be lost or damaged at any time, and is then rebuilt."""

import os
from contextlib import suppress

from pysolve.model import stored

_FORMAT = 1
_ENDING = ".pysolve-table"


def folder() -> str:
    return os.environ.get("PYSOLVE_CACHE") or stored.user_folder()


def _path(key: object) -> str:
    return os.path.join(folder(), stored.digest((_FORMAT, key)) + _ENDING)


def load(key: object, into: memoryview) -> bool:
    return stored.read_checked_into(_path(key), into)


def store(key: object, data: memoryview) -> None:
    stored.write_checked(_path(key), data)


def contents() -> dict[str, int]:
    """The size of each of pysolve's files, including any that a killed run left unfinished."""
    sizes = {}
    with suppress(FileNotFoundError, NotADirectoryError):
        for entry in os.scandir(folder()):
            if _ENDING in entry.name and entry.is_file():
                with suppress(FileNotFoundError):
                    sizes[entry.path] = entry.stat().st_size
    return sizes


def clear() -> None:
    for path in contents():
        with suppress(FileNotFoundError):
            os.unlink(path)
