"""The prize-giving as data: the podium, the awards and the titles, for one reader."""

from collections.abc import Mapping

from msgspec import Struct

from campaign import selectors
from campaign.crews.portraits import appearances, colours_in, life_key, veterans_of
from campaign.list_guards.seal import seal_for
from campaign.models import Campaign, Member
from legions.showcase.colours import DEFAULT_COLOURS, Colours
from legions.showcase.portraits import Portrait
from rules_core.campaign.awards.events import AwardGiven, VoteCount
from rules_core.campaign.crews.veterans import Veteran
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.prizes.titles import Feat, titles_of
from rules_core.campaign.season import Season
from rules_core.campaign.standings import Place
from rules_core.campaign.war.outcomes import ending_of
from rules_core.names import counted

PODIUM = {1: "First", 2: "Second", 3: "Third"}


class PrizeWinner(Struct, kw_only=True):
    """`titan` is the name of the Titan that won it, if one did. Otherwise `portrait` is of the player's foremost."""

    member: int
    player: str
    figure: str
    titan: str = ""
    colours: Colours = DEFAULT_COLOURS
    portrait: Portrait | None = None

    @property
    def name(self) -> str:
        return f"{self.player}’s {self.titan}" if self.titan else self.player


class Prize(Struct, frozen=True):
    """`how` says how it was counted."""

    name: str
    how: str
    winners: list[PrizeWinner]


class Prizes(Struct, frozen=True, kw_only=True):
    """`podium` is empty until the campaign is over, and where the ladder is hidden from the reader.

    `ending` is as in “won by the Loyalists”. Titles are as they stand, so they move until the last result is in.
    """

    finished: bool
    ending: str
    podium: list[Prize]
    awards: list[Prize]
    titles: list[Prize]

    @property
    def settled(self) -> list[Prize]:
        """Those that can be announced."""
        return [*self.podium, *self.awards, *(self.titles if self.finished else ())]


def prizes_of(campaign: Campaign, season: Season, reader: Member | None, *, pictured: bool = True) -> Prizes:
    names, finished = selectors.names_in(campaign), season.schedule.finished
    ranked = finished and (not season.settings.hide_ladder or (reader is not None and reader.organiser))
    winners = _Winners(names)
    places = [each for each in season.standings(names) if each.tally.played] if ranked else []
    podium = [
        Prize(name, "", [winners.of(_placing(each)) for each in places if each.rank == rank])
        for rank, name in PODIUM.items()
    ]
    awards = [_award(each, winners) for each in season.awards.standing]
    seal = seal_for(season, reader)
    told = (each for each in titles_of(season, names) if not any(seal.on and feat.titan for feat in each.feats))
    titles = [Prize(each.name, each.how, list(map(winners.of, each.feats))) for each in told]
    if pictured:
        winners.picture(campaign, season)
    return Prizes(
        finished=finished,
        ending=ending_of(season, names),
        podium=[each for each in podium if each.winners],
        awards=[each for each in awards if each.winners],
        titles=titles,
    )


def announced(campaign: Campaign, season: Season, reader: Member | None) -> list[Prize]:
    """The prizes that have been won, with no pictures. A campaign that has none pays nothing for asking."""
    if not (season.schedule.finished or season.awards.standing):
        return []
    return prizes_of(campaign, season, reader, pictured=False).settled


class _Winners:
    """Gathers the winners, so that all their pictures are looked up at once."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names = names
        self.all: list[tuple[PrizeWinner, Veteran | None]] = []

    def of(self, feat: Feat) -> PrizeWinner:
        titan = feat.titan.name if feat.titan else ""
        winner = PrizeWinner(member=feat.member, player=self.names[feat.member], figure=feat.figure, titan=titan)
        self.all.append((winner, feat.titan))
        return winner

    def picture(self, campaign: Campaign, season: Season) -> None:
        foremost = {member: _foremost(season, member) for member in {winner.member for winner, _ in self.all}}
        shown = [(winner, titan or foremost[winner.member]) for winner, titan in self.all]
        looks, colours = appearances(campaign, [titan for _, titan in shown if titan]), colours_in(campaign)
        for winner, titan in shown:
            if titan:
                winner.colours, winner.portrait = looks[life_key(titan)].colours, looks[life_key(titan)].portrait
            else:
                winner.colours = colours.get(winner.member, DEFAULT_COLOURS)


def _foremost(season: Season, member: int) -> Veteran | None:
    titans = [] if is_sealed(season) else veterans_of(season.barracks, member)
    return max(titans, key=lambda titan: (titan.kills, titan.career.crew.experience), default=None)


def _placing(place: Place[int]) -> Feat:
    tally = place.tally
    parts = [counted(tally.points, "point"), f"won {tally.won} of {tally.played}"]
    parts += [counted(tally.byes, "bye")] if tally.byes else []
    parts += [f"{tally.forfeits_won} more by forfeit"] if tally.forfeits_won else []
    return Feat((), place.player, ", ".join(parts))


def _award(award: VoteCount | AwardGiven, winners: _Winners) -> Prize:
    if isinstance(award, AwardGiven):
        name, how, members, figure = award.name, "Given by an organiser.", award.members, ""
    else:
        name, how, members = award.category, "By the players’ secret vote.", award.winners
        figure = f"{award.votes} of {counted(award.cast, 'vote')}"
    known = (member for member in dict.fromkeys(members) if member in winners.names)  # A file may name anyone.
    return Prize(name, how, [winners.of(Feat((), member, figure)) for member in known])
