"""What a terminal puts in front of its player, and what it leaves under More."""

from tests.rules_core.titan_legions.battle.emperors.support import battle, entry, krewed, terminal, turn


def on_screen(log, unit):
    """Whether each may be passed over, by its label."""
    return {form.label: form.optional for form in terminal(log, unit).usual_forms}


def in_contact():
    return krewed().play(entry("engage", "mega", target="imp"), turn(1, "close-combat"))


def weapon(log, unit, name):
    return next(part for part in terminal(log, unit).switches if part.short == name)


def test_a_move_may_be_logged_but_is_never_due():
    assert on_screen(battle().play(turn(1, "movement")), "imp") == {"Move": True, "Make contact": True}


def test_a_fight_that_is_due_is_all_that_is_on_screen():
    assert on_screen(in_contact(), "mega") == {"Fight in close combat": False}


def test_another_fight_is_optional_once_a_unit_is_done():
    log = in_contact().play({"type": "done", "unit": "mega"})

    assert on_screen(log, "mega") == {"Fight in close combat": True}


def test_a_weapon_is_first_aimed_at_an_enemy_that_may_be_shot_at():
    fields = terminal(in_contact(), "war").switches[0].form.fields

    assert [field.value for field in fields if field.name == "target"] == ["tanks"]


def test_a_tile_shows_the_dice_that_the_krew_give_its_weapon():
    assert weapon(krewed(), "mega", "Weirdboy Tower").lines[0] == "7 dice · 5+"
    assert weapon(battle(), "mega", "Weirdboy Tower").lines[0] == "? dice · 5+"
