"""The public Python names stay as promised. After an addition: `python -m tests.extending.test_public_names`."""

import dataclasses
import inspect
from pathlib import Path

import msgspec

from rules_core import api, kit
from tests.manual.pages import page

PROMISED = Path(__file__).with_name("public_names.txt")
# Where a class has members that only the site may use, the public ones.
PARTLY_PUBLIC = {
    "Log": "start play upto",
    "Ruleset": "id name figures forces battles",
    "CardList": "__init__ check",
    "Scene": "unit side move mark lose say warn forbid",
    "Dice": "pool die choice several number within",
    "State": "units round phase marks ended side opponent_of",
    "Unit": "id name side card figures tracks marks loss",
    "Phases": "__init__ begin",
    "Refusal": "__init__",
    "Unreadable": "__init__",
}


def signature(function):
    """Without annotations, and with defaults only marked, so that neither's spelling counts."""
    found = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in found.parameters.values()
    ]
    return str(found.replace(parameters=bare, return_annotation=found.empty)).replace("Ellipsis", "...")


def members(cls):
    if issubclass(cls, msgspec.Struct) or dataclasses.is_dataclass(cls):
        for field in inspect.signature(cls).parameters.values():
            yield field.name, " (required)" * (field.default is field.empty)
    for name, member in inspect.getmembers(cls):
        if isinstance(member, property):
            yield name, ""
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield name, signature(member) + " (required)" * getattr(member, "__isabstractmethod__", False)


def public_lines():
    for module in (api, kit):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(thing):
                yield path + signature(thing)
                continue
            yield path
            only = PARTLY_PUBLIC.get(name, "").split()
            for member, shape in members(thing):
                if member in only if only else not member.startswith("_"):
                    yield f"{path}.{member}{shape}"


def test_the_public_names_and_signatures_are_those_promised():
    assert sorted(public_lines()) == PROMISED.read_text().splitlines()


def test_the_manual_lists_every_public_name():
    assert {*api.__all__, *kit.__all__} <= set(page("extending.md").code)


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(public_lines())))
