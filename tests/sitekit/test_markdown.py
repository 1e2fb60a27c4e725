import re

import pytest

from sitekit.markdown import LONGEST, excerpt, rendered


def test_html_stays_text():
    assert rendered("<script>a()</script> **b**") == "<p>&lt;script&gt;a()&lt;/script&gt; <strong>b</strong></p>\n"


@pytest.mark.parametrize(
    "address", ["javascript:a()", "JaVa&#115;cript:a()", "data:image/png;base64,AA", "//example.org"]
)
def test_an_unsafe_link_stays_text(address):
    assert re.findall(r"<(\w+)", rendered(f"[a]({address}) ![b]({address}) <{address}>")) == ["p"]


def test_a_whole_address_becomes_a_link():
    assert re.findall(r'href="(.*?)"', rendered("See https://example.org/a, and fire.at will")) == [
        "https://example.org/a"
    ]


def test_an_image_becomes_a_link():
    link = '<a href="https://example.org/a.png" rel="nofollow ugc noreferrer">Ford</a>'
    assert rendered("![Ford](https://example.org/a.png)") == f"<p>{link}</p>\n"


def test_headings_fit_under_the_pages_own_and_skip_no_level():
    assert re.findall(r"<(h\d)", rendered("### a\n# b\n#### c\n## d\n# e", 3)) == ["h3", "h3", "h4", "h4", "h3"]


def test_a_table_has_no_inline_style():
    assert "<td>1</td>" in rendered("a|b\n-:|-\n1|2")


def test_a_short_text_cannot_make_a_huge_page():
    table = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200 + "\n"
    references = f"[a]: https://example.org/{'a' * 9000}\n\n" + "[a] " * 2000
    assert all(len(rendered(text)) < 5 * LONGEST for text in (table * 15, references, ">" * LONGEST))


def test_an_excerpt_keeps_a_lists_items_apart():
    assert excerpt("Lost:\n\n- Long Barrow\n- Old Locust") == "Lost: Long Barrow · Old Locust"


def test_an_excerpt_is_the_first_whole_words():
    assert excerpt("# Dawn\nWe **held** the\nford.", 14) == "We held the…"
