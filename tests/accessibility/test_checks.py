"""The checks themselves, on a page that is wrong in each way."""

from tests.support.accessibility import findings

FAULTY = """<html lang="en"><title>Faulty</title>
<style>@media (prefers-color-scheme: dark) { .pale { color: #eee } }</style>
<link rel="author" href="https://elsewhere.invalid/">
<main><p>Plain</p><p class="pale">Pale in the dark</p><input><div style="width: 900px">Wide</div></main>"""


def test_each_kind_of_fault_is_found(phone):
    page = phone()
    page.set_content(FAULTY)
    kinds = [fault.partition(":")[0] for fault in findings(page)]
    assert kinds == ["sideways", "outside", "label", "(dark) color-contrast"]
