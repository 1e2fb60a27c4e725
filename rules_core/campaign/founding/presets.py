"""The kinds of campaign that an organiser can start from. Every figure is a house value.

To add one, give it an entry in `PRESETS`: the page for a new campaign and the API then offer it.
"""

from collections.abc import Iterator

from msgspec import Struct

from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.event_day import USUAL_MINUTES
from rules_core.campaign.events import Event
from rules_core.campaign.settings import Configured, Scoring, Settings
from rules_core.campaign.story_chapters import StoryChapterWritten
from rules_core.campaign.territories.events import MapRulesSet
from rules_core.names import listed
from rules_core.refusal import Refusal

USUAL_ROUNDS = 6


class Preset(Struct, frozen=True, kw_only=True):
    name: str
    summary: str
    settings: Settings
    further: tuple[Event, ...] = ()  # Whatever else it switches on.
    chapters: tuple[tuple[str, int], ...] = ()  # Each one's name and weight. They share the rounds evenly.
    organiser_plays: bool = True  # Unless they say otherwise.

    def events(self, settings: Settings) -> Iterator[Event]:
        """`settings` are its own, as the organiser has changed them."""
        yield Configured(settings)
        yield from self.further
        rounds = settings.rounds or USUAL_ROUNDS
        starts = {1 + place * rounds // len(self.chapters): each for place, each in enumerate(self.chapters)}
        yield from (StoryChapterWritten(name, first_round, weight) for first_round, (name, weight) in starts.items())


PRESETS = {
    "league": Preset(
        name="League",
        summary="Paired rounds and a ladder. Crews gain experience.",
        settings=Settings(rounds=USUAL_ROUNDS),
    ),
    "narrative": Preset(
        name="Narrative campaign",
        summary="Two sides at war over a map, in chapters, with lasting damage and an armoury.",
        settings=Settings(rounds=USUAL_ROUNDS, sides=("Loyalists", "Traitors"), war=True, challenges_a_round=1),
        further=(EconomySet(Economy(damage=True, armoury=True, territories=True)), MapRulesSet(control="sides")),
        chapters=(("Landfall", 1), ("The long march", 1), ("The reckoning", 2)),
    ),
    "event": Preset(
        name="One-day event",
        summary="Three Swiss rounds, with check-in, tables, a clock and prizes.",
        settings=Settings(
            rounds=3,
            limits=(1750,),
            floor=1650,
            sealed_lists=True,
            tables=8,
            clubs_apart=True,
            round_minutes=USUAL_MINUTES,
            challenges=False,
            scoring=Scoring(
                win=20, draw=10, bye=20, per_vp=1, walkover_vp=15, tie_breaks=("schedule", "vp-difference")
            ),
            veterans="fresh",
            crews_progress=False,
            check_in=True,
            one_day=True,
        ),
        organiser_plays=False,
    ),
}


def preset_named(key: str) -> Preset:
    if key not in PRESETS:
        raise Refusal("unknown_preset", f"There is no preset “{key}”. Choose {listed(list(PRESETS))}.")
    return PRESETS[key]
