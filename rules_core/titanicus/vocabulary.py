"""Every hook and fact that this game's rules consult. The checks, the card editor and the manual all read this list."""

from collections.abc import Collection
from typing import get_args

from rules_core.catalogue.vocabulary import Hooks, Vocabulary, plainly
from rules_core.titanicus.figures import CriticalEffect

ITS_WEAPON, ITS_TARGET = "its weapon", "its target"
SAME_WEAPON, ITS_FOE = "same weapon", "its foe"
_ORDERS = ("first-fire", "charge", "split-fire", "full-stride", "emergency-repairs", "shutdown")
_PHASES = ("strategy", "movement", "damage-control", "combat", "end")

_NATURE = {
    **plainly("titan", "banner", "shielded", "shields down", "damaged", "critically damaged", "criticals COUNT"),
    **plainly("corrupted", "melee armed", "seniores", "compromised", "suffers EFFECT", "last knight", "scale NUMBER"),
    **plainly("shaken", "reactor full"),
    "tiny": "Scale to 5",
    "scout": "to 6",
    "small": "to 7",
    "huge": "from 10",
}
_FACTS = {
    "the moment": {
        "round NUMBER": "",
        "PHASE phase": "combat, while none is logged",
        "no phase": "none is logged",
        "moved": "in this round's Movement phase",
        "activated": "in this phase",
        **plainly("ordered", "destroyed"),
        **plainly("under ORDER", "enemy legio LEGIO", "friend lost", "enemy titans lost COUNT", "kills COUNT"),
        "used RULE": "one with limited uses, by its exact name",
        "given CARD": "it has boons from that stratagem or ability",
        "was ordered": "in the last round, for a unit with an ability to use",
        "seneschal lives": "for a banner",
        "automatic": "the battle applies its stratagems",
    },
    "the unit": _NATURE | plainly("legio LEGIO", "maniple has CLASS"),
    "its class": plainly("CLASS"),
    "the weapon": {
        ITS_WEAPON: "that the wargear or stratagem is for",
        SAME_WEAPON: "as made the kill that cued the stratagem",
        **plainly("weapon MOUNT", "melee weapon"),
    },
    "its turn": {ITS_FOE: "the attack is on the enemy that cued the stratagem", "fired": "that weapon, in this phase"},
    "the stratagem": plainly("costs up to COUNT"),
    "the shot": {
        **plainly("close", "short", "long", "beyond", "wasted", "smash", "charge", "targeted"),
        **plainly("quarter hidden", "half hidden", "unseen"),
        ITS_TARGET: "the shot is at a target of the stratagem",
        "extra": "it is an `extra attack`",
        "TRAIT": "in force",
        "has TRAIT": "in force or not",
        "many dice": "5 or more",
        **plainly("ten dice", "strength 4 to 7", "strength 4 to 9"),
        "accurate": "its Accuracy at that range is a bonus",
        "flanking": "it strikes the side or rear",
        "plasma": "in the weapon's name",
        "laser": "likewise",
        "scattered": "every shot of the Blast missed",
    },
    "the target": {
        "target larger by NUMBER": "so much Scale or more",
        "target twice as large": "or more",
        **plainly("target smaller", "target CLASS", *(f"target {fact}" for fact in _NATURE)),
    },
    "the location": plainly("LOCATION"),
    "its damage": plainly("LOCATION location", "critical location", "weakened"),
    "the hit": {"light": "Strength 5 or less"},
    "the arc": plainly("front", "side", "rear", "by enemy titan"),
    "the score needed": plainly("needs under 6"),
    "the number of hits": plainly("three hits", "eight hits"),
    "the order": {"order": "the check is for one", "ORDER": "", "order shared COUNT": "by other Titans"},
    "the check": {"morale": "against being Shaken"},
    "the grade": plainly("direct", "devastating", "critical"),
    "the repair": plainly("damage control", "emergency-repairs"),
    "the job": plainly("vent", "shields", "LOCATION"),
    "the die": plainly("six"),
    "the push": plainly(
        "draining", "voids-to-full", "power-to-locomotors", "power-to-stabilisers", "more-power", "TRAIT", "PUSHER"
    ),
    "the move": plainly("boosted"),
    "the result": plainly("silenced", "fell", "blown-up", "meltdown"),
    "the critical effect": plainly(*get_args(CriticalEffect)),
}

UNIT_FACTS = _UNIT = ("the moment", "the unit", "its class")
_SHOT = (*_UNIT, "the weapon", "the shot", "the target", "the location", "its damage")
_HIT = (*_SHOT, "the hit")
_ARMOUR = (*_HIT, "the arc")
_CHECK = (*_UNIT, "the order", "the check")
_REPAIR = (*_UNIT, "the repair")
_PUSH = (*_UNIT, "the push")

_HOOKS = (
    Hooks(
        "amount",
        {
            **plainly("dice", "hit", "hit against", "strength", "heat", "armour", "gains quake", "gains fusion"),
            **plainly("ignores cover", "charge inches"),
            "gains ordnance": "",
            "gun dice": "for each of a banner's guns",
            "hit penalty": "offsets penalties",
            "cover against": "added to the penalty for its cover",
            "scale strength": "times its Scale, added to Strength",
            "overload die": "the sides of a Reactor Overload die, rolled after the attack",
            "set strength": "the new figure",
            "flame hits": "on each model but the nearest",
            "pushed range": "inches, for a push",
        },
        _SHOT,
    ),
    Hooks("amount", {"double hits": "how many top faces"}, (*_SHOT, "the score needed")),
    Hooks("amount", plainly("target heat"), (*_SHOT, "the number of hits")),
    Hooks(
        "amount",
        {
            "save": "",
            "strength against": "to no less than 3",
            "ion strength": "added when its ion save is looked up",
            "extra saves": "the sides of the die that adds void saves",
            "repair against": "added to the score to repair what it breaks",
        },
        _HIT,
    ),
    Hooks("amount", plainly("armour against"), _ARMOUR),
    Hooks("amount", plainly("command"), _CHECK),
    Hooks("amount", {"soften": "top faces that lower a hit on a banner by one grade"}, (*_UNIT, "the grade")),
    Hooks("amount", {**plainly("repair", "repair dice", "vent dice"), "repair die": "one die"}, _REPAIR),
    Hooks("amount", plainly("repair score"), (*_REPAIR, "the job")),
    Hooks("amount", plainly("vent"), (*_UNIT, "the die")),
    Hooks(
        "amount",
        {"reactor pick": "top faces that give a pick of two Reactor dice; a 1 gives the worse", "worse reactor": ""},
        _PUSH,
    ),
    Hooks("amount", plainly("pace"), (*_UNIT, "the move")),
    Hooks("amount", {"extra attack": "the heat that it costs"}, (*_UNIT, "the weapon", "its turn")),
    Hooks(
        "amount",
        {
            **plainly("restart", "overload", "catastrophe", "blast scale", "smash die"),
            "smash dice": "the new figure",
            "cooling": "while shut down",
            "spirit result": "the face that stands for the machine spirit's roll",
            "spirit stride": "inches added to the machine spirit's move",
            "catastrophe result": "the score that stands for the roll",
            "extra move": "its most inches",
            "dangerous terrain": "added to its Strength",
            "coolant": "top faces that take 1 from a rise in heat",
            "endure": "top faces that ignore Critical Damage; one try a round",
            "shrug": "top faces that make a Devastating Hit Direct",
            "mending": "top faces that restore a banner's Structure",
            "survive": "top faces that undo a weapon's hit that would kill a Knight",
            "least ion save": "the score, where its table gives none",
            "chosen spirit": "the heat for which it may pick the machine spirit's result",
            "quell": "the heat for which a failed check quells the machine spirit",
            "outroll catastrophe": "the sides of a die that cancels its first by equalling the score",
            "stake catastrophe": "faces under 10 of a D10 that cancel its first; any other is a Meltdown",
            "last lurch": "the sides of the die for its move, if a Command check makes it a Magazine Detonation",
        },
        _UNIT,
    ),
    Hooks(
        "amount",
        {
            **plainly("speed", "normal speed", "boosted speed", "boosted manoeuvre", "shields"),
            **dict.fromkeys(("ballistic skill", "weapon skill", "command value"), "so much better"),
            "save limit": "failed ion saves for each starting model",
        },
        (),
        plain=True,
    ),
    Hooks("amount", plainly("direct hit", "critical level"), ("the location",), plain=True),
    Hooks(
        "amount",
        plainly(
            "short range",
            "long accuracy",
            "shots",
            "disabled on",
            "detonation",
            "weapon dice",
            "gains maximal fire",
            "always maximal fire",
        ),
        ("the weapon",),
        plain=True,
    ),
    Hooks("amount", plainly("squadron"), ("its class",), plain=True),
    Hooks("reroll", plainly("hit"), _SHOT),
    Hooks("reroll", plainly("save", "armour", "location"), _HIT),
    Hooks("reroll", plainly("command"), _CHECK),
    Hooks("reroll", plainly("repair"), _REPAIR),
    Hooks("reroll", plainly("reactor"), _PUSH),
    Hooks("reroll", plainly("catastrophe"), (*_UNIT, "the result")),
    Hooks("reroll", plainly("restart", "princeps", "overload", "spirit", "escape", "roll-off"), _UNIT),
    Hooks(
        "reroll",
        {"any": "all but the roll-off"},
        (*_HIT, "the order", "the check", "the repair", "the push", "the result"),
    ),
    Hooks(
        "cancels",
        {"command": "no check", "command score": "passes on 2+", **plainly("command penalty", "failed command")},
        _CHECK,
    ),
    Hooks(
        "cancels",
        {
            "order": "it cannot be given that one",
            "ending orders": "its failure does not end its side's orders",
            "own initiative": "a failed order leaves it on a Charge",
        },
        (*_UNIT, "the order"),
    ),
    Hooks("cancels", {"soften": "a hit on a banner is one grade lower"}, (*_UNIT, "the grade")),
    Hooks("cancels", {"disabled": "the weapon attacks all the same"}, (*_UNIT, "the weapon")),
    Hooks(
        "cancels",
        {
            "push": "",
            "reactor die": "it counts as blank, once a round for each Titan",
            "further reactor dice": "its first of the phase stands for them, unless it woke the spirit",
        },
        _PUSH,
    ),
    Hooks(
        "cancels",
        {
            **dict.fromkeys(("cover", "aim penalty"), "for attacks on it"),
            "close skill": 'it uses Ballistic Skill within 2"',
            "deflected quake": "its Quake works through shields",
        },
        _SHOT,
    ),
    Hooks("cancels", {"enemy stratagem": "", "spent stratagem": "it is played again"}, (*_UNIT, "the stratagem")),
    Hooks("cancels", plainly("damage", "critical hit", "critical damage"), (*_UNIT, "the location")),
    Hooks("cancels", {"weakness": "the damage bonus", "flank": ""}, _ARMOUR),
    Hooks(
        "cancels",
        {
            **plainly("double heat", "overheat", "overload", "red overload", "extra saves", "fusion"),
            **plainly("ion save", "random fall"),
            "shaken": "it cannot be",
            "shock": "Concussive and Quake",
            "late order": "it may be given an order after its side has failed one",
            "shutdown collapse": "its shields stay up",
            "slow aside": "inches outside the front arc count once",
            "catastrophe table": "a D6 gives a Magazine Detonation, or on 5+ a Meltdown",
            "extra move": "one unpushed move is outside its activation",
            **plainly("difficult terrain", "dangerous terrain"),
            "fatal hit": "one that would be Catastrophic is ignored",
            "awakening": "as if the Command check were passed",
            "spirit table": "every weapon attacks the nearest unit instead",
            "squadron merging": "it may merge shields with any friend that has this too",
        },
        _UNIT,
    ),
    Hooks(
        "cancels",
        {"extra attack": "outside its activation; with no limit of uses, each weapon once a phase"},
        (*_UNIT, "the weapon", "its turn"),
    ),
    Hooks(
        "cancels",
        {
            "orders": "it can take none",
            "on the table": "it neither acts nor is shot at",
            "safe ground": "each move asks for inches of Dangerous terrain",
        },
        (),
        plain=True,
    ),
    Hooks(
        "cancels",
        {
            "orders ended": "it takes orders after a friend has failed",
            "orders barred": "no card keeps it from orders",
            "full reactor": "it can be pushed in its last hole",
        },
        (),
        plain=True,
    ),
    Hooks("cancels", plainly("critical effect"), ("the critical effect",), plain=True),
    Hooks("reminder", plainly("attack", "attacked"), _SHOT),
    Hooks(
        "reminder",
        plainly(*(f"{phase} phase" for phase in _PHASES), "order", "move", "push", "spirit", "overload", "catastrophe"),
        _UNIT,
    ),
)


def vocabulary_for(
    *,
    classes: Collection[str],
    legios: Collection[str],
    traits: Collection[str],
    mounts: Collection[str],
    cards: Collection[str],
    rules: Collection[str],
) -> Vocabulary:
    """The list, with its blanks filled from one catalogue's cards."""
    blanks = {
        "NUMBER": [str(number) for number in range(100)],
        "COUNT": ("1", "2", "3"),
        "PHASE": _PHASES,
        "ORDER": _ORDERS,
        "EFFECT": get_args(CriticalEffect),
        "CLASS": [name.lower() for name in classes],
        "LEGIO": [name.lower() for name in legios],
        "TRAIT": traits,
        "MOUNT": (*mounts, "smash", "ardex", "gun"),
        "LOCATION": ("head", "body", "legs", "knight", *mounts),
        "CARD": [name.lower() for name in cards],
        "RULE": rules,
        "PUSHER": [name.lower().replace(" ", "-") for name in rules],
    }
    return Vocabulary(_HOOKS, _FACTS, blanks, open_ended=("legio ", "enemy legio "))
