"""The files of docs/extending.md, and its game laid out as an installer would leave it."""

import tomllib

from tests.manual.pages import page

FILES = {block.file: block.text for block in page("extending.md").blocks}


def install(folder, source=FILES["scrap_duel.py"]):
    """A process with `folder` on its PYTHONPATH finds the game."""
    project = tomllib.loads(FILES["pyproject.toml"])["project"]
    record = folder / f"scrap_duel-{project['version']}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (record / "entry_points.txt").write_text("\n".join(lines))
    (folder / "scrap_duel.py").write_text(source, encoding="utf-8")
    return folder
