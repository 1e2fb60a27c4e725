"""What `rosters/questions.html` shows, on any page that reads a list."""

import json
from typing import Any

from legions.rosters.forms import AnswerForm
from legions.rosters.previews import RosterPreview
from legions.rosters.sources import packed
from rules_core.rosters import CUSTOM, REMARK, Answers, Question

_LABELS = {CUSTOM: "Keep as custom", REMARK: "Only a remark"}


def asking_about(preview: RosterPreview, data: bytes, answers: Answers) -> dict[str, Any]:
    """Each button holds the answer that it gives. One with no choice takes an answer back."""
    if not (preview.questions or answers) or not (source := packed(data)):
        return {}
    return {
        "form": AnswerForm(initial={"source": source, "answers": answers, "catalogue": preview.catalogue}),
        "questions": [(question, _buttons(question)) for question in preview.questions],
        "answered": [(words, _LABELS.get(said, said), json.dumps({words: ""})) for words, said in answers.items()],
    }


def _buttons(question: Question) -> list[tuple[str, str, bool]]:
    choices = (*question.nearest, *[CUSTOM] * question.may_be_custom, REMARK)
    return [(_LABELS.get(each, each), json.dumps({question.written: each}), each in _LABELS) for each in choices]
