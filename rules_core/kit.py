"""The public names for writing a game. docs/extending.md builds one from them."""

from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.gauges import countdown, tap
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.phases import Phases
from rules_core.battle.scene import Scene
from rules_core.battle.scoring import Earning, ScoreLine
from rules_core.battle.state import State, Track, Unit
from rules_core.dice import Dice
from rules_core.force_rules.card_list import CardList, ListedCard
from rules_core.forms import Bar, Button, Chip, EntryForm, Field, Gauge, Lead, Option, Pip, Switch, Terminal
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules, Ruleset

__all__ = [
    "Adjust",
    "Bar",
    "BattleRules",
    "Button",
    "CardList",
    "Chip",
    "Dice",
    "Earning",
    "Entry",
    "EntryForm",
    "Field",
    "Gauge",
    "Lead",
    "ListedCard",
    "MissingFacts",
    "Option",
    "Phase",
    "Phases",
    "Pip",
    "Refusal",
    "Ruleset",
    "Scene",
    "ScoreLine",
    "Start",
    "State",
    "Switch",
    "Terminal",
    "Track",
    "Unit",
    "countdown",
    "tap",
]
