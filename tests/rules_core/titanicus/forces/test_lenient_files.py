from rules_core.titanicus.ruleset import TITANICUS

check = TITANICUS.forces.check
BANNER = {"id": "k", "class": "Questoris", "knights": [{"pattern": "Errant"}] * 3}


def test_a_banner_listed_among_the_titans_is_read_as_a_banner():
    assert check({"reinforcements": [BANNER]}) == check({"banners": [BANNER]})
    among, apart = ({"maniples": [{"type": "Dominus", key: [BANNER]}]} for key in ("units", "banners"))
    assert check(among) == check(apart)


def test_a_banner_class_with_no_knights_is_told_where_it_belongs():
    faults = check({"reinforcements": [{"id": "k", "class": "Questoris"}]}).faults
    assert any("under “banners”" in fault.message for fault in faults)


def test_a_warmaster_carries_and_pays_for_its_only_carapace_weapon_unlisted():
    def warmaster(**weapons):
        return check({"reinforcements": [{"id": "w", "class": "Warmaster", "weapons": weapons}]})

    assert warmaster() == warmaster(carapace="Revelator Missile Launcher")
