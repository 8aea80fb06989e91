import io
import os
import subprocess
import sys
import threading

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.puzzle import Blocks
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.reading import text as text_module
from pysolve.puzzles.reading.text import decode_text, read_text
from pysolve.puzzles.slide.puzzle import Slide


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings_and_line_endings(mark, encoding):
    data = f"{mark}% caf\xe9 \u201cq\u201d\r\na.\rb.\n".encode(encoding)
    assert decode_text(data, "f") == "% caf\xe9 \u201cq\u201d\na.\nb.\n"


@pytest.mark.parametrize(
    "text", ["2\xbd, 4", "#@\xa0$.#", "1\xa02\n0\xa03\n", "a\u2013b: 3,5", "% coding: cp1252\n\xe9"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_short_texts_in_no_language(text, encoding):
    assert decode_text(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_symbols_without_a_byte_order_mark_are_never_misread(encoding):
    for text in ("\u25a0\u25a1\n\u25a1\u25a0", "\u2502 1\u2500\n", "\U0001f534\U0001f535\n", "rR"):
        assert decode_text(text.encode(encoding), "f") == text
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode_text("\u25a0/\u25a1".encode(encoding), "f")


def test_shipped_rules_do_not_load_the_library():
    code = "import sys, pysolve; pysolve.solve(pysolve.Pour((3, 2), goal=2)); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pysolve.puzzles.reading.text" in modules and "charset_normalizer" not in modules


def test_windows_1252():
    assert decode_text(b"caf\xe9 \x93q\x94", "f") == "caf\xe9 \u201cq\u201d"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", b"\0" * 64, b"\xff\xfe\x00\xd8"]
)
def test_binary_is_refused(data):
    with pytest.raises(InputError, match="f: not a text file"):
        decode_text(data, "f")


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(text_module, "MAX_FILE_BYTES", 10)
    (tmp_path / "big").write_text("x" * 11)
    for name, cause in [("gone", "no such file"), ("", "is a folder"), ("big", "the limit")]:
        with pytest.raises(InputError, match=cause):
            read_text(str(tmp_path / name))


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("3,5\r\nx".encode("utf-16"))))
    puzzle, error = Pour.read(["-"], {})
    assert puzzle == Pour((3, 5))
    assert str(error).startswith("<stdin>:2: ")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=("1 2\n0 3",), daemon=True).start()
    assert list(Slide.read([str(pipe)], {})) == [Slide([[1, 2], [0, 3]])]


@pytest.mark.parametrize("family", [Pour, Slide, Blocks])
@pytest.mark.parametrize("name", ["board.txt", "puzzles/korf100", "klotski", "my board.csv"])
def test_a_mistyped_file_name(family, name):
    with pytest.raises(InputError, match=f"{name}: no such file"):
        list(family.read([name], {}))


def test_several_files_go_on_past_a_missing_one(tmp_path):
    (tmp_path / "b.txt").write_text("3,5")
    error, puzzle = Pour.read([str(tmp_path / "a.txt"), str(tmp_path / "b.txt")], {})
    assert "no such file" in str(error)
    assert puzzle == Pour((3, 5))


@pytest.mark.parametrize(
    ("family", "words", "quoted"),
    [
        (Pour, ["10", "5", "6"], "10,5,6"),
        (Pour, ["10,", "5,", "6"], "10,5,6"),
        (Slide, ["1", "2/0", "3"], "1 2/0 3"),
        (Slide, ["1", "2", "0", "3"], "1 2/0 3"),
        (Slide, ["1 2", "0 3"], "1 2/0 3"),
        (Blocks, ["AA.", "B.."], "AA./B.."),
    ],
)
def test_arguments_without_quotes(family, words, quoted):
    assert list(family.read(words, {})) == [family.parse(quoted)]
