import pytest

from rules_core.refusal import Unreadable
from sitekit.text import decode_text

NAMES = "Großherzog Ürban, Fureur d’Été\n"


def results_of(name):
    return f"Round,Player,Opponent,Score\n1,{name},Bob,12\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_in_each_encoding(encoding):
    assert decode_text(results_of(NAMES).encode(encoding)) == results_of(NAMES)


@pytest.mark.parametrize("name", ["José", "Søren", "Zoë", "O’Neil", "Björn Åke"])
def test_one_accent_in_a_short_windows_file_is_enough(name):
    assert decode_text(results_of(name).encode("cp1252")) == results_of(name)


@pytest.mark.parametrize("name", ["Łódź", "Иван", "Νίκος", "山田太郎", "ÉÉÉ ÀÀ", "№5 ™", "🔥", "★Zoë★"])
def test_utf_8_is_not_taken_for_a_code_page(name):
    assert decode_text(results_of(name).encode()) == results_of(name)


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(Unreadable, match="not plain text"):
        decode_text(bytes(range(255)))
