"""Each game's lens, by the id of its ruleset."""

from typing import Any

from rules_core.report.lens import Lens
from rules_core.titanicus.battle import reporting

LENSES: dict[str, Lens[Any]] = {"titanicus-2018": reporting.LENS}
