"""Reads JSON, saying where a damaged file goes wrong."""

import json

from legions.rosters.limits import MAX_ELEMENTS, MAX_VALUES, check_count, check_depth, too_deep
from rules_core.documents import without_repeats
from rules_core.refusal import Unreadable


def read_json(text: str) -> object:
    check_count(text.count("{") + text.count("["), MAX_ELEMENTS, "JSON objects and lists")
    check_count(text.count(","), MAX_VALUES, "JSON values")
    try:
        document = json.loads(text, object_pairs_hook=without_repeats, parse_float=_number, strict=False)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        raise Unreadable("damaged", f"Line {error.lineno}, column {error.colno}: {_explained(error)}") from None
    except ValueError:
        raise Unreadable("damaged", "The JSON holds a number too long to read. Correct it.") from None
    _check_nesting(document, 1)
    return document


def _number(written: str) -> float:
    """Spreadsheets and scripts write 1250 as 1250.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _check_nesting(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        check_depth(depth)
        for part in value.values() if isinstance(value, dict) else value:
            _check_nesting(part, depth + 1)


def _explained(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the JSON is cut off, or a quote or bracket is not closed. Complete it, or export it again."
    if error.msg == "Extra data":
        return "more follows the end of the JSON. Give one force a file; a battle file is for `titanledger replay`."
    if rest.startswith(tuple("“”‘’'")):
        return 'JSON needs straight double quotes. Use " here.'
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments. Remove this one."
    if "trailing comma" in error.msg or (rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return "JSON allows no comma before a closing bracket. Remove it."
    return f"the JSON is damaged: {error.msg.lower().removesuffix(' at')}. Correct it, or export it again."
