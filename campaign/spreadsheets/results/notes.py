"""Looks beside a row's result for a sign that the game does not count as its scores say."""

import re
from collections.abc import Iterator

from campaign.spreadsheets.cells import is_blank
from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.results.headings import ARMY
from campaign.spreadsheets.results.sections import NOT_LEAGUE
from campaign.spreadsheets.results.statuses import meaning_of
from campaign.spreadsheets.results.tables import GamesTable

_MOST_WORDS = 20  # A column with more is no second column of statuses.
_NOT_FOUGHT = ("forfeit", "walkover", "bye", "void", "postponed", "unplayed")
_TELLING = re.compile(
    r"\b(forfeit|no.?show|walk.?over|void\b(?!.?shield)|cancel|postpon|not played|unplayed|abandoned|friendly"
    r"|practice|bye\b|(?:not|never|did ?n.?t) (?:show|turn|come|arrive)|(?:not|\w*n.t) count)",
    re.IGNORECASE,
)


class NoteReader:
    def __init__(self, table: GamesTable) -> None:
        self.headings = table.headings
        spare = set(range(len(table.headings))).difference(table.columns.values())
        self.notes = sorted(spare.intersection(table.headed("|notes?|comments?|remarks?|bemerkung(en)?|notas?")))
        self.flags = table.headed(
            "(is)?(forfeit(ed)?(by)?|walkover|noshow|void(ed)?|cancell?ed|postponed|friendly|practice"
            "|deleted|removed|excluded?|ignored?|duplicate)"
        )
        self.ticks = sorted(spare.intersection(table.headed("(is)?(count(s|ed)|valid|included?|ranked|league(game)?)")))
        spare -= {*self.notes, *self.flags, *table.headed(f".*({ARMY}|mission|scenario|deployment|map|name).*")}
        self.statuses = [at for at in sorted(spare) if len({line.at(at) for line in table.lines}) <= _MOST_WORDS]

    def doubts(self, line: GridRow, *, filled: bool, zeros: bool) -> Iterator[tuple[str, str]]:
        """Each sign's word, and a sentence that quotes it. `filled` is whether the row has scores, even `zeros`."""
        for index in self.flags:
            if line.at(index) != "0" and meaning_of(line.at(index)) not in ("", "to-come"):  # “No” means that too.
                yield self.headings[index], self._quoted(line, index)
        for index in self.ticks if filled else ():
            if line.at(index).casefold() in ("0", "n", "no", "false"):
                yield self.headings[index], self._quoted(line, index)
        for index in self.statuses if filled else ():
            cell = line.at(index)
            meaning = meaning_of(cell)
            if (meaning in _NOT_FOUGHT and len(cell) > 2) or (zeros and meaning == "to-come" and cell[0] not in "vV"):
                yield cell, self._quoted(line, index)
            elif found := NOT_LEAGUE.match(cell):
                yield found[0], self._quoted(line, index)
        for note in map(line.at, self.notes):
            found = _TELLING.search(note)
            if found and (filled or meaning_of(found[1]) in ("forfeit", "walkover")):
                yield found[1], f"A note says “{note[:60]}”."
            elif zeros and len(note) > 3 and not is_blank(note) and meaning_of(note) not in ("drawn", "played"):
                yield "noted zeros", f"It is 0–0, with a note such as “{note[:60]}”."

    def _quoted(self, line: GridRow, index: int) -> str:
        return f"The column “{self.headings[index][:40]}” says “{line.at(index)[:40]}”."
