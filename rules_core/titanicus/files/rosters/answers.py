"""Applies what a player answered about the selections of a builder's file that were not understood."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules_core.rosters import CUSTOM, REMARK, Selection


def answered(selection: Selection, answers: Mapping[str, str]) -> Selection:
    children = tuple(answered(child, answers) for child in selection.children if answers.get(child.name) != REMARK)
    choice = answers.get(selection.name, CUSTOM)
    return replace(selection, name=selection.name if choice in (CUSTOM, REMARK) else choice, children=children)
