"""Reads the TOML that a package ships, which is the core's only I/O."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

from rules_core.documents import Json

T = TypeVar("T")


def shipped_file(package: str, name: str, shape: type[T]) -> T:
    """One file of the package's `data` folder."""
    return msgspec.toml.decode(files(package).joinpath("data", name).read_bytes(), type=shape)


def shipped_folder(package: str) -> Json:
    """Every file of the package's `data` folder, as one document. Lists of the same name are joined."""
    document: Json = {}
    for file in sorted(files(package).joinpath("data").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                document[key] = document.get(key, []) + value if isinstance(value, list) else value
    return document
