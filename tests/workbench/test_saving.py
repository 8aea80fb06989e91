"""Save changes what was edited, and no other byte."""

import pytest

from pysolve import InputError
from pysolve.model.stored import digest
from pysolve.puzzles.reading.text import read_text
from pysolve.workbench.saving import save


def save_with(path, addition):
    text = read_text(path)
    save({path}, path, text + addition, digest(text))


@pytest.mark.parametrize(
    "encoding, old, new",
    [
        ("utf-8", "% plain\n", "% 水\n"),
        ("utf-8", "\ufeff% marked é\r\n", "% 水\r\n"),
        ("utf-16-le", "\ufeff% from PowerShell é\r\n", "% 水\r\n"),
        ("utf-16-be", "\ufeff% é\n", "a.\n"),
        ("cp1252", "% Die Krüge müssen für später größer sein.\r\n", "% für\r\n"),
        ("cp1251", "% Кувшины наполняются водой до краёв.\n", "a.\n"),
        ("shift_jis", "% みずをつぎのびんにうつします\n", "a.\n"),
    ],
)
def test_a_file_keeps_its_encoding(encoding, old, new, lp):
    path = lp(old.encode(encoding))
    save_with(path, new.replace("\r", ""))
    with open(path, "rb") as file:
        assert file.read() == (old + new).encode(encoding)


def test_a_letter_that_the_encoding_lacks_is_refused(lp):
    data = "% Die Krüge müssen für später größer sein.\n".encode("cp1252")
    with pytest.raises(InputError, match="would garble 🙂"):
        save_with(path := lp(data), "% 🙂\n")
    with open(path, "rb") as file:
        assert file.read() == data
