"""Machine code on disk: the kernels that came with the wheel, and those compiled here since.

Whoever can write such a file can run code as the user. The wheel's are as safe as the Python files
beside them. A cached one counts only if no one else could have put it there.
"""

import os
import stat
import sys
from contextlib import suppress

from pysolve.model import stored

_ENDING = ".pysolve-kernel"
_PREBUILT = os.path.join(os.path.dirname(__file__), "prebuilt")


def read(name: str, level: str) -> bytes | None:
    file = f"{name}.{level}{_ENDING}"
    code = stored.read_checked(os.path.join(_PREBUILT, file))
    if code is None and (folder := cache_folder()):
        code = stored.read_checked(os.path.join(folder, file), _is_trusted)
    return code


def write(name: str, level: str, code: bytes) -> None:
    if folder := cache_folder():
        stored.write_checked(os.path.join(folder, f"{name}.{level}{_ENDING}"), memoryview(code))


def contents() -> dict[str, int]:
    """The size of each cached file."""
    folder = cache_folder()
    return stored.sizes(folder, _ENDING) if folder else {}


def cache_folder() -> str | None:
    given = os.environ.get("NUMBA_CACHE_DIR")
    return (given and _if_usable(given)) or _if_usable(stored.user_folder("compiled"))


def _if_usable(folder: str) -> str | None:
    with suppress(OSError):
        os.makedirs(folder, 0o755, exist_ok=True)
        if _is_trusted(os.stat(folder)) and os.access(folder, os.W_OK):
            return folder
    return None


def _is_trusted(facts: os.stat_result) -> bool:
    """Whether only this user and root can change it. Windows tells neither owner nor mode."""
    if sys.platform == "win32":
        return True
    return facts.st_uid in (0, os.geteuid()) and not facts.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
