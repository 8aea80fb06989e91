"""Writing a file so that it is replaced only by a complete one."""

import errno
import os
from contextlib import suppress


def is_read_only(path: str) -> bool:
    """Root may write to any file, so the file's own mode counts too."""
    return os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))


def write_whole(path: str, *chunks: bytes | memoryview) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:  # A pipe or a device must not be replaced.
            stream.writelines(chunks)
        return
    if is_read_only(path):  # Renaming a draft over it would succeed.
        raise PermissionError(errno.EACCES, "it is read-only", path)
    path = os.path.realpath(path)
    draft = f"{path}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "xb") as file:
            file.writelines(chunks)
        with suppress(OSError):
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)
