"""Where one entry is worked out. Rules read the state as it changes, and the scene collects what they did and said."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Generic

from rules_core.battle import boon_questions, boons, rerolls
from rules_core.battle.effects import AssetPlaced, CardPlayed, Effect, Lost, Marked, Moved, Outcome, take_effect
from rules_core.battle.entries import Manual
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.state import COMMANDER_LOST, Side, State, Unit
from rules_core.boons import AGAIN, ANY_ROLL, Boon
from rules_core.crews.records import Fate
from rules_core.dice import Dice, Roll, rolled, shown, succeeds_on
from rules_core.forces import F
from rules_core.names import listed
from rules_core.played_cards import GrantedBoon, spent_mark
from rules_core.refusal import Refusal


class Scene(Generic[F]):
    def __init__(
        self,
        state: State[F],
        dice: EntryDice,
        *,
        overridden: bool = False,
        modifiers: Mapping[str, Manual] | None = None,
    ) -> None:
        self.state = state
        self.dice = dice
        self.summary = ""  # The entry in a line. A rule sets it before asking anything, and may add the result.
        self._overridden = overridden
        self._modifiers = modifiers or {}
        self.modified: set[str] = set()  # The rolls that took a manual modifier.
        # The facts about a unit that any boon may depend on. A game sets its own.
        self.circumstances: Callable[[State[F], Unit[F]], Iterable[str]] = lambda state, unit: ()
        # The rolls that have a boon, so that the rest skip the search. Odds repeat it thousands of times.
        self.borne_on = {boon.on for unit in state.pieces.values() for boon in unit.card.boons}
        self._effects: list[Effect] = []
        self._lines: list[str] = []
        self._warnings: list[str] = []

    def unit(self, unit_id: str) -> Unit[F]:
        """The unit or asset as it stands now."""
        if unit_id not in self.state.units:
            if unit_id in self.state.assets:
                return self.state.assets[unit_id]
            detail = f"It has no unit “{unit_id}”. Use {listed(self.state.pieces)}."
            raise Refusal("unknown_unit", "That unit is not in this battle.", detail=detail)
        return self.state.units[unit_id]

    def side(self, side_id: str) -> Side:
        sides = [side.id for side in self.state.setup.sides]
        if side_id not in sides:
            detail = f"It has no side “{side_id}”. Use {listed(sides)}."
            raise Refusal("unknown_side", "That side is not in this battle.", detail=detail)
        return self.state.side(side_id)

    def do(self, effect: Effect) -> None:
        self._effects.append(effect)
        self.state = take_effect(self.state, effect)
        if isinstance(effect, CardPlayed):
            self.borne_on |= {boon.on for grant in effect.card.grants for boon in grant.boons}
        elif isinstance(effect, AssetPlaced):
            self.borne_on |= {boon.on for boon in effect.asset.card.boons}

    def move(self, unit_id: str, track: str, by: int) -> int:
        """Moves a marker as far as its track allows, and returns how far that was."""
        unit = self.unit(unit_id)
        moved = unit.bounds[track].clamp(unit.tracks[track] + by) - unit.tracks[track]
        if moved:
            self.do(Moved(unit_id, track, moved))
        return moved

    def mark(self, unit_id: str | None, mark: str, value: str | None) -> None:
        marks = self.state.marks if unit_id is None else self.unit(unit_id).marks
        if marks.get(mark) != value:
            self.do(Marked(unit_id, mark, value))

    def lose(self, unit_id: str, fate: Fate | None, *, by: str | None, dice: Dice) -> None:
        """Destroys a unit, and rolls its crew's escape if they have a way out."""
        unit = self.unit(unit_id)
        fate = None if unit_id in self.state.assets else fate
        by = None if by in self.state.assets else by  # An asset has no crew to credit.
        escaped = None
        way_out = self.state.setup.crews.way_out(unit.card.crew) if unit.card.crew else None
        if way_out and way_out.commander_only and COMMANDER_LOST in unit.marks:
            escaped = unit.marks[COMMANDER_LOST] == "escaped"
            if f"{dice.path}escape" in dice.answers:  # Older files bring a second die.
                dice.die("escape", way_out.name)
                self.warn(f"The commander of {unit.name} had already gone, so the escape die does not count.")
        elif way_out and way_out.escape and fate and way_out.saves_from(self.state.setup.crews.fate(fate)):
            needs = way_out.escape
            text = f"{unit.name}: {way_out.name}, {needs}+"
            roll = dice.die("escape", text, sort=succeeds_on(needs, "escapes", "dies"), side=unit.side)
            (roll,) = self.reroll(unit_id, "escape", (roll,), dice, failed=lambda face: face < needs)
            escaped = roll >= needs
            saved = "the commander escapes" if way_out.commander_only else "the crew escape"
            self.say(f"{text}{rolled(roll, saved if escaped else 'the crew are lost')}.")
        self.do(Lost(unit_id, by, fate.id if fate else None, escaped))

    def manual(self, roll: str) -> list[tuple[int, str]]:
        """The entry's own modifier to this roll, if any, with a label. The players' reason stays on the entry."""
        given = self._modifiers.get(roll)
        if given is None or not given.amount:
            return []
        self.modified.add(roll)
        return [(given.amount, "manual modifier")]

    def reroll(
        self,
        unit_id: str,
        on: str,
        roll: Roll,
        dice: Dice,
        *,
        name: str | None = None,
        facts: Collection[str] = (),
        failed: Callable[[int], bool] = lambda face: True,
        poor: Callable[[int], bool] | None = None,
    ) -> Roll:
        """The roll just made, after any re-roll that the unit's boons offer and its player takes.

        It is asked by the name of that roll and `-again`, and only if a die `failed`, or is `poor` where a success
        can be bettered. Give that `name` if another question has come between.
        """
        unit = self.unit(unit_id)
        first = dice.asked[dice.path + name] if name else next(reversed(dice.asked.values()))
        name, implied = first.name.removeprefix(dice.path), first.name + AGAIN in dice.answers
        failures_rerolled = False  # No die is rolled a third time.
        for holder, boon in self.boons_on(unit_id, on, facts) if any(map(poor or failed, roll)) else ():
            if not boon.reroll or (boon.reroll == "failed" and failures_rerolled):
                continue
            if boons.hint(boon) in first.hints and dice.final(name):  # The counts already allow for it.
                failures_rerolled |= boon.reroll == "failed" and not boons.unconfirmed(boon)
                continue
            if dice.brief and boon.lasts == "claim" and not self.confirmed(unit, boon, facts):
                continue
            roll = rerolls.low_faces_apart(dice, first, boon, roll)
            if boon.reroll == "chosen":
                kept = rerolls.kept_by_choice(dice, first, boon, roll, failed=sum(map(failed, roll)))
            else:
                kept = boons.kept(boon, roll, failed)
            if len(kept) == len(roll) or not self.confirmed(unit, boon, facts, implied=implied, beside=False):
                continue
            if not (again := rerolls.offer(dice, first, unit, boon, roll, count=len(roll) - len(kept))):
                break
            self.spend(holder, boon)
            self.say(f"{unit.name} uses {boon.label}: {shown(roll)} becomes {shown(kept + again)}.")
            return kept + again
        return roll

    def free_rerolls(self, unit_id: str | None, on: str, facts: Collection[str] = ()) -> tuple[str, ...]:
        """The hints for a roll about to be asked. `reroll` does not offer those again to a player who gives counts."""
        if not self.dice.brief or unit_id is None:
            return ()
        return tuple(
            boons.hint(boon)
            for _, boon in self.boons_on(unit_id, on, facts)
            if boon.reroll
            and boon.uses is None
            and (boons.unconfirmed(boon) or self.confirmed(self.unit(unit_id), boon, facts))
        )

    def low_faces(self, unit_id: str, on: str, facts: Collection[str] = ()) -> int:
        """The highest face that a boon re-rolls by its number, or 0. A pool's `sort` must tell those faces apart."""
        return max((boons.LOW_FACES.get(boon.reroll, 0) for _, boon in self.boons_on(unit_id, on, facts)), default=0)

    def rerolls_independently(self, unit_id: str, on: str, facts: Collection[str], *, needs: int) -> bool:
        """Whether `reroll` treats each die alone.

        It does not where one die decides which of two boons is used, or where a failure has successes rolled again.
        """
        kinds = {boon.reroll for _, boon in self.boons_on(unit_id, on, facts) if boon.reroll}
        return len(kinds) <= 1 and "chosen" not in kinds and all(boons.LOW_FACES.get(kind, 0) < needs for kind in kinds)

    def amounts(self, unit_id: str, on: str, facts: Collection[str] = ()) -> list[tuple[int, str]]:
        """The modifiers of all the boons that reach the unit, each with its reason. Limited ones are spent."""
        found = []
        for holder, boon in self.boons_on(unit_id, on, facts):
            if boon.amount and self.confirmed(self.unit(unit_id), boon, facts):
                self.spend(holder, boon)
                found.append((boon.amount, boon.label))
        return found

    def cancels(self, unit_id: str, on: str, facts: Collection[str] = ()) -> bool:
        """Whether a boon spares the unit this, which spends a use of it."""
        return self.use_boon(unit_id, on, facts) is not None

    def use_boon(
        self, unit_id: str, on: str, facts: Collection[str] = (), *, limited_only: bool = False
    ) -> Boon | None:
        """The boon that cancels this, with a use of it spent. `limited_only` passes over those that have no limit."""
        unit = self.unit(unit_id)
        for holder, boon in self.boons_on(unit_id, on, facts):
            if boon.cancels and (boon.uses or not limited_only) and self.confirmed(unit, boon, facts):
                self.spend(holder, boon)
                self.say(f"{unit.name} uses {boon.label}: {boon.text}")
                return boon
        return None

    def remind(self, unit_id: str, on: str, facts: Collection[str] = ()) -> None:
        """Tells the players of the boons that they must apply themselves at this moment."""
        for holder, boon in self.boons_on(unit_id, on, facts):
            if boon.reminder:
                self.say(f"{holder.name}, {boon.label}: {boon.text}")

    def renew_boons(self) -> None:
        """For the start of a round."""
        for unit in self.state.pieces.values():
            for boon in unit.card.boons:
                if boon.per == "round":
                    self.mark(unit.id, boons.use_mark(boon), None)

    def boons_on(self, unit_id: str, on: str, facts: Collection[str]) -> list[tuple[Unit[F], Boon]]:
        """The boons that bear on this roll of the unit's, each with its holder."""
        if on not in self.borne_on and ANY_ROLL not in self.borne_on:
            return []
        unit = self.unit(unit_id)
        return boons.reaching(self.state, unit, on, lambda: {*facts, *self.circumstances(self.state, unit)})

    def confirmed(
        self, unit: Unit[F], boon: Boon, facts: Collection[str], *, implied: bool = False, beside: bool = True
    ) -> bool:
        """Whether the table says yes to the boon's question, if it has one."""
        if not boon.ask:
            return True
        unit = self.unit(unit.id)
        ruling = boon_questions.ask(self.dice, self.state, unit, boon, facts, implied=implied, beside=beside)
        self.mark(unit.id, boon_questions.standing_mark(boon), ruling.mark)
        return ruling.applies

    def spend(self, unit: Unit[F], boon: Boon) -> None:
        granting = (card for card in self.state.played if isinstance(boon, GrantedBoon) and card.id == boon.card)
        if (card := next(granting, None)) and card.once:
            for holder in card.holders:
                self.mark(holder, spent_mark(card.id), "1")
        elif boon.uses is not None:
            sharers = [each.id for each in self.state.survivors(unit.side) if boon.shared and boon in each.card.boons]
            for holder in sharers or (card and card.sharing_with(unit.id)) or (unit.id,):
                self.mark(holder, boons.use_mark(boon), str(boons.times_used(unit, boon) + 1))

    def say(self, line: str) -> None:
        self._lines.append(line)

    def warn(self, warning: str) -> None:
        """For rules of sequence, which a log with gaps may seem to break."""
        self._warnings.append(warning)

    def forbid(self, code: str, message: str, *, source: str) -> None:
        """Refuses what the rules forbid, unless the entry overrides them: what the players did counts."""
        if not self._overridden:
            raise Refusal(code, message, source=source, overridable=True)
        self.warn(f"Recorded against the rules: {message}")

    def outcome(self) -> Outcome:
        return Outcome(
            summary=self.summary, effects=tuple(self._effects), lines=tuple(self._lines), warnings=tuple(self._warnings)
        )
