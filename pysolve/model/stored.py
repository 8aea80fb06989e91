"""Cache files. Any of them may be lost or damaged, so each ends in a checksum."""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from pysolve.model.files import write_whole


def digest(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:32]


@cache
def digest_of_file(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.sha256(file.read()).hexdigest()


def user_folder(*inside: str) -> str:
    import platformdirs

    return os.path.join(platformdirs.user_cache_dir("pysolve"), *inside)


def _checksum(path: str, data: memoryview) -> bytes:
    """It covers the name too, so that a file under another's name is refused."""
    return zlib.crc32(data, zlib.crc32(os.path.basename(path).encode())).to_bytes(4, "big")


def read_checked_into(path: str, into: memoryview) -> bool:
    try:
        if os.path.getsize(path) != len(into) + 4:
            return False
        with open(path, "rb") as file:
            return file.readinto(into) == len(into) and file.read() == _checksum(path, into)
    except OSError:
        return False


def read_checked(
    path: str, is_trusted: Callable[[os.stat_result], bool] = lambda _: True
) -> bytes | None:
    """`is_trusted` judges the open file, which can then no longer be swapped for another."""
    with suppress(OSError), open(path, "rb") as file:
        if is_trusted(os.fstat(file.fileno())):
            content = file.read()
            data, checksum = content[:-4], content[-4:]
            return data if checksum == _checksum(path, memoryview(data)) else None
    return None


def write_checked(path: str, data: memoryview) -> None:
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_whole(path, data, _checksum(path, data))


def sizes(folder: str, ending: str) -> dict[str, int]:
    """Those of the files with this ending, and of the drafts that a killed run left of them."""
    found = {}
    with suppress(FileNotFoundError, NotADirectoryError):
        for entry in os.scandir(folder):
            is_draft = f"{ending}." in entry.name and entry.name.endswith(".part")
            if (entry.name.endswith(ending) or is_draft) and entry.is_file():
                with suppress(FileNotFoundError):
                    found[entry.path] = entry.stat().st_size
    return found
