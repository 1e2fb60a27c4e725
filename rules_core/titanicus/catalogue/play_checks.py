"""Finds what makes no sense in a card's `play`, field by field. Its boons are checked as any card's are."""

from collections.abc import Iterator

from rules_core.catalogue.cards import FieldFlaw, Path
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.documents import Json, convert
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.plays import Asset, Part, Play, Step, amount_in, scores_in
from rules_core.titanicus.vocabulary import ITS_FOE, ITS_TARGET, ITS_WEAPON, SAME_WEAPON, UNIT_FACTS

_FIXED_AT_THE_START = ("shields", "shots")  # They set the length of a track.
_FOR_NO_UNIT = (
    "say",
    "end orders",
    "go first",
    "go second",
    "end the card",
    "sight",
    "twist dice",
    "new objective",
    "end the phase",
)
_FOR_UNITS_ALONE = ("carapace", "draining", "impale", "limited", "maximal-fire", "paired", "taxing")  # Traits.
_NO_HOLDER = "That is about the unit that has the card, and a stratagem belongs to no unit."


def play_flaws(card: Json, vocabulary: Vocabulary, *, ability: bool = False) -> Iterator[FieldFlaw]:
    if card.get("play") is not None:
        play = convert(card["play"], Play, "The card")
        for path, message in (*_in_play(play, vocabulary), *_about_its_holder(play, vocabulary, ability=ability)):
            yield FieldFlaw(("play", *path), message)


def _about_its_holder(play: Play, vocabulary: Vocabulary, *, ability: bool) -> Iterator[tuple[Path, str]]:
    target = play.target
    if ability:
        yield from _in_facts(("needs",), play.needs, vocabulary)
        if target and target.whose == "holder" and (target.count > 1 or target.area):
            yield ("target", "count"), "Its holder is one unit. Give 1, and no area."
        return
    if play.needs:
        yield ("needs",), f"{_NO_HOLDER} Put the facts on its target."
    if target and target.whose in ("holder", "formation"):
        yield ("target", "whose"), f"{_NO_HOLDER} Choose own, enemy or any."


def _in_play(play: Play, vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    if play.last_round and play.last_round < play.first_round:
        yield ("last_round",), "It is before the first round. Raise it, or leave it empty."
    if play.lasts == "no time" and any(part.boons or part.swaps_maniple or part.at != "played" for part in play.parts):
        yield ("lasts",), "Its modifiers and later parts need time to work. Say how long it lasts."
    if play.rounds > 1 and play.lasts != "round":
        yield ("rounds",), "This counts only for a card that lasts for the round. Choose that, or give 1."
    if bool(play.choice) != any(part.option for part in play.parts):
        yield ("choice",), "A choice needs both its question here and an option on some part. Give both, or neither."
    if play.lasts_while and not play.target:
        yield ("lasts_while",), "These facts are about its targets, and it has none. Add a target."
    yield from _in_facts(("lasts_while",), play.lasts_while, vocabulary)
    if target := play.target:
        yield from _in_facts(("target", "when"), target.when, vocabulary)
        if (target.weapon or target.location) and (target.count > 1 or target.area):
            yield ("target", "count"), "A weapon or location is picked on one unit. Give 1, and no area."
        for name in ("has", "lacks") if target.weapon else ():
            yield from _in_traits(("target", "weapon", name), (getattr(target.weapon, name),), vocabulary)
    if play.asset:
        yield from ((("asset", *path), message) for path, message in _in_asset(play.asset, vocabulary))
    for place, part in enumerate(play.parts):
        yield from ((("parts", place, *path), message) for path, message in _in_part(play, part, vocabulary))


def _in_asset(asset: Asset, vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    if not asset.direct <= asset.devastating <= asset.critical:
        yield ("devastating",), "The totals must not fall from Direct through Devastating to Critical."
    if weapon := asset.weapon:
        if weapon.long is not None and weapon.long <= weapon.short:
            yield ("weapon", "long"), "It must be beyond the Short range. Raise it, or leave it empty."
        yield from _in_traits(("weapon", "traits"), weapon.traits, vocabulary)
        for trait in (trait for trait in weapon.traits if trait in _FOR_UNITS_ALONE):
            yield ("weapon", "traits"), f"An asset’s weapon cannot have “{trait}”. Take it out."
    elif asset.kind == "markers":
        yield ("kind",), "Markers do nothing but fire. Give them a weapon."
    for place, step in enumerate(asset.service.steps if asset.service else ()):
        flaws = _in_step(Play(target=plays.Target()), Part(), step, vocabulary)
        yield from ((("service", "steps", place, *path), message) for path, message in flaws)


def _in_part(play: Play, part: Part, vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    yield from _in_facts(("when",), part.when, vocabulary)
    if part.who in ("targets", "formation", "others") and not play.target:
        yield ("who",), "The card has no target. Add one, or let this part bear on other units."
    elif not (part.boons or part.steps or part.roll or part.swaps_maniple or part.option):
        yield ("steps",), "This part does nothing yet. Add a modifier or a result, or remove the part."
    if part.roll and not ((roll := amount_in(part.roll)) and roll.dice and _fits(roll)):
        yield ("roll",), "That is not a roll. Give D3, D6 or D10 dice, such as 2D6+1."
    if part.kept and not (part.roll and part.at == "played"):
        yield ("kept",), "Only a roll that is made as the card is played can fail and keep it."
    if part.boons and (part.at != "played" or part.who == "table"):
        yield ("boons",), "Boons go to units as the card is played. Put them in a part of their own."
    if part.option and part.at != "played":
        yield ("option",), "The choice is made as the card is played, so a later part cannot rest on it."
    if part.swaps_maniple and (part.at != "played" or part.who == "table"):
        yield ("swaps_maniple",), "A trait goes to units as the card is played. Put it in a part of its own."
    for place, boon in enumerate(part.boons):
        if not play.cue and {ITS_FOE, SAME_WEAPON} & set(boon.when):
            yield ("boons", place, "when"), "That is read from the card’s cue, and it has none. Choose one."
        elif boon.reminder and not boon.on and not boon.text:
            yield ("boons", place, "on"), "Choose what it changes."
        elif boon.reminder and boon.on in vocabulary.hook_names and not vocabulary.reminds(boon.on) and not boon.text:
            yield ("boons", place, "amount"), "It changes nothing yet. Give an amount or a re-roll, or let it cancel."
        if boon.amount and boon.on in _FIXED_AT_THE_START:
            yield ("boons", place, "on"), f"“{boon.on}” cannot change once the battle has begun."
        if ITS_WEAPON in boon.when and not (play.target and play.target.weapon):
            yield ("boons", place, "when"), "The card picks no weapon. Give its target one."
        if ITS_TARGET in boon.when and not play.target:
            yield ("boons", place, "when"), "The card has no target. Add one."
    for place, step in enumerate(part.steps):
        yield from ((("steps", place, *path), message) for path, message in _in_step(play, part, step, vocabulary))


def _in_step(play: Play, part: Part, step: Step, vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    for name, written in (("amount", step.amount), ("centred", step.centred)):
        if written == plays.ROLL and not part.roll:
            yield (name,), "Its part makes no roll. Give it one."
        elif written == plays.SHIELDS and not play.target:
            yield (name,), "That is its target’s shield level, and the card has no target. Add one."
        elif written not in ("", plays.ROLL, plays.SHIELDS, plays.CLADES) and not _fits(amount_in(written)):
            yield (name,), f"Give a number, or D3, D6 or D10 dice such as 2D3+1, up to {plays.MOST_AMOUNT} in all."
    located = step.location or (play.target and play.target.location and part.who == "targets")
    if step.score and not part.roll:
        yield ("score",), "Its part makes no roll. Give it one, or leave this empty."
    elif step.score not in ("", plays.SCALE, plays.DAMAGE) and not scores_in(step.score):
        yield ("score",), "That is not a score. Write it as 1, 3+, 7-15, scale+ or damage+."
    elif (scores := scores_in(step.score)) and (roll := amount_in(part.roll)) and not _can_roll(roll, scores):
        yield ("score",), f"{part.roll.upper()} cannot roll that. Give {roll.dice + roll.plus} to {roll.most}."
    if (step.do == "mend" or step.score == plays.DAMAGE) and not located:
        yield ("location",), "It needs a location. Choose one, or let the card’s target pick it."
    if step.do == "hits" and not step.strength and "warp" not in step.traits:
        yield ("strength",), "Hits need a Strength, unless they have the warp trait."
    if step.do == "order" and not step.order:
        yield ("order",), "Choose the order."
    if step.order == "same" and not play.target:
        yield ("order",), "That is its target’s order, and the card has no target. Add one."
    if step.if_passed and part.who == "table":
        yield ("if_passed",), "A check needs a unit, and its part is for the table. Change who the part is for."
    if step.do in ("repair weapon", "detonate") and not (play.target and play.target.weapon and part.who == "targets"):
        yield ("do",), "It needs a weapon. Let the card’s target pick one, and make the part for its targets."
    if step.do == "say" and not step.text:
        yield ("text",), "Write what it says."
    if part.who == "table" and (step.do not in _FOR_NO_UNIT or step.score in (plays.SCALE, plays.DAMAGE)):
        yield ("do",), "That needs a unit, and its part is for the table. Change who the part is for."
    yield from _in_traits(("traits",), step.traits, vocabulary)


def _can_roll(roll: plays.Amount, scores: range) -> bool:
    return scores.start <= roll.most and scores.stop > roll.dice + roll.plus


def _fits(amount: plays.Amount | None) -> bool:
    return amount is not None and amount.most <= plays.MOST_AMOUNT


def _in_facts(path: Path, conditions: tuple[str, ...], vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    for condition in conditions:
        if fault := vocabulary.fault_in(condition, "A choice of units", list(UNIT_FACTS)):
            yield path, fault


def _in_traits(path: Path, traits: tuple[str, ...], vocabulary: Vocabulary) -> Iterator[tuple[Path, str]]:
    for trait in traits:
        if trait and trait not in vocabulary.blanks["TRAIT"]:
            yield path, f"No weapon has the trait “{trait[:60]}”. Write it as weapon cards do, such as maximal-fire."
