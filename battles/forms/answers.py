"""Answers as people type them: `1 2 5`, `1,2,5` and `125` are the same three dice."""

import re

from django.http import QueryDict

from rules_core.dice import Answer, Question
from rules_core.refusal import Refusal

COUNT = "count:"  # Begins the name of a field that counts the dice in one row.
# The buttons that send an answer. A form that is sent by any other leaves its question open.
ANSWER_BUTTONS = ("row", "tally", "counts", "second", "total", "face", "picks", "each-die", "decline")
_NUMBER = re.compile(r"\d{1,9}")


def read_answer(question: Question, data: QueryDict) -> Answer:
    counted = [row for row in question.rows if not row.rest]
    typed = (data.get("face") or data.get("typed") or "").strip()
    if "decline" in data:
        return []
    if question.kind == "several":
        return list(data.getlist("pick"))
    if "row" in data:
        return {data.get("row", ""): 1}
    if "total" in data:
        return _count("The total", data.get("total", ""))
    if "tally" in data and len(tally := data.get("tally", "").split(" ")) == len(counted):  # A count for each row.
        return question.counts({row.label: _count(row.words, said) for row, said in zip(counted, tally, strict=True)})
    if "second" in data and len(counted) == 2:
        said = (data.get(COUNT + counted[0].label, ""), data.get("second", ""))
        return question.counts({row.label: _count(row.words, each) for row, each in zip(counted, said, strict=True)})
    if "counts" in data or (not typed and any(name.startswith(COUNT) for name in data)):
        return question.counts({row.label: _count(row.words, data.get(COUNT + row.label, "")) for row in counted})
    if not typed:
        raise Refusal("required", "Nothing was entered. Give what the table shows.")
    match question.kind:
        case "dice":
            return read_faces(typed, run_together=question.sides < 10)
        case "number":
            return _count("The answer", typed)
        case _:
            return typed


def read_faces(typed: str, *, run_together: bool) -> list[int | str]:
    """What is no number stays text, for the rules to refuse by name."""
    words = [word for word in re.split(r"[\s,;.+/]+", typed) if word]
    if run_together and len(words) == 1 and words[0].isdecimal():
        words = list(words[0])
    return [int(word) if _NUMBER.fullmatch(word) else word for word in words]


def as_text(answer: Answer) -> str:
    """An answer as the log shows it."""
    if isinstance(answer, dict):
        return ", ".join(f"{count} {label}" for label, count in answer.items())
    return ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)


def _count(label: str, typed: str) -> int:
    if not _NUMBER.fullmatch(typed.strip() or "0"):
        raise Refusal("not_a_number", f"“{label}” must be a whole number, such as 3, not “{typed}”.")
    return int(typed.strip() or "0")
