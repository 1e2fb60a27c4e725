"""Every hook and fact that this game's rules consult. Its boons are its battle honours, in `battle/data/`."""

from rules_core.catalogue.vocabulary import Hooks, Vocabulary, plainly

_FACTS = {
    "the unit": plainly("charging", "kaptin lost"),
    "the weapon": plainly("weapon MOUNT"),
    "the hit": {"light": "a save modifier of -1"},
    "the fight": {"losing": "", "berserk": "it lasts the turn"},
    "the stand": plainly("kaptin", "nobz", "boyz"),
}
_UNIT = ("the unit",)

_HOOKS = (
    Hooks(
        "amount",
        {
            "move": "cm",
            "shields": "void shields or power fields",
            "psychic save": "the score needed",
            "mandiblasters": "that weapon's dice",
        },
        (),
        plain=True,
    ),
    Hooks(
        "amount",
        {"hit": "", "save modifier": "added to the weapon's, so negative", "damage": "the firer's damage rolls"},
        (*_UNIT, "the weapon"),
    ),
    Hooks(
        "amount",
        {"krew caf": "of a stand that fights boarders", "krew dice": "", "krew save": "the score needed"},
        (*_UNIT, "the stand"),
    ),
    Hooks(
        "amount",
        {
            **plainly("save", "damage against", "fire fighting", "fight dice"),
            "hit against": "barrages too",
            "charge fire": "it may fire on Charge orders, with this modifier",
            "dodge": "the score that escapes a template",
            "meltdown": "the score that shuts the reactor down instead",
            "repair": "for shields too",
            "rigger dice": "more for each Rigger stand",
            "mega weapons": "the roll for how many may fire",
            "shouting": "more counters at the start",
            "morale": "any unit's test",
            "trample": "it may fight as it moves, with its CAF divided by this",
            "war cry": "the score that halves an opponent's CAF",
            "escape": "the score needed",
        },
        _UNIT,
    ),
    Hooks("reroll", plainly("fight"), (*_UNIT, "the fight")),
    Hooks(
        "reroll",
        plainly("any", "hit", "hard-shot", "aim", "save", "damage", "fire-table", "flicker", "fields", "repair")
        | plainly("fire fighting", "mega weapons", "spurt", "shouts", "plasma", "morale", "marsh", "escape")
        | plainly("war-cry"),
        _UNIT,
    ),
    Hooks("cancels", {"shield hit": "the shield stays up"}, (*_UNIT, "the hit")),
    Hooks(
        "cancels",
        {"flicker": "no die is rolled", "damage roll": "", "side step": "it may give up its blow to break off"},
        _UNIT,
    ),
    Hooks(
        "reminder",
        {**plainly("movement phase", "fire segment", "aim"), "psychic assault": "small attackers test morale"},
        _UNIT,
    ),
)

VOCABULARY = Vocabulary(_HOOKS, _FACTS, {"MOUNT": ("left", "right")}, open_ended=("weapon ",))
