"""The card editor's words for a `play` and its parts, and the examples that a new stratagem may start from."""

from typing import get_args

from rules_core.boons import Boon
from rules_core.catalogue.guides import Guide, Wording
from rules_core.documents import Json
from rules_core.titanicus.boon_words import boon_in_words
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.play_words import CUES, part_in_words, play_in_words, step_in_words, verb_in_words
from rules_core.titanicus.catalogue.plays import Asset, Part, Play, Step, Target, Verb

_PHASES = {
    "strategy": "Strategy",
    "movement": "Movement",
    "damage-control": "Damage Control",
    "combat": "Combat",
    "end": "End",
}
_CUES = {cue: words[0].upper() + words[1:] for cue, words in CUES.items()}
_SPANS = {
    "no time": "No time: it happens, and is over",
    "at once": "For the attacks or moves that it grants",
    "phase": "For the phase",
    "round": "For the round",
    "next strategy phase": "Through the next Strategy phase",
    "battle": "For the battle",
    "one use": "Until it is used",
}
_WHO = {
    "targets": "The card’s targets",
    "own": "All your units",
    "enemies": "All enemy units",
    "all": "Every unit",
    "others": "Every unit but the targets",
    "formation": "The target’s maniple or Lance",
    "table": "No unit: one roll for the table",
}
_MOMENTS = {
    "played": "As the card is played",
    **{phase: f"As each {name} phase begins" for phase, name in _PHASES.items()},
    "after movement": "After each Movement phase",
    "broken": "As its conditions fail",
    "ended": "As it is used up or runs out",
}
_DEEDS = {verb: verb_in_words(verb) for verb in get_args(Verb)}
_HOOKS = {
    "hit": "Its Hit rolls",
    "hit against": "Hit rolls against it",
    "dice": "Its weapons’ Dice",
    "strength": "Its weapons’ Strength",
    "armour": "Its Armour rolls",
    "armour against": "Armour rolls against it",
    "save": "Its shield saves",
    "command": "Its Command checks",
    "speed": "Its Speed, in inches",
    "repair dice": "Its number of Repair dice",
}
_REROLLS = {
    "all": "The whole roll",
    "failed": "Failed dice",
    "chosen": "Any dice",
    "ones": "1s",
    "ones and twos": "1s and 2s",
}
_ONLY = "Such as titan, banner or shielded. Empty for any unit."

GUIDES: dict[type, Guide] = {
    Stratagem: Guide(
        noun="card",
        usual={
            "name": Wording("Name"),
            "cost": Wording("Cost", "In stratagem points."),
            "summary": Wording("Summary", "For the hand. Empty to let the site word it."),
            "play": Wording("What it does in battle"),
        },
        rare={
            "repeatable": Wording("A force may hold several"),
            "household": Wording("Only for a force with Knights", ""),
            "legio": Wording("Only for this Legio"),
            "allegiance": Wording("Only for", empty="Either side"),
        },
    ),
    Play: Guide(
        noun="battle rule",
        usual={
            "phases": Wording("Played in these phases", "Tick none for any phase.", _PHASES),
            "every_round": Wording("It can be played again each round", ""),
            "lasts": Wording("It lasts", choices=_SPANS),
            "target": Wording("Played on", "With no target, it bears on whole sides."),
            "parts": Wording("Its parts", "Each does something to one set of units."),
        },
        rare={
            "first_round": Wording("From round"),
            "last_round": Wording("Up to round", "Empty for any."),
            "rounds": Wording("Rounds that it lasts", "If it lasts for the round."),
            "cue": Wording("As a reaction, it is offered", "", _CUES, empty="It is no reaction"),
            "lasts_while": Wording("It lasts only while its target is", "Such as shielded."),
        },
        in_words=play_in_words,
    ),
    Target: Guide(
        noun="target",
        usual={
            "whose": Wording("Whose unit", "", {"own": "Yours", "enemy": "The enemy’s", "any": "Either side’s"}),
            "when": Wording("Only if it is", _ONLY),
            "area": Wording("For an area, the question to ask", "Such as “Who is under the marker?”"),
        },
        rare={"count": Wording("How many units"), "location": Wording("Pick one of its damaged locations", "")},
    ),
    Asset: Guide(
        noun="battlefield asset",
        usual={"kind": Wording("It is"), "models": Wording("How many"), "weapon": Wording("Its weapon")},
    ),
    Part: Guide(
        noun="part",
        usual={
            "who": Wording("It bears on", choices=_WHO),
            "boons": Wording("Modifiers and re-rolls", "They hold while the card lasts."),
            "steps": Wording("Hits and other results"),
        },
        rare={
            "when": Wording("Only units that are", _ONLY),
            "roll": Wording("Roll first, for each unit", "Such as D6. A result can then need a score."),
            "at": Wording("It happens", "", _MOMENTS),
            "round": Wording("Only in round"),
            "ask": Wording("A question that picks among the units", "Such as “Who is in the ruins?”"),
            "assumed": Wording("With no answer, pick them all", ""),
        },
        in_words=part_in_words,
    ),
    Step: Guide(
        noun="result",
        usual={
            "do": Wording("The unit", choices=_DEEDS),
            "amount": Wording("How many", "Such as 2, D3 or 2D3+1. Empty for 1."),
            "strength": Wording("Strength", "For hits."),
            "location": Wording("Location", "", empty="Roll for it"),
        },
        rare={
            "centred": Wording("Hits under a blast’s hole", "In place of “How many”."),
            "saves": Wording("Shields that work", choices={"ion only": "Ion shields only"}),
            "score": Wording("Only on a roll of", "Such as 1, 3+ or 7-15; or scale+ for the unit’s Scale."),
            "text": Wording("A line for the log", ""),
        },
        in_words=lambda step: step_in_words(step, "it"),
    ),
    Boon: Guide(
        noun="modifier",
        usual={
            "on": Wording("It changes", "", _HOOKS),
            "amount": Wording("By", "Such as 1 or -2."),
            "reroll": Wording("Or re-roll", choices=_REROLLS, empty="Nothing"),
        },
        rare={
            "when": Wording("Only when", "Such as close, long or target titan. The names are listed below."),
            "cancels": Wording("It is cancelled altogether"),
            "uses": Wording("Times that it can be used", "Empty for no limit."),
            "ask": Wording("A question to ask first", "It applies on a yes."),
            "text": Wording("Its words in the log"),
        },
        in_words=boon_in_words,
    ),
}

STARTERS: dict[str, Json] = {
    "A modifier for a round": {
        "cost": 1,
        "play": {
            "phases": ["strategy"],
            "lasts": "round",
            "target": {"when": ["titan"]},
            "parts": [{"boons": [{"on": "hit", "amount": 1}]}],
        },
    },
    "A bombardment": {
        "cost": 2,
        "play": {
            "phases": ["strategy"],
            "target": {"whose": "any", "area": "Who does the marker touch?"},
            "parts": [{"steps": [{"do": "hits", "amount": "D3", "strength": 6}]}],
        },
    },
    "Mines": {
        "cost": 2,
        "play": {
            "phases": ["movement", "combat"],
            "cue": "move",
            "target": {"whose": "enemy"},
            "parts": [{"steps": [{"do": "hits", "amount": "D3", "strength": 6, "location": "legs", "saves": "none"}]}],
        },
    },
}
