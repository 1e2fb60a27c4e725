"""The stratagems that a side may buy for this battle, and those that it plays as it deploys."""

from collections.abc import Iterator

from rules_core.battle.namesakes import told_apart
from rules_core.forms import HeldCard, Marking, Option, StratagemOffer
from rules_core.titanicus.battle.scoring import tertiary
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.hand import SCORED
from rules_core.titanicus.battle.stratagems.targets import UNSUITED, suits_its_force
from rules_core.titanicus.battle.units.assets import as_asset
from rules_core.titanicus.battle.units.titan import Titan, TitanState, advanced, is_titan
from rules_core.titanicus.catalogue.cards import CRUSADE, Stratagem
from rules_core.titanicus.catalogue.play_words import play_in_words, timing
from rules_core.titanicus.catalogue.plays import Play

_GROUPS = _LEGIO, _KNIGHTS, _STRIKES, _ASSETS, _OBJECTIVES, _OTHERS = (
    "Your Legio’s own",
    "For Knights",
    "Strikes",
    "Battlefield assets",
    "Objectives",
    "Tricks and tactics",
)


def offers(state: TitanState, side: str) -> Iterator[StratagemOffer]:
    """Titanicus 2018, Advanced Rules, Stratagems."""
    return iter(sorted(_offers(state, side), key=lambda offer: _GROUPS.index(offer.group)))


def _offers(state: TitanState, side: str) -> Iterator[StratagemOffer]:
    budget = state.budget_of(side)
    for key in sorted(budget.costs) if budget and advanced(state) else ():
        if card := card_named(state, key):
            name, scored = card.name, key in SCORED
            yield StratagemOffer(
                name=name,
                summary=card.summary or (play_in_words(card.play) if card.play else ""),
                timing=timing(card.play) if card.play else "Scores at the end" if scored else "You apply it yourselves",
                group=_OBJECTIVES if scored else _group(card),
                aliases=(*card.aliases, name.removeprefix(CRUSADE).strip()),
                marking=_marking(state, side, name),
                unsuited="" if card.play is None or suits_its_force(state, side, card.play) else UNSUITED,
            )


def _group(card: Stratagem) -> str:
    play = card.play or Play()
    if card.legio or card.household:
        return _LEGIO if card.legio else _KNIGHTS
    if play.asset:
        return _ASSETS
    on_own = play.target and play.target.whose == "own"
    return _STRIKES if not on_own and any(step.do.endswith(("hits", "saves")) for step in play.steps()) else _OTHERS


def is_for_deployment(state: TitanState, held: HeldCard) -> bool:
    card = card_named(state, held.name)
    return held.due or bool(card and card.play and _comes_before_the_battle(card.play))


def _comes_before_the_battle(play: Play) -> bool:
    """It stays with its target, and waiting for the first Strategy phase would change nothing."""
    if play.asset:
        return play.last_round == 1
    if play.cue or (play.phases and "strategy" not in play.phases):
        return False
    return play.lasts in ("battle", "one use") or (play.last_round == 1 and not play.phases)


def _marking(state: TitanState, side: str, name: str) -> Marking | None:
    units = [unit for unit in state.survivors() if not as_asset(unit)]
    own, enemies = [unit for unit in units if unit.side == side], [unit for unit in units if unit.side != side]
    budget = state.budget_of(side)
    if budget and (costs := budget.costs_by_unit(name)):
        return _of(state, "For which units?", [unit for unit in own if unit.id in costs], each=True)
    match name:
        case "Vengeance":
            return _of(state, "Which enemy?", enemies, each=True)
        case "Dark Pledge":
            return _of(state, "Which victims?", [unit for unit in enemies if is_titan(unit)], each=False)
        case tertiary.GLORIOUS_DEATH:
            return _of(state, "Which banner?", [unit for unit in own if not is_titan(unit)], each=True)
    return None


def _of(state: TitanState, question: str, units: list[Titan], *, each: bool) -> Marking:
    options = tuple(Option(unit.id, unit.name, f"Scale {unit.figures.scale}") for unit in units)
    return Marking(question, told_apart(state, options), a_copy_each=each)
