"""The layout that docs/architecture.md describes."""

import re
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
MOST_FILES = 25


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_no_folder_is_a_heap():
    folders = (*PACKAGES, "benchmarks", "templates", "tests")
    files = (path for folder in folders for path in (ROOT / folder).rglob("*.*") if "__pycache__" not in path.parts)

    assert {
        folder: count for folder, count in Counter(path.parent for path in files).items() if count > MOST_FILES
    } == {}


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+/\w+\.(?:py|html|js))`", (ROOT / "docs/architecture.md").read_text())

    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
