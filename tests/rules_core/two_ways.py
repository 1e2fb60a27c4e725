"""Plays one action die by die, and then again by the counts that a player would give for the same dice."""

import re
from collections import Counter
from random import Random

from rules_core.boons import AGAIN

SECOND_ROLL = re.compile(r"(-again|-reroll(-\d+)?)$")
LOW_FACES = re.compile(r"(.*)-again-(\d)-(\d+)$")


def decision(question, seed):
    """The same in both plays, in whatever order a volley's shots come."""
    values = [option.value for option in question.options]
    if re.search(r"spend(-\d+)?$", question.name):  # A counted Repair die buys the dearest thing that it can.
        return max(question.options, key=lambda option: option.detail).value
    random = Random(f"{seed} {re.sub(r'-[0-9]+', '', question.name)} {values} {'scatters' in question.text}")
    if question.kind == "several":
        return random.sample(values, random.randint(0, min(1, len(values))))
    if question.kind == "number":
        return random.randint(0, min(question.sides, 2))
    return random.choice(question.faces or values)


def finished(log, entry, seed, roll):
    """The log, and every question that was asked on the way. `roll` answers those about dice."""
    log, asked = log.play(entry | {"interactive": "brief"}), []
    while pending := log.state.pending:
        question = pending.question
        flips = {each.name: want for each in question.switches if (want := decision(each, seed)) != each.setting}
        if flips:
            answers = dict([next(iter(flips.items()))])
        else:
            asked.append(question)
            about_dice = question.kind == "dice" or LOW_FACES.match(question.name)
            answers = {question.name: roll(question) if about_dice else decision(question, seed)}
        log = log.play({"type": "answer", "entry": pending.entry, "answers": answers, "override": "Agreed"})
        assert len(asked) < 1000
    return log, asked


class Table:
    """The dice of one action, as they lie once each roll's hints have been followed."""

    def __init__(self, seed):
        self.seed, self.lying, self.last, self.counted = seed, {}, None, 0

    def singly(self, question):
        random = Random(f"{self.seed} {question.name}")
        faces = sorted(random.randint(1, question.sides) for _ in range(question.count))
        hints = self.last.hints if self.last else ()
        if SECOND_ROLL.search(question.name) and self._hinted(question, hints):
            self.lying[self.last.name] = sorted(self.lying[self.last.name])[len(faces) :] + faces
        elif "rending" in question.name and any("Rending" in hint for hint in hints) and self.last.name in self.lying:
            unrent = [face for face in self.lying[self.last.name] if face != 6]
            self.lying[self.last.name] = unrent + [6 + face for face in faces]
        elif question.name.endswith(AGAIN) and any("Rending" in hint for hint in hints):
            return []  # Counts would not say which of the dice that it leaves had been 6s.
        else:
            self.lying[question.name], self.last = faces, question
        return faces

    def by_counts(self, question):
        if low := LOW_FACES.match(question.name):
            row = self.last.rows[int(low[3]) - 1]
            return sum(face <= int(low[2]) and face in row.faces for face in self.lying[low[1]])
        if question.optional and question.name not in self.lying:
            return []
        self.last, faces = question, self.lying.get(question.name)
        if not question.rows:
            return faces
        self.counted += 1
        if not any(6 in row.faces for row in question.rows):  # Its D3 was not asked, since any would do the same.
            faces = [face + (face == 6) for face in faces]
        return dict(Counter(next(row.label for row in question.rows if face in row.faces) for face in faces))

    @staticmethod
    def _hinted(question, hints):
        if not question.name.endswith(AGAIN):
            return bool(hints)
        return "left)" not in question.title and any(hint.startswith(question.text.split(":")[0]) for hint in hints)
