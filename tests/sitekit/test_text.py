import pytest

from sitekit.text import decode_text

NAMES = "Großherzog Ürban, Fureur d’Été\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_in_each_encoding(encoding):
    assert decode_text(NAMES.encode(encoding)) == NAMES


def test_a_claimed_encoding_is_believed_only_of_a_file_that_is_not_unicode():
    assert decode_text("Łódź".encode("cp1250"), declared="windows-1250") == "Łódź"
    assert decode_text("Łódź".encode(), declared="windows-1250") == "Łódź"


@pytest.mark.parametrize("claim", ["ISO-8859-1", "UTF-8", "no-such-encoding", "hex"])
def test_a_false_claim_falls_back_on_windows_1252(claim):
    assert decode_text(NAMES.encode("cp1252"), declared=claim) == NAMES


def test_another_alphabet_is_detected():
    text = "Железная стража выходит на поле боя вместе со своим легионом"

    assert decode_text(text.encode("cp1251")) == text


def test_utf_8_cut_inside_a_letter_is_still_utf_8():
    assert decode_text("Été".encode()[:-1]) == "Ét\ufffd"
