"""Base classes for a game's `ForceRules`, holding all that does not depend on the game."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from rules_core.catalogue.cards import CardKind
from rules_core.documents import Json
from rules_core.force_rules.chat import ChatReader
from rules_core.force_rules.edits import with_none_choices
from rules_core.force_rules.force_file import MAX_NAME, S
from rules_core.force_rules.unsettled import settle, with_unsettled_faults, with_unsettled_panels
from rules_core.forces import Edited, F, ForceReport, Identity, Machine, Panel
from rules_core.missions import library
from rules_core.missions.library import Library
from rules_core.rosters import Imported
from rules_core.ruleset import ForceRules

C = TypeVar("C")


class FileRules(ForceRules[F], Generic[F, S]):
    """Rules that work on the struct `S` of a force's file."""

    _read: Callable[[Json], S]
    _write: Callable[[S], Json]

    def blank(self, name: str) -> Json:
        file = self._read({})
        file.name = name
        return self._write(file)

    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        file = self._read(force)
        for unit in self._units(file):
            _take_identity(unit, identities.get(unit.id))
        return self._write(file)

    def joined(self, forces: Sequence[Json]) -> Json:
        joint, files = self._read({}), [self._read(force) for force in forces]
        names = [file.name for file in files if file.name]
        joint.name = " and ".join(names if len(names) <= 2 else (names[0], f"{len(files) - 1} allies"))[:MAX_NAME]
        if all(file.limit for file in files):
            joint.limit = sum(file.limit for file in files)
        for field in joint.__struct_fields__:
            if isinstance(getattr(joint, field), list):
                setattr(joint, field, [item for file in files for item in getattr(file, field)])
        self._finish_joining(joint, files)
        return self._write(joint)

    @abstractmethod
    def _units(self, file: S) -> Iterable[Any]:
        """Every unit in the file."""

    def _finish_joining(self, joint: S, files: Sequence[S]) -> None:
        """Gives allies' joint force whatever it needs besides their names, limits and lists."""


class CatalogueRules(FileRules[F, S], Generic[F, S, C]):
    """Rules over a catalogue `C`, for a game that imports rosters and so may leave lines to settle."""

    _shipped_catalogue: Callable[[], C]
    _read_catalogue: Callable[[Json], C]

    _shipped_missions: Callable[[], Library]

    def __init__(self, catalogue: C | None = None, missions: Library | None = None) -> None:
        self._catalogue, self._missions = catalogue, missions

    @property
    def catalogue(self) -> C:
        """The shipped one unless another was given."""
        return self._catalogue or self._shipped_catalogue()

    def missions(self) -> Library:
        return self._missions or self._shipped_missions()

    def cards(self) -> tuple[CardKind, ...]:
        kinds = self._kinds()
        return (*kinds, self.missions().kind(kinds[0].vocabulary))

    def with_cards(self, document: Json) -> Self:
        """A catalogue of release 1.0.0 lists no missions, and so has those that ship."""
        if not isinstance(document, dict) or library.KIND not in document:
            return type(self)(self._read_catalogue(document))
        others = {key: cards for key, cards in document.items() if key != library.KIND}
        return type(self)(self._read_catalogue(others), self._shipped_missions().with_cards(document[library.KIND]))

    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        return with_unsettled_faults(self._report(self._read(force), mission), force)

    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        return with_unsettled_panels(with_none_choices(self._builder(self._read(force), legion)), force)

    def outline(self, force: Json, legion: Sequence[Machine], opened: str | None = None) -> Panel:
        return with_unsettled_panels(with_none_choices(self._outline(self._read(force), legion, opened)), force)

    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        file = self._read(force)
        if settled := settle(force, edit):
            return settled
        summary = self._carry_out(file, edit, legion, new_id)
        edited = self._write(file)
        self.check(edited)  # Refuses an impossible value before it is stored.
        return Edited(edited, summary)

    def _from_chat(self, reader: ChatReader, lines: Iterable[str]) -> Imported:
        force = self._write(self._read(reader.read(lines)))
        return reader.imported(force, self.check(force).points)

    @abstractmethod
    def _kinds(self) -> tuple[CardKind, ...]:
        """The catalogue's cards, apart from its missions."""

    @abstractmethod
    def _report(self, file: S, mission: str | None) -> ForceReport:
        """The force's points, and the game's own faults."""

    @abstractmethod
    def _builder(self, file: S, legion: Sequence[Machine]) -> Panel:
        """The game's own panels."""

    def _outline(self, file: S, legion: Sequence[Machine], opened: str | None) -> Panel:
        """The same, with as many of them closed as saves the game work."""
        return self._builder(file, legion)

    @abstractmethod
    def _carry_out(self, file: S, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> str:
        """Makes the edit to the file, and sums it up."""


def _take_identity(unit: Any, identity: Identity | None) -> None:
    """Gives a unit in a force's file those parts of the identity that it has: a Knight banner has no crew."""
    for field in identity.__struct_fields__ if identity else ():
        if (value := getattr(identity, field)) is not None and hasattr(unit, field):
            setattr(unit, field, value)
