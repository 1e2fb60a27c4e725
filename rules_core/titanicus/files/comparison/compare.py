"""Goes through all their entries and gathers the comparison."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules_core.catalogue.game_data import Comparison, DataFile, Difference, Unmatched
from rules_core.titanicus.catalogue.cards import Omission
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_catalogue
from rules_core.titanicus.files.comparison.limits import limit_pairs
from rules_core.titanicus.files.comparison.offers import Offers
from rules_core.titanicus.files.comparison.pairs import Pair, pairs
from rules_core.titanicus.files.comparison.survey import Item, Survey
from rules_core.titanicus.forces.force_file import RULESET

_KINDS = ("Titan", "banner", "Knight", "weapon", "upgrade", "stratagem")


def compare(files: Sequence[DataFile], catalogue: Catalogue | None = None) -> Comparison:
    catalogue = catalogue or shipped_catalogue()
    survey = Survey(files, catalogue)
    found = [(item, list(pairs(item, survey))) for item in survey.items]
    matched = [(item, pair) for item, its_pairs in found for pair in its_pairs]
    kinds = Counter(its_pairs[0].kind for item, its_pairs in found if its_pairs and item.node.kind == "entry")
    missing = [item for item, its_pairs in found if not its_pairs and _has_figures(item)]
    seen = {id(pair.card) for _, pair in matched}
    limits = list(limit_pairs(survey, Offers(files, survey.titans, catalogue)))
    return Comparison(
        ruleset=RULESET,
        version=catalogue.version,
        compared={kind: kinds[kind] for kind in _KINDS if kinds[kind]},
        figures=sum(len(pair.figures) for _, pair in matched),
        differences=tuple(dict.fromkeys(each for item, pair in matched for each in _differences(item, pair))),
        limits=sum(len(pair.figures) for _, pair in limits),
        limit_differences=tuple(each for item, pair in limits for each in _differences(item, pair)),
        unmatched=tuple(dict.fromkeys(_unmatched(item, survey) for item in missing)),
        only_ours=tuple(card.name for card in survey.cards if id(card) not in seen and not isinstance(card, Omission)),
        broken_links=survey.broken_links,
    )


def _has_figures(item: Item) -> bool:
    return bool(item.points or item.stratagem_points or item.profile("weapon") or item.profile("engine"))


def _differences(item: Item, pair: Pair) -> Iterator[Difference]:
    for figure in pair.figures:
        if figure.ours != figure.theirs:
            yield Difference(
                file=item.file,
                kind=pair.kind,
                name=item.name,
                card=pair.card.name,
                figure=figure.label,
                ours=figure.ours,
                theirs=figure.theirs,
                note=pair.card.doubts.get(figure.field, ""),
            )


def _unmatched(item: Item, survey: Survey) -> Unmatched:
    card, units = survey.card(item), list(survey.offered_to[item.node.id].values())
    note = ""
    if isinstance(card, Omission):
        note = f"Left out, as {card.reason}."
    elif units and all(isinstance(unit, Omission) for unit in units):
        note = f"Only for the {units[0].name}, which is left out."
    sorts = {"stratagem": item.stratagem_points, "unit": item.profile("engine"), "weapon": item.profile("weapon")}
    kind = next((sort for sort, fits in sorts.items() if fits), "upgrade")
    return Unmatched(file=item.file, kind=kind, name=item.name, note=note)
