"""Writing a file so that it is replaced only by a complete one."""

import os
from contextlib import suppress


def write_whole(path: str, *chunks: bytes | memoryview) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:  # A pipe or a device must not be replaced.
            stream.writelines(chunks)
        return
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
