"""Pattern databases on disk. The cache may be lost or damaged at any time, and is then rebuilt."""

import hashlib
import os
import zlib
from contextlib import suppress

from pysolve.model.files import write_whole

_FORMAT = 1
_ENDING = ".pysolve-table"


def folder() -> str:
    import platformdirs

    return os.environ.get("PYSOLVE_CACHE") or platformdirs.user_cache_dir("pysolve")


def _name(key: object) -> str:
    return hashlib.sha256(repr((_FORMAT, key)).encode()).hexdigest()[:32] + _ENDING


def _checksum(name: str, data: memoryview) -> bytes:
    """It covers the name too, so that a file under another's name is refused."""
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4, "big")


def load(key: object, into: memoryview) -> bool:
    name = _name(key)
    path = os.path.join(folder(), name)
    try:
        if os.path.getsize(path) != len(into) + 4:
            return False
        with open(path, "rb") as file:
            return file.readinto(into) == len(into) and file.read() == _checksum(name, into)
    except OSError:
        return False


def store(key: object, data: memoryview) -> None:
    name = _name(key)
    with suppress(OSError):
        os.makedirs(folder(), exist_ok=True)
        write_whole(os.path.join(folder(), name), data, _checksum(name, data))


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
