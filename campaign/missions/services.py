"""Setting and rolling a round's mission."""

import secrets
from collections.abc import Iterator, Sequence

from campaign.actions import act_on, write_as
from campaign.models import Member
from rules_core.campaign.events import LAST_ROUND
from rules_core.campaign.missions import MOST_TO_ROLL_AMONG, MissionChosen, MissionRolled, least_played
from rules_core.campaign.season import Season
from rules_core.missions.card import Mission
from rules_core.refusal import Refusal


def choose_mission(
    *, organiser: Member, number: int, mission: Mission | None, red: str | None = None, key: str | None = None
) -> None:
    """With no `mission`, the round's players choose their own. Only a change is logged."""

    def compose(season: Season) -> Iterator[MissionChosen]:
        now = season.missions.get(number)
        if (now and (now.mission, now.red)) != (mission and (mission, red)):
            yield MissionChosen(number, mission, red if mission else None)

    _check_round(number)
    act_on(actor=organiser, compose=compose, key=key)


def roll_mission(
    *,
    organiser: Member,
    number: int,
    among: Sequence[Mission],
    red: str | None = None,
    replaces: int | None = None,
    key: str | None = None,
) -> None:
    """`replaces` is the event of the mission that the organiser saw the round have.

    It is compared under the log's lock, so a second tap, or a second organiser's, leaves the first roll standing.
    """

    def compose(season: Season) -> Iterator[MissionRolled]:
        now = season.missions.get(number)
        if now is None or now.event == replaces:
            pool = least_played(cards, season.missions)
            yield MissionRolled(number, secrets.choice(pool), tuple(card.name for card in pool), red)
        elif not now.rolled:
            cause = f"Round {number} has been given {now.mission.name}, so nothing was rolled."
            raise Refusal("mission_set", f"{cause} Roll again as its replacement, or keep it.")

    _check_round(number)
    cards = list({card.key: card for card in among}.values())
    if not 2 <= len(cards) <= MOST_TO_ROLL_AMONG:
        raise Refusal("bad_roll", f"A roll is among 2 to {MOST_TO_ROLL_AMONG} different missions, not {len(cards)}.")
    write_as(organiser, compose, key=key)


def _check_round(number: int) -> None:
    if not 1 <= number <= LAST_ROUND:
        raise Refusal("bad_round", f"There is no round {number}. Rounds run from 1 to {LAST_ROUND}.")
