"""Small BattleScribe data files, written to agree with the shipped catalogue."""

SYSTEM = "975a-00f4-df37-b565"
POINTS = "a731-e220-2d8a-41bf"
STRATAGEM_POINTS = "efbf-52f7-fd08-f329"


def cost(value, kind=POINTS):
    return f'<costs><cost name="cost" typeId="{kind}" value="{value}"/></costs>'


def profile(kind, **values):
    figures = "".join(f'<characteristic name="{name}">{value}</characteristic>' for name, value in values.items())
    return f'<profiles><profile typeName="{kind}"><characteristics>{figures}</characteristics></profile></profiles>'


def entry(key, name, *parts):
    return f'<selectionEntry id="{key}" name="{name}">{"".join(parts)}</selectionEntry>'


def link(key, target, *parts):
    return f'<entryLinks><entryLink id="{key}" targetId="{target}">{"".join(parts)}</entryLink></entryLinks>'


def system(*entries):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<gameSystem id="{SYSTEM}" name="Titanicus" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">\n'
        f"<sharedSelectionEntries>{''.join(entries)}</sharedSelectionEntries>\n</gameSystem>\n"
    )


REAVER = entry(
    "reaver",
    "Reaver Titan",
    cost("250.0"),
    profile(
        "Engine",
        Speed='6"/9"',
        Command="4+",
        Ballistic_Skill="3+",
        Weapon_Skill="4+",
        Manuever="2/3",
        Servitor_Clades=3,
        Scale=8,
    ),
    '<categoryLinks><categoryLink targetId="reavers"/></categoryLinks>',
    link("to-laser", "laser"),
    link(
        "to-missiles",
        "missiles",
        f'<modifiers><modifier type="set" field="{POINTS}" value="15.0"><conditions>'
        '<condition type="instanceOf" childId="reavers"/></conditions></modifier></modifiers>',
    ),
)
LASER = entry(
    "laser",
    "Turbo Laser Destructor",
    cost("20.0"),
    profile(
        "Weapon",
        Dice=2,
        Strength=8,
        Short_Range='18"',
        Long_Range='32"',
        Long_Accuracy="-",
        Disabled_Roll="10+",
        Trait="Shieldbane (Draining), Carapace",
    ),
)
MISSILES = entry("missiles", "=Krytos= Earthbreaker Missiles", cost("0.0"))
BANNER = entry(
    "banner",
    "Cerastus Knight Banner",
    profile("Engine", Speed='12"', Command="5 (3 with Lord Scion)", Ballistic_Skill="4+", Weapon_Skill="3+", Scale=4),
    profile("Location Table", Direct="9-12", Devastating="13-15", Critical="16+"),
    profile("Ion Shields", Models_in_Banner=1, Attack_Strength_1_6="5+", Attack_Strength_7="6+"),
    link("to-lord", "lord"),
    link("to-scion", "scion"),
)
KNIGHTS = (
    entry("lord", "Cerastus Knight Lord Scion", cost("70.0"), link("to-acheron", "acheron")),
    entry("scion", "Cerastus Knight Scion Martial", cost("60.0")),
    entry("acheron", "Cerastus Knight Acheron", cost("25.0")),
)
OTHERS = (
    entry("shells", "=Astraman= Maglock Shells (6 Dice)", cost("30.0")),
    entry("dawn", "Dawn Attack", cost("3.0", STRATAGEM_POINTS)),
)
GST = system(REAVER, LASER, MISSILES, BANNER, *KNIGHTS, *OTHERS)
