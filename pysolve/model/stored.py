"""Cache files. Any of them may be lost or damaged, so each ends in a checksum."""

import hashlib
import os
import zlib
from functools import cache

from pysolve.model.files import write_whole


def digest(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:32]


@cache
def digest_of_file(path: str) -> str:
    with open(path, "rb") as file:
        return digest(file.read())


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


def read_checked(path: str) -> bytes | None:
    data = bytearray(max(os.path.getsize(path) - 4, 0) if os.path.isfile(path) else 0)
    return bytes(data) if data and read_checked_into(path, memoryview(data)) else None


def write_checked(path: str, data: memoryview) -> bool:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_whole(path, data, _checksum(path, data))
    except OSError:
        return False
    return True
