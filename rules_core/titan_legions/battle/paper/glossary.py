"""The rules of a force's weapons, and the damage tables and templates that its club has entered."""

from collections.abc import Iterator, Sequence

from rules_core.battle.state import track_label
from rules_core.paper.parts import Table, sentence
from rules_core.titan_legions.battle.attack import readiness, shots
from rules_core.titan_legions.battle.emperors import guns
from rules_core.titan_legions.battle.melee import swings, winner
from rules_core.titan_legions.battle.units import Unit
from rules_core.titan_legions.figures import DamageRow, DamageTable, Figures, Weapon

_ALONE = "No other weapon fires in that turn."
# By trait, special rule, and special rule in close combat.
WORDS = {
    "all-round": "It fires in any direction.",
    "annihilator": "Its dice are for each chamber that holds plasma of that colour.",
    "artillery": "The artillery die gives its dice, or its barrage points. A misfire is a damage roll on the weapon.",
    "ball": "It scatters, knocks down every shield, strikes the bottom row, then rolls on 4D6cm at -4 to saves.",
    "barrage-missile": "It lays D6+1 templates, which scatter.",
    "blastgun": "Each die spends one charge. It regains one in the end phase, or two on First Fire.",
    "burner": "On a win against a Titan, it may hit D6 different locations.",
    "chainshot": "It harms only the legs of an unshielded Titan, with no save.",
    "cluster-buster": f"Its cluster follows its first shot, with {shots.CLUSTER_ON_TITAN} dice against a Titan.",
    "corvus": "It saves on 2+ if its arm is hit, and its passengers die with it.",
    "deathstrike": "It halves the move, and fires only straight ahead.",
    "direct-only": "It cannot fire indirectly.",
    "distortion": "It scatters twice. An unshielded model is destroyed on a Hit of the scatter die. Any other is "
    "thrown D6cm, and does nothing more that turn. An Emperor Titan just loses a shield, or takes a hit.",
    "fire-control": "+1 to hit with the Titan’s weapons.",
    "first-fire": "It always fires in the first fire segment.",
    "gaze": "A model that fails its best save is destroyed on a D6 of 5+, at +1 if unarmoured. Otherwise it does "
    "nothing next turn. An Emperor Titan just loses a shield, or takes a hit.",
    "gun-decks": f"They lose {guns.DICE_A_BOX} dice for each empty or damaged krew box there.",
    "gutbuster": "It spends the turn after a shot reloading.",
    "harms-buildings": "It can damage buildings.",
    "harpoon": "It lodges in a Titan that fails its save. Roll for control in each orders phase. Not for Gargants.",
    "havoc": "It lays any number of its templates at once, each for one shot.",
    "hellblade": "After its blow, the aim dice may carry it on to a second location.",
    "hellstorm": f"With one green plasma, it lays up to {readiness.HELLSTORM_TEMPLATES} templates, each for one shot.",
    "idol-head": "Orks within 25cm pass morale tests. If it is destroyed, they all test at once.",
    "ignores-cover": "Cover takes nothing off its roll to hit.",
    "ignores-shields": "Shields and power fields do not stop it.",
    "krooz": "One a turn. It can fire indirectly at any speed.",
    "landing-pad": "The Titan’s indirect fire does not scatter.",
    "lesser-gun": "It needs plasma in fire control, and none of its own.",
    "lifta-droppa": "What it lifts is destroyed. The debris scatters, and on 4+ crushes all but the better armoured.",
    "mega-weapon": "Only D3 mega weapons fire in a turn.",
    "mekboy-weapon": "Only one Mekboy weapon fires in a turn.",
    "no-save": "It allows no armour save.",
    "observation": "+1 to hit one target each turn.",
    "one-mode": "All of a model’s weapons of this name fire in the same way in a turn.",
    "plasma-cannon": _ALONE,
    "plasma-destructor": f"{_ALONE} The Titan cannot move in the next.",
    "psychic": "It fires in the psychic phase, and a psychic save works against it.",
    "psychic-lance": "It ignores shields, and strikes the head.",
    "pulsar": "Each hit is D6 hits, unless its fire is spread over a template.",
    "pulse-laser": "Each hit is D3 hits.",
    "ram": f"A win by {winner.TOPPLING_MARGIN} or more may knock a Titan over, which destroys it.",
    "shock-lance": "Its CAF is doubled in the turn that it charges into contact.",
    "skullcrusha": "The sustained fire die gives its shots. A jam clears by the next turn.",
    "snap-fire": "While able to fire first, it may shoot during the enemy’s movement.",
    "tremor": f"It strikes the bottom row, and hits others along its line on {shots.ALONG_THE_TREMOR}+.",
    "trident": "After a hit, both roll 2D6 + CAF, the firer 3D6 on First Fire. A win destroys a vehicle, or gives a "
    "Titan that failed its save the worst result. A loss destroys the Trident.",
    "turrets": "They lose a die for each point of hull damage.",
    "vortex": "First Fire only, and it scatters. It destroys a model, or gives a Titan D6 hits with no shield or save.",
    "warp": "Against a Titan, roll the aim dice twice, and make two damage rolls.",
    "weirdboy": "It has a die for each Kaptin, Nobz and Boyz stand aboard.",
    "whip": f"A free attack hits on {swings.WHIP_HITS}+. It strips D6 shields from a Titan; any excess adds to CAF.",
    "wrecker": "A free attack destroys a model, or hits a Titan past its shields, with the aim dice rolled twice.",
}


def rule_names(weapon: Weapon) -> list[str]:
    return [track_label(key) for key in _rules_of(weapon)]


def glossary(units: Sequence[Unit]) -> tuple[Table, ...]:
    carried = {key for unit in units for weapon in unit.figures.weapons.values() for key in _rules_of(weapon)}
    rules = [Table("Weapon rules", tuple((track_label(key), WORDS[key]) for key in sorted(carried)))] if carried else []
    return (*rules, *dict.fromkeys(table for unit in units for table in _entered(unit.figures)))


def _rules_of(weapon: Weapon) -> list[str]:
    specials = (weapon.special, *(shot.special for shot in weapon.shots), weapon.melee.special if weapon.melee else "")
    return [key for key in dict.fromkeys((*specials, *weapon.traits)) if key]


def _entered(figures: Figures) -> Iterator[Table]:
    for grid in figures.grids:
        squares = tuple((str(row), *map(track_label, names)) for row, names in enumerate(grid.squares, 1))
        yield Table(f"{figures.name}: {grid.facing} template", squares)
    for table in figures.tables:
        yield _damage_table(f"{figures.name}: {table.name}", table)
    if figures.fire_table:
        yield _damage_table(f"{figures.name}: Fire Table", figures.fire_table)


def _damage_table(title: str, table: DamageTable) -> Table:
    return Table(title, tuple((f"{row.roll}+", _result(row)) for row in sorted(table.rows, key=lambda row: row.roll)))


def _result(row: DamageRow) -> str:
    effects = (
        row.text,
        row.state.replace("-", " "),
        f"the unit is lost ({row.fate.replace('-', ' ')})" if row.fate else "",
        f"repaired on {row.repair}+" if row.repair else "",
        f"fires {row.fires:+}" if row.fires else "",
        "roll on the Fire Table" * row.fire_roll,
        f"{row.hull:+} to later hull rolls" if row.hull else "",
        f"shields -{row.shields}" if row.shields else "",
        f"then roll for {row.then}" if row.then else "",
    )
    return " ".join(sentence(effect) for effect in effects if effect) or "No effect."
