"""Squadron mates in base contact, who may save on any one's shields and share out the failures."""

from rules_core.forms import Option
from rules_core.names import counted
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, shield_save, squadron_of


def shielding(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits) -> list[Titan]:
    """The Titans whose shields stand between these hits and the target."""
    merged = hits.merged_with
    if not merged and not hits.bypass and not hits.targeted and not target.loss:
        mates = [mate for mate in squadron_of(scene.state, target) if not as_banner(mate) and mate.tracks["shields"]]
        text = f"Is {target.name} in base contact with a squadron mate, to merge shields?"
        merged = dice.who_all("merged", text, mates, side=target.side)
    return [titan for titan in map(scene.unit, (target.id, *merged)) if titan.tracks["shields"]]


def saving_first(dice: UnitDice, titans: list[Titan]) -> list[Titan]:
    """With the one whose level is used at the front. Ordinarily that is the best save, then the most shields."""
    if len(titans) == 1:
        return titans
    best = min(titans, key=lambda titan: (shield_save(titan), -titan.tracks["shields"]))
    options = [Option(titan.id, titan.name, f"Saves on {shield_save(titan)}+") for titan in titans]
    text = "Merged shields: whose level is used?"
    chosen = dice.choice(dice.name("shields-of"), text, options=options, side=best.side, usual=best.id)
    return sorted(titans, key=lambda titan: titan.id != chosen)


def share_failures(scene: TitanScene, dice: UnitDice, unit_ids: list[str], failed: int) -> None:
    """Ordinarily the first takes all that it can. None may be wasted while another Titan has a level to lose."""
    for place, titan in enumerate(map(scene.unit, unit_ids), start=1):
        most = min(failed, titan.tracks["shields"])
        least = min(most, max(0, failed - sum(scene.unit(other).tracks["shields"] for other in unit_ids[place:])))
        taken = most
        if least < most:
            own, text = dice.of(titan.id), f"How many of the {counted(failed, 'failed save')} does {titan.name} take?"
            counts = [Option(str(count), str(count)) for count in range(least, most + 1)]
            taken = int(own.choice(own.name("failures"), text, options=counts, side=titan.side, usual=str(most)))
        scene.move(titan.id, "shields", -taken)
        failed -= taken
