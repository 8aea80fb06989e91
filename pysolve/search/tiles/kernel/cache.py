"""Pattern databases on disk. The cache may be lost or damaged at any time, and is then rebuilt."""

import os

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
    return stored.sizes(folder(), _ENDING)
