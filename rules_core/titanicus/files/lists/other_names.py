"""Names that lists use and the cards do not. All but the slang are from BSData/adeptus-titanicus and its history."""

from rules_core.titanicus.files.community import FORMER_NAMES

SLANG = {"Hound": "Warhound", "WH": "Warhound", "Fist": "Reaver Titan Power Fist", "Flamer": "Inferno Gun"}
OTHER_NAMES = FORMER_NAMES | SLANG

# Words as the data has spelt them, in whatever name they stood.
FORMER_SPELLINGS = {
    "barage": "barrage",
    "batteline": "battleline",
    "lighting": "lightning",
    "porhpyrion": "porphyrion",
    "sinistraamanus": "sinistramanus",
    "strategum": "stratagem",
    "warglave": "warglaive",
    "warglaves": "warglaives",
}

EPITHETS = {
    "Warp Runners": "Astorum",
    "Morning Stars": "Astraman",
    "Firebrands": "Atarus",
    "Ember Wolves": "Audax",
    "Warmongers": "Crucius",
    "Unbroken Lords": "Damicium",
    "Nova Guard": "Defensor",
    "Dauntless": "Fortidus",
    "Tiger Eyes": "Fureans",
    "War Griffons": "Gryphonicus",
    "Deathbolts": "Honorum",
    "Fire Wasps": "Ignatum",
    "Fire Masters": "Infernus",
    "Murder Lords": "Interfector",
    "God Breakers": "Krytos",
    "Gatekeepers": "Kulisaetai",
    "Impalers": "Laniaskara",
    "Sentinels of the Edge": "Lysanda",
    "Flaming Skulls": "Magna",
    "Iron Skulls": "Metalica",
    "Deathdealers": "Mordaxis",
    "Death's Heads": "Mortis",
    "Death Bolts II": "Oberon",
    "Cockatrices": "Osedax",
    "True Messengers": "Praesagius",
    "Imperial Hunters": "Solaria",
    "Storm Lords": "Tempestus",
    "Dark Tide": "Tritonis",
    "Iron Spiders": "Venator",
    "Dark Fire": "Vulcanum",
    "Lords of Ruin": "Vulcanum",
    "Death Stalkers": "Vulpa",
    "Gore Crows": "Vulturum",
}
