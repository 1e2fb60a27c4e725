"""A player who enters actions and their dice on the page, and then checks that the battle's log holds them."""

from collections import Counter
from typing import Any

from harness.timing import require

from battles import selectors
from battles.forms.drafts import waiting_in
from battles.models import Battle
from rounds.tabletop import Tabletop, roll
from rounds.thumb import Thumb
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.questions import Answer, Question
from rules_core.titanicus.battle.units.titan import TitanState

_BYSTANDER = 0.1  # The chance that a unit is caught, where the table says who is.
# By the question's name, how likely each answer is. Any other is 1.
_LIKELIHOODS = {"scatter": {"clear": 5, "touch": 3}, "claim": {"none": 0}, "spend": {"done": 0}}
_UNSAID = {"arc": "front", "cover": 0}  # An entry may leave these out.


class Player:
    def __init__(self, thumb: Thumb, battle: Battle, table: Tabletop) -> None:
        self.thumb, self.table, self._battle = thumb, table, battle
        self.actions: Counter[str] = Counter()
        self._meant: list[tuple[int, Json, dict[str, Answer]]] = []

    @property
    def log(self) -> Log[Any]:
        return selectors.current_log(self._battle)

    @property
    def state(self) -> TitanState:
        return self.log.state

    def begin(self, doing: str, entry: Json) -> None:
        """The taps that follow are meant to log this entry."""
        self.thumb.doing = doing
        self.actions[doing] += 1
        self._meant.append((len(self.log.records) + 1, entry, {}))

    def finish(self, button: str | None = None) -> None:
        """Sends the action by that button, or else from its open form, and answers all that it asks."""
        number, entry, answers = self._meant[-1]
        if button:
            self.thumb.tap(button)
        if len(self.log.records) < number:
            if first := waiting_in(self.log.decide(entry | {"interactive": "brief"}).outcome):
                answers[first.question.name] = self._answer(first.question, entry)
            else:
                self.thumb.tap(".screen button.main")
        require(len(self.log.records) >= number, f"The page did not log {entry}.")
        while pending := self.state.pending:
            require(pending.question.name not in answers, f"The page did not take an answer to {pending.question}.")
            answers[pending.question.name] = self._answer(pending.question, entry)

    def check_log(self) -> None:
        log = self.log
        for number, entry, answers in self._meant:
            logged = _UNSAID | (log.entry(number) or {})
            require(all(logged.get(name) == entry[name] for name in entry), f"{entry} was logged as {logged}.")
            given = dict((log.entry(number) or {}).get("answers", {}))
            for record in log.records[number:]:
                if record.entry["type"] == "answer" and record.entry["entry"] == number:
                    given |= record.entry.get("answers", {})
            require(given == answers, f"For {entry} the table gave {answers}, but the log has {given}.")

    def _answer(self, question: Question, entry: Json) -> Answer:
        about = (self.state.phase, entry["type"], entry.get("unit"), entry.get("weapon"), question.name)
        chance = self.table.chance(*about)
        match question.kind:
            case "dice":
                return self._enter_dice(question, roll(question, chance))
            case "several":
                picks: list[int | str] = [option.value for option in question.options if chance.random() < _BYSTANDER]
                for pick in picks:
                    self.thumb.choose("pick", pick)
                self.thumb.tap('.screen [name="picks"]')
                return picks
            case "number":
                answer: int | str = chance.randint(0, question.sides)
            case "face":
                answer = chance.choice(question.faces)
            case _:
                likely = _LIKELIHOODS.get(question.name.rpartition("/")[2].rstrip("-0123456789"), {})
                values = [option.value for option in question.options]
                (answer,) = chance.choices(values, [likely.get(value, 1) for value in values])
        self.thumb.tap(f'.screen [name="face"][value="{answer}"]')
        return answer

    def _enter_dice(self, question: Question, faces: list[int]) -> Answer:
        thumb = self.thumb
        if question.summed:
            thumb.tap(f'.screen [name="total"][value="{sum(faces)}"]')
            return sum(faces)
        if not question.rows:
            if question.count == 1:
                thumb.tap(f'.screen [name="face"][value="{faces[0]}"]')
            else:
                for face in faces:
                    thumb.tap(f'.screen [data-face="{face}"]')
                thumb.tap('.screen [name="each-die"]')
            return list(faces)
        counts = Counter(next(row.label for row in question.rows if face in row.faces) for face in faces)
        said = {row.label: counts[row.label] for row in question.rows if not row.rest}
        if question.count == 1:
            thumb.tap(f'.screen [name="row"][value="{next(iter(counts))}"]')
        elif thumb.find('.screen [name="tally"]').count():
            thumb.tap(f'.screen [name="tally"][value="{" ".join(map(str, said.values()))}"]')
        elif thumb.find('.screen [name="second"]').count():
            (label, first), (_, second) = said.items()
            thumb.choose(f"count:{label}", first)
            thumb.tap(f'.screen [name="second"][value="{second}"]')
        else:
            for label, count in said.items():
                thumb.choose(f"count:{label}", count)
            thumb.tap('.screen [name="counts"]')
        return dict(counts)
