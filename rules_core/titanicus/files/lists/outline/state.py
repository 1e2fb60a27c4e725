"""The list as far as it has been read, and the parts that are still open to what follows."""

from rules_core.rosters import TextLine
from rules_core.titanicus.files.lists.parts import Part


class Outline:
    def __init__(self) -> None:
        self.root = Part("force", "")
        self.group: Part | None = None  # The open maniple or Lance,
        self.unit: Part | None = None  # Titan or banner,
        self.holder: Part | None = None  # and weapon or Knight.
        self.picks: Part | None = None  # The open "Titan Legion".
        self.stratagem: Part | None = None
        self.legios: list[Part] = []  # Those that are named for whatever follows.
        self.rest: Part | None = None  # Of "two Warhounds, one with".
        self.titans: list[Part] = []

        self.ranks: list[Part] | None = None  # Those of a Baronial Court whose banner is yet to come.
        self.knights_counted = 1
        self.apart = False  # Under a heading such as "Reinforcements".
        self.ended = False  # After the total.
        self.right = False  # The next weapon is on the right arm.
        self.indents_members = False  # The open group's units are indented under it.
        self.line, self.number = TextLine(words=""), 0
        self.last: Part | None = None

    def close(self) -> None:
        self.group = self.unit = self.holder = self.picks = None
