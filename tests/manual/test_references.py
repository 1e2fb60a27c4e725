"""What the manual names exists, and what exists is in the manual."""

import pkgutil
import re
from functools import cache

import pytest
from msgspec.structs import fields

from rules_core.battle import entries
from rules_core.registry import ruleset_named
from tests.manual.pages import PAGES, README, ROOT, Page, page

SOURCE_FOLDERS = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests"]
SHARED_ENTRIES = [  # `FaceDown` is only a base. The entries made from it are on their games' pages.
    kind
    for kind in entries.Entry.__subclasses__()
    if kind.__module__ == entries.__name__ and kind is not entries.FaceDown
]
ENTRY_PAGES = {
    "titanicus-2018": "titanicus-entries.md",
    "titan-legions": "titan-legions-entries.md",
    "titanicus-ii": "titanicus-ii.md",
}


@cache
def read(*folders):
    files = (
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".html", ".js", ".toml")
    )
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def product():
    return read(*SOURCE_FOLDERS, ROOT / "templates")


def resolves(link, source):
    file, _, anchor = link.partition("#")
    target = source.path.parent / file if file else source.path
    return target.exists() and (not anchor or anchor in Page(target).anchors)


@pytest.mark.parametrize("source", PAGES, ids=str)
def test_links_and_paths_lead_somewhere(source):
    links = [link for link in source.links if not link.startswith("https://")]
    paths = [
        code for code in source.code if re.fullmatch(r"\w+/[\w/.-]*", code) and (ROOT / code.split("/")[0]).is_dir()
    ]

    assert [link for link in links if not resolves(link, source)] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("source", PAGES, ids=str)
def test_a_python_name_can_be_imported(source):
    packages = "|".join(folder.name for folder in SOURCE_FOLDERS)

    for name in source.code:
        if re.fullmatch(rf"({packages})(\.\w+)+", name):
            pkgutil.resolve_name(name)


def test_the_readme_lists_every_page():
    assert {f"docs/{each}" for each in PAGES if each != README} <= set(README.links)


def test_the_pages_that_the_code_cites_exist():
    cited = set(re.findall(r"docs/[\w-]+\.md", product() + read(ROOT / "tests", ROOT / "scripts", ROOT / "benchmarks")))

    assert cited
    assert [path for path in cited if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("source", PAGES, ids=str)
def test_a_control_named_in_bold_is_on_the_site(source):
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(source.text.split()))
    controls = [words for words in bold if not words.endswith(".")]  # The others open a paragraph.

    assert [words for words in controls if words not in product()] == []


def test_the_settings_are_those_that_hosting_lists():
    variable = re.compile(r"\bTITANLEDGER_[A-Z_]+")

    assert set(variable.findall(page("hosting.md").text)) == set(variable.findall(product()))


def undocumented(kinds, reference):
    common = {field.encode_name for field in fields(entries.Entry)}
    return [
        (kind.__struct_config__.tag, name)
        for kind in kinds
        for name in {kind.__struct_config__.tag, *(field.encode_name for field in fields(kind))} - common
        if name not in reference.code
    ]


def test_every_shared_entry_and_field_is_documented():
    assert undocumented(SHARED_ENTRIES, page("file-formats.md")) == []


@pytest.mark.parametrize(("game", "reference"), ENTRY_PAGES.items())
def test_every_entry_and_field_of_a_game_is_documented(game, reference):
    assert undocumented(ruleset_named(game).battles.actions, page(reference)) == []


@pytest.mark.parametrize(("game", "reference"), ENTRY_PAGES.items())
def test_every_question_of_a_game_is_documented(game, reference):
    named = {re.sub(r"^.*/|-(N|\d)$", "", code) for code in page(reference).code}

    assert ruleset_named(game).battles.questions - named == set()
