"""The figures on a banner's command terminal. A battle stores its own copy, so new fields need defaults."""

from collections import Counter

from msgspec import Struct

from rules_core.titanicus.figures import Ability, Weapon

ION_STRENGTHS = (6, 7, 8, 9, 10)  # The ion table's columns. The first and last also stand for all beyond them.


class IonRow(Struct, frozen=True, forbid_unknown_fields=True):
    knights: int  # The fewest Knights for which the row applies.
    saves: tuple[int, int, int, int, int]  # Against Strength 1-6, 7, 8, 9 and 10+; 0 is no save.


class Knight(Struct, frozen=True):
    name: str  # As "Lord Scion".
    weapons: tuple[str, ...]  # Keys of the banner's `weapons`, once for each gun carried.


class BannerFigures(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="banner"):
    chassis: str
    scale: int
    command: int
    led_command: int | None = None  # While its first Knight lives.
    command_bonus: int = 0  # For a High Scion or Seneschal, who is its first Knight.
    ballistic_skill: int
    weapon_skill: int
    speed: int
    direct: int  # The lowest armour total of each grade.
    devastating: int
    critical: int
    structure: int  # The points that it can lose before a Knight dies, which resets the track.
    ion_shields: tuple[IonRow, ...]  # By rising number of Knights.
    ion_bonus: int = 0  # Added to its ion saves while it has a Lancer.
    knights: tuple[Knight, ...]
    weapons: dict[str, Weapon]  # Each kind once, with the Dice of one gun. None can be disabled.
    rank: str = ""
    house: str = ""
    formation: str = ""  # Its Lance or maniple.
    abilities: tuple[Ability, ...] = ()

    @property
    def carried(self) -> Counter[str]:
        """How many of each weapon the whole banner has."""
        return Counter(weapon for knight in self.knights for weapon in knight.weapons)

    def ion_save(self, knights: int, strength: int) -> int | None:
        """The table's score for so many Knights, before `ion_bonus`. Advanced Rules, Ion Shields."""
        rows = [row for row in self.ion_shields if row.knights <= knights]
        column = ION_STRENGTHS.index(min(max(strength, ION_STRENGTHS[0]), ION_STRENGTHS[-1]))
        return (rows[-1].saves[column] or None) if rows else None
