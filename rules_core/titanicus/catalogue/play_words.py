"""A card's `play` in plain words, so that whoever writes or holds it can see what the site will do."""

from collections.abc import Iterable, Iterator

from rules_core.boons import Boon
from rules_core.catalogue.cards import label_of
from rules_core.names import counted, listed
from rules_core.titanicus.boon_words import boon_in_words, condition_in_words
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.plays import Asset, Part, Play, Step, Target, Verb

CUES = {
    "failed command": "when a Command check fails",
    "critical damage": "when a Titan takes Critical Damage",
    "catastrophe": "before a Catastrophic Damage roll",
    "fall": "when a Titan falls",
    "move": "after a move",
    "explosion": "when a Titan explodes",
    "order": "after an order is given",
    "push": "before a Reactor die is rolled",
    "spirit": "when a machine spirit wakes",
    "shields collapse": "when a Titan’s shields collapse",
    "titan lost": "after you lose a Titan",
    "critical damage caused": "after your attack causes Critical Damage",
    "kill": "after you destroy a unit",
    "titan kill": "after you destroy a Titan",
    "enemy about to charge": "when an enemy Titan is about to charge",
    "enemy charge": "after an enemy Titan’s Charge move",
    "enemy sidestep": "after an enemy Titan moves sideways or back",
    "enemy stratagem": "when the enemy plays a stratagem",
}
_SPANS = {
    "at once": "at once",
    "one use": "until it is used",
    "phase": "for the phase",
    "round": "for the round",
    "next strategy phase": "until the next Strategy phase ends",
    "battle": "for the battle",
}
# What a step does to “it”. `{n}` is its amount, and `{s}` the plural that goes with that.
_DEEDS = {
    "saves": "makes {n} void shield save{s}",
    "direct hits": "takes {n} Direct Hit{s}",
    "devastating hits": "takes {n} Devastating Hit{s}",
    "critical hits": "takes {n} Critical Hit{s}",
    "critical damage": "takes {n} Critical Damage",
    "haywire": "takes {n} Critical Damage, short of a catastrophe,",
    "catastrophe": "suffers Catastrophic Damage",
    "heat": "gains {n} heat",
    "cool": "sheds {n} heat",
    "raise shields": "regains {n} shield level{s}",
    "collapse shields": "loses its void shields",
    "heat for shields": "trades heat for shield levels",
    "mend": "regains {n} Structure",
    "shock": "shuts down until the End phase",
    "push": "pushes its reactor",
    "repair weapon": "has that weapon repaired",
    "detonate": "has that weapon detonate",
    "order check": "checks again for its order",
    "morale check": "checks against being Shaken",
    "rally": "recovers from being Shaken on a Command check",
    "use activation": "uses up its activation",
    "lose activation": "loses its activation",
    "act next": "is activated next",
    "half repair": "makes a Repair roll with half its dice",
    "half scale": "yields only half its Scale if it is destroyed",
    "end the card": "loses this card",
}
_FOR_THE_SIDE = {
    "end orders": "you give no more orders in this round",
    "sight": 'sight is that many times 5"',
    "twist dice": "for the phase, an odd result turns top faces into 1s, and an even one 1s into top faces",
    "new objective": "you discard your secret objectives, or the rolled mission, and take another",
    "end the phase": "the phase ends",
    "go first": "you are First Player",
    "go second": "your opponent is First Player",
}
_ORDERS = {
    None: "takes an order",
    "none": "loses its order",
    "random": "takes a random order",
    "random but shutdown": "takes a random order, ignoring a Shutdown",
    "chosen": "takes an order of your choice",
    "same": "takes the same order",
    "last": "takes last round’s order again",
}
_NOUNS = {"titan": "Titan", "banner": "Knight banner"}
_SHIELDS = {"all": "", "ion only": ", past void shields", "none": ", past all shields"}


def timing(play: Play) -> str:
    """When it can be played, as it reads after “Play it”: “in any Strategy phase”."""
    phase = f"{listed(map(_phase, play.phases))} phase".lstrip()
    if play.last_round == 1 and play.asset:
        span = "as the forces deploy"
    elif play.last_round == 1:
        span = f"in the first {phase}" if play.phases else "in round 1"
    else:
        since = f" from round {play.first_round}" if play.first_round > 1 else ""
        until = f" up to round {play.last_round}" if play.last_round else ""
        span = f"in {'each' if play.every_round else 'any'} {phase}{since}{until}"
    if not play.cue:
        return span
    cue = CUES.get(play.cue, f"on this cue: {play.cue}")
    return cue if span == "in any phase" else f"{cue}, {span}"


def play_in_words(play: Play) -> str:
    sentences = [f"Play it {timing(play)}{f', on {_target(play.target)}' if play.target else ''}"]
    for part in play.parts:
        sentences += [f"If you choose {part.option}, " * bool(part.option) + each for each in _part(play, part)]
    if play.needs:
        sentences.append(f"It needs this of the unit that uses it: {_conditions(play.needs)}")
    sentences += _asset(play.asset) if play.asset else ()
    if play.lasts_while:
        sentences.append(f"It lasts only while this holds of its target: {_conditions(play.lasts_while)}")
    if play.left:
        sentences.append(f"Left to you: {play.left}")
    return " ".join(f"{each[0].upper()}{each[1:].rstrip('.')}." for each in sentences)


def _asset(asset: Asset) -> Iterator[str]:
    noun = {"emplacement": "battlefield asset", "markers": "marker", "infantry": "stand"}[asset.kind]
    yield f"It puts {counted(asset.models, noun)} on the table"
    if gun := asset.weapon:
        reach = "/".join(f'{inches}"' for inches in (gun.short, gun.long) if inches is not None)
        figures = (f"{counted(gun.dice, 'die', 'dice')} on {gun.to_hit}+", f"Strength {gun.strength}", reach)
        when = f"{'once, in the' if asset.kind == 'markers' else 'in each'} {_phase(gun.fires_in)} phase"
        profile = ", ".join((*figures, *map(label_of, gun.traits)))
        yield f"{'Each' if asset.models > 1 else 'It'} fires {when}: {profile}"
    for boon in asset.boons:
        yield f"While it stands: {_boon(boon)}"
    if service := asset.service:
        deeds = ", and ".join(step_in_words(step, "it") for step in service.steps)
        yield f"A friendly Titan may use it in the {_phase(service.phase)} phase: {deeds}"


def part_in_words(part: Part) -> str:
    """For a part alone, whose card is not known."""
    return ". ".join(each[0].upper() + each[1:] for each in _part(Play(), part))


def verb_in_words(verb: Verb) -> str:
    """As a choice in a list: “Gains heat”."""
    others = {"hits": "takes hits", "order": "takes or loses an order", "say": "nothing but a line in the log"}
    words = (others | _DEEDS | _FOR_THE_SIDE).get(verb) or _deed(Step(do=verb))
    words = words.format(n="", s="s").replace("  ", " ").rstrip(",")
    return words[0].upper() + words[1:]


def _phase(name: str) -> str:
    return label_of(name).title()


def _conditions(facts: Iterable[str]) -> str:
    return "; ".join(map(condition_in_words, facts))


def _units(facts: tuple[str, ...], *, plural: bool = False) -> str:
    """Such as “Titan (not seniores)”."""
    noun = next((_NOUNS[fact] for fact in facts if fact in _NOUNS), "unit") + "s" * plural
    rest = _conditions(fact for fact in facts if fact not in _NOUNS)
    return f"{noun} ({rest})" if rest else noun


def _target(target: Target) -> str:
    whose = {"enemy": "enemy ", "any": ""}.get(target.whose, "friendly ")
    if target.area:
        return f"the {whose}{_units(target.when, plural=True)} in its area"
    units = f"{'one' if target.count == 1 else target.count} {whose}{_units(target.when, plural=target.count > 1)}"
    if target.whose == "holder":
        units = "the unit that has it"
    elif target.whose == "formation":
        units += " of the same maniple or Lance"
    if target.weapon and target.weapon.disabled:
        return f"a disabled weapon of {units}"
    if target.weapon:
        return f"{'a random' if target.weapon.random else 'a'} weapon of {units}"
    return f"a damaged location of {units}" if target.location else units


def _subject(play: Play, part: Part) -> str:
    if part.who == "targets":
        several = play.target and (play.target.area or play.target.count > 1)
        which = "caught" if play.target and play.target.area else "picked"
        subject = f"each {_units(part.when)} {which}" if several else "the target"
        subject += f" (if {_conditions(part.when)})" if part.when and not several else ""
    else:
        whose = {"own": "friendly ", "enemies": "enemy ", "others": "other "}.get(part.who, "")
        subject = f"each {whose}{_units(part.when)}" + " of its maniple or Lance" * (part.who == "formation")
    return f"{subject} that the players pick" if part.ask else subject


def _part(play: Play, part: Part) -> Iterator[str]:
    subject = _subject(play, part)
    if part.boons:
        span = f"for {play.rounds} rounds" if play.lasts == "round" and play.rounds > 1 else _SPANS.get(play.lasts)
        yield f"{subject}{f', {span}' if span else ''}: {'; '.join(map(_boon, part.boons))}"
    if part.swaps_maniple:
        yield f"{subject} trades its maniple’s trait for any other, {_SPANS.get(play.lasts, 'while it lasts')}"
    if part.roll:
        whom = "" if part.who == "table" else f" for {subject}"
        results = "; ".join(f"{_score(step)}{step_in_words(step, 'it')}" for step in part.steps)
        yield f"{_moment(part)}roll {part.roll.upper()}{whom}" + (f": {results}" if results else "")
        if part.kept:
            yield "If that fails, the card is kept for a later round"
    elif part.steps:
        first, *later = part.steps
        yield _moment(part) + ", and ".join(
            (step_in_words(first, subject), *(step_in_words(step, "it") for step in later))
        )


def _boon(boon: Boon) -> str:
    words = boon.text.rstrip(".") if boon.reminder and boon.text else boon_in_words(boon)
    if not boon.uses:
        return words
    return f"{words}, {'once' if boon.uses == 1 else f'{boon.uses} times'}" + " a round" * (boon.per == "round")


def _moment(part: Part) -> str:
    if part.at == "played":
        return ""
    if part.at == "ended":
        return "when it is used up or runs out, "
    if part.at == "broken":
        return "when it ends so, "
    phase = _phase(part.at.removeprefix("after "))
    which = f"round {part.round}’s" if part.round else "each"
    return f"{'after' if part.at.startswith('after ') else 'in'} {which} {phase} phase, "


def _score(step: Step) -> str:
    words = {plays.SCALE: "its Scale or more", plays.DAMAGE: "its lost Structure or more"}.get(step.score, step.score)
    return f"on {words}, " if words else ""


def _amount(written: str) -> str:
    counts = {plays.SHIELDS: "(the target’s shield level)", plays.CLADES: "(its Servitor Clades)"}
    return {"": "1", plays.ROLL: "that many", **counts}.get(written, written.upper())


def step_in_words(step: Step, subject: str) -> str:
    if step.do == "say":
        return f"“{step.text.rstrip('.')}”"
    if step.do in _FOR_THE_SIDE:
        return _FOR_THE_SIDE[step.do]
    where = f" {'in' if step.do == 'mend' else 'to'} the {step.location}" if step.location else ""
    deed = f"{_deed(step)}{where}".rstrip(",")
    if step.do == "hits":
        deed += (f" ({_amount(step.centred)} under the hole)" if step.centred else "") + _SHIELDS[step.saves]
    deed += f", each on a D6 of {step.each_needs}+" * bool(step.each_needs)
    return f"{'if harmed ' * step.if_harmed}{'on a passed Command check ' * step.if_passed}{subject} {deed}"


def _deed(step: Step) -> str:
    amount = _amount(step.amount)
    plural = "s" * (amount != "1")
    if step.do == "hits":
        kinds = (f"Strength {step.strength}",) * bool(step.strength) + tuple(map(label_of, step.traits))
        return " ".join(("takes", amount, *kinds, f"hit{plural}"))
    if step.do == "repair":
        return "makes a Repair roll" + (f" with {amount} more dice" if step.amount else "")
    if step.do == "order":
        order = _ORDERS.get(step.order, f"takes the {label_of(step.order or '').title()} order")
        return order + ", if it passes a Command check" * step.checked
    if step.do in _DEEDS:
        return _DEEDS[step.do].format(n=amount, s=plural)
    return f"has “{step.do}”" + (f" ({amount})" if step.amount else "")
