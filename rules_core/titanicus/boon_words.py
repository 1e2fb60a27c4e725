"""A boon's figure in a player's words: what is added to which roll, and when."""

from collections.abc import Mapping

from rules_core.boons import Boon
from rules_core.names import counted, listed

# By hook, what an amount does. Any other reads as “+1 to” the hook's own name.
_AMOUNTS = {
    "hit": "{:+} to hit",
    "hit against": "{:+} to hit it",
    "hit penalty": "ignores up to -{} to hit",
    "double hits": "the top {} of a Hit die’s faces score two hits",
    "dice": "{:+} to a weapon’s Dice",
    "strength": "{:+} Strength",
    "set strength": "Strength {}",
    "strength against": "{:+} to the Strength of hits on it",
    "armour": "{:+} to its armour rolls",
    "armour against": "{:+} to armour rolls against it",
    "save": "{:+} to its shield saves",
    "extra saves": "D{} more shield saves",
    "save limit": "failed saves that its shields can take: {} for each model",
    "command": "{:+} to Command checks",
    "repair": "{:+} on each Repair die",
    "repair die": "{:+} on one Repair die",
    "repair dice": "{:+} Repair dice",
    "repair score": "{:+} to the score that a repair needs",
    "repair against": "{:+} to the score to repair what it breaks",
    "vent dice": "{:+} Repair dice, for venting only",
    "vent": "{:+} holes vented",
    "heat": "{:+} heat",
    "target heat": "{:+} heat to the target",
    "pace": '{:+}" Speed',
    "speed": '{:+}" Speed',
    "normal speed": '{:+}" normal Speed',
    "boosted speed": '{:+}" boosted Speed',
    "short range": '{:+}" Short range',
    "pushed range": '{:+}" range for a push',
    "shields": "{:+} void shield levels",
    "squadron": "{:+} to the size of its squadron",
    "smash dice": "its Smash Attack has Dice {}",
    "shrug": "the top {} of a D6’s faces make a Devastating Hit Direct",
    "mending": "the top {} of a D6’s faces restore Structure",
    "reactor pick": "the top {} of a D6’s faces give a pick of two Reactor dice",
    "worse reactor": "takes the worse of two Reactor dice",
    "direct hit": "{:+} to the armour total that a Direct Hit on it needs",
    "disabled on": "{:+} to the armour total that disables",
    "detonation": "{:+} to the Strength of a detonation",
    "critical level": "{:+} to the level at which Critical Damage takes effect",
    "blast scale": "{:+} to its Scale when it explodes",
    "smash die": "{:+} sides on the die for its Smash Attack’s Dice",
    "flame hits": "{:+} hits on each model but the nearest",
    "shots": "{:+} Limited shots",
    "boosted manoeuvre": "{:+} boosted Manoeuvre",
    "gun dice": "{:+} Dice on each gun",
    "soften": "the top {} of a D6’s faces lower a hit by one grade",
    "survive": "the top {} of a D6’s faces save a Knight",
    "least ion save": "an ion save of at least {}+",
    "chosen spirit": "picks the machine spirit’s result for {} heat",
    "quell": "quells the machine spirit for {} heat",
    "outroll catastrophe": "a D{} must equal or beat the score on the table",
    "stake catastrophe": "{} faces of a D10 cancel it",
    "last lurch": 'it moves D{}", then its magazines detonate',
    "gains ordnance": "gains Ordnance",
    "gains quake": "gains Quake",
    "gains fusion": "gains Fusion",
    "catastrophe": "{:+} on the Catastrophic Damage table",
    "overload": "{:+} on the Reactor Overload table",
    "ballistic skill": "Ballistic Skill {:+} (a plus is better)",
    "weapon skill": "Weapon Skill {:+} (a plus is better)",
    "command value": "Command {:+} (a plus is better)",
    "cover against": "{:+} more to hit it in cover",
    "ignores cover": "ignores cover",
    "ion strength": "{:+} Strength against its ion shields",
    "charge inches": 'a Charge counts {:+}"',
    "weapon dice": "{:+} to the weapon’s Dice",
    "gains maximal fire": "gains Maximal Fire",
    "always maximal fire": "must use Maximal Fire",
    "scale strength": "{:+} times its Scale to Strength",
    "overload die": "a D{} on the Reactor Overload table afterwards",
    "spirit result": "its machine spirit’s roll is always {}",
    "spirit stride": 'its machine spirit moves {:+}"',
    "catastrophe result": "its Catastrophic Damage roll is always {}",
    "dangerous terrain": "{:+} to the Strength of Dangerous terrain",
    "cooling": "{:+} cooling while shut down",
    "coolant": "the top {} of a D6’s faces take 1 from each rise in heat",
    "endure": "the top {} of a D6’s faces ignore Critical Damage",
}
# By hook, what it means to cancel it. Any other reads as “ignores” the hook's own name.
_CANCELLED = {
    "command": "needs no Command check",
    "command score": "passes Command checks on 2+",
    "failed command": "passes a failed Command check",
    "orders": "takes no order",
    "on the table": "is off the table",
    "safe ground": "is asked at each move how far it crossed the mines",
    "order": "takes no such order",
    "orders ended": "takes orders after a friend has failed",
    "orders barred": "takes orders whatever a card says",
    "ending orders": "does not end its side’s orders by failing one",
    "own initiative": "Charges if it fails an order",
    "shaken": "is never Shaken",
    "soften": "lowers a hit by one grade",
    "disabled": "may attack with a disabled weapon",
    "full reactor": "may push a full reactor",
    "push": "pushes with no Reactor die",
    "damage": "ignores a hit that would damage it",
    "critical damage": "ignores Critical Damage",
    "ion save": "has no ion save",
    "random fall": "falls the way that its player chooses",
    "late order": "may take an order after a failed one",
    "shutdown collapse": "keeps its shields while shut down",
    "slow aside": "moves at full Speed outside its front arc",
    "catastrophe table": "explodes or melts down, on a D6, in place of the Catastrophic Damage roll",
    "extra move": "may move outside its activation",
    "extra attack": "may attack outside its activation",
    "weakness": "its damage adds nothing to armour rolls",
    "reactor die": "a Reactor die counts as blank",
    "further reactor dice": "its first Reactor die stands for its later pushes",
    "cover": "has no cover",
    "aim penalty": "can be aimed at with no penalty",
    "close skill": 'uses Ballistic Skill within 2"',
    "deflected quake": "its Quake works through shields",
    "enemy stratagem": "stops an enemy stratagem",
    "spent stratagem": "plays a spent stratagem again",
    "fatal hit": "ignores a hit that would be Catastrophic",
    "awakening": "quells its machine spirit",
    "spirit table": "its machine spirit fires every weapon at the nearest unit",
    "squadron merging": "may merge shields outside its squadron",
}
_TERMS = {"extra attack": ", for {} heat", "extra move": ', up to {}"'}  # By hook, what an amount adds to that.
_ROLLS = {"hit": "Hit", "save": "shield save", "command": "Command", "spirit": "machine spirit", "any": ""}
_REROLLS = {
    "all": "a whole {} roll",
    "failed": "failed {} dice",
    "chosen": "any dice of one {} roll",
    "ones": "{} dice of 1",
    "ones and twos": "{} dice of 1 or 2",
}
_FACTS = {
    "close": 'within 2"',
    "long": "at Long range",
    "short": "at Short range",
    "targeted": "aiming",
    "light": "Strength 5 or less",
    "order": "for an order",
    "many dice": "5 or more dice",
    "huge": "Scale 10 or more",
    "small": "Scale 7 or less",
    "scout": "Scale 6 or less",
    "target titan": "against a Titan",
    "target huge": "against Scale 10 or more",
    "target tiny": "against Scale 5 or less",
    "target smaller": "against a smaller Scale",
    "six": "on a 6",
    "three hits": "with 3 or more hits",
    "eight hits": "with 8 or more hits",
    "ten dice": "10 or more dice",
    "damage control": "in Damage Control",
    "vent": "to vent",
    "weakened": "where its damage adds to the roll",
    "unseen": "out of sight",
    "charge": "on a Charge",
    "melee": "with Melee weapons",
    "melee armed": "if it has a Melee weapon",
    "target shielded": "against void shields",
    "its foe": "against that enemy",
    "same weapon": "with the same weapon",
    "fired": "with a weapon that has fired",
    "no phase": "with no phase logged",
    "morale": "against being Shaken",
    "seneschal lives": "while the Seneschal lives",
    "ordered": "under an order",
    "was ordered": "given an order last round",
    "accurate": "where the weapon’s Accuracy is a bonus",
    "flanking": "from the side or rear",
    "its weapon": "with the weapon picked",
    "its target": "against the card’s targets",
}
_WHOSE = {"own": "", "friends": " for its side", "enemies": " for enemies", "others": " for all others"}


def boon_in_words(boon: Boon, weapons: Mapping[str, str] | None = None) -> str:
    """Such as “+1 to hit (at Long range)”. `weapons` are its holder's, named by mount."""
    when = "; ".join(condition_in_words(condition, weapons) for condition in boon.when)
    return _effect(boon) + _WHOSE[boon.reach] + (f" ({when})" if when else "")


def _effect(boon: Boon) -> str:
    if boon.reroll:
        what = _REROLLS[boon.reroll].format(_ROLLS.get(boon.on, boon.on)).replace("  ", " ").strip()
        return f"re-roll {what}" + (f", up to {counted(boon.dice, 'die', 'dice')}" if boon.dice else "")
    if boon.cancels:
        terms = _TERMS.get(boon.on, "").format(boon.amount) if boon.amount else ""
        return _CANCELLED.get(boon.on, f"ignores {boon.on}") + terms
    if boon.reminder:
        return f"a reminder at each {boon.on}" if boon.on else "a reminder"
    return _AMOUNTS[boon.on].format(boon.amount) if boon.on in _AMOUNTS else f"{boon.amount:+} to {boon.on}"


def condition_in_words(condition: str, weapons: Mapping[str, str] | None = None) -> str:
    def worded(fact: str) -> str:
        weapon = (weapons or {}).get(fact.removeprefix("weapon ")) if fact.startswith("weapon ") else None
        return f"with its {weapon}" if weapon else _FACTS.get(fact, fact.replace("-", " "))

    either = condition.removeprefix("not ").split(" or ")
    # “Or no phase” only lets a rule work in a log without phases, and is no part of the rule.
    facts = listed(map(worded, [fact for fact in either if fact != "no phase"] or either))
    return f"not {facts}" if condition.startswith("not ") else facts
