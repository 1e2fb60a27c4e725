"""`verify` and `rebuild`, on a small campaign that is damaged as only the database's owner could."""

from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from msgspec.structs import replace

from battles import events, log_cache
from battles.models import Battle, BattleResult
from campaign.models import Campaign, CrewRecord, Overview, Standing
from eventlog import dispatch, store, triggers
from eventlog.models import Event, Stream
from rules_core.battle.effects import MissionSet, Scored, Waiting
from rules_core.engine.log import Log
from tests.campaign.club import END, Club, kill, points
from titanledger.audit import streams

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club("Ada", "Bo")


@pytest.fixture
def battle(club):
    correction = {"type": "correct", "entry": 2, "with": points("red", 7)}
    club.fight("Ada", "Bo", points("red", 3), kill("bo-1", "ada-1", note="A fine shot"), correction, END)
    return Battle.objects.get()


@pytest.fixture
def open_events(battle):
    connection.check_constraints()  # PostgreSQL will not alter a table that has checks pending.
    triggers.remove(connection)
    return Event.objects.filter(stream=battle.stream)


def run(command):
    said = StringIO()
    try:
        call_command(command, stdout=said, stderr=said)
    except CommandError as error:
        return error.returncode, f"{said.getvalue()}{error}"
    return 0, said.getvalue()


def every_row():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def forge(battle, entry, change):
    """Logs an entry with a sound hash, but not as the rules decide it."""
    log = log_cache.history_of(battle).log
    after = len(log.records)
    events.append_record(battle, change(log.decide(entry)), after=after, actor_id=battle.creator_id, key=str(after))
    dispatch.catch_up()


def test_a_sound_site_passes_with_every_log_checked(battle, monkeypatch):
    monkeypatch.setattr(streams, "BATCH", 1)

    assert run("verify") == (0, f"Checked {Event.objects.count()} events in 2 logs: no faults.\n")


def swap(events):
    for old, new in ((2, 99), (3, 2), (99, 3)):
        events.filter(number=old).update(number=new)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda events: events.filter(number=2).update(text="not JSON"), "Event 2 does not match its hash"),
        (lambda events: events.filter(number=3).delete(), "Event 3 is missing"),
        (lambda events: events.filter(number=5).delete(), "Event 5 is missing"),
        (swap, "Event 2 does not match its hash"),
    ],
)
def test_a_broken_chain_is_a_fault_and_is_not_rebuilt_from(battle, open_events, damage, named):
    result = list(BattleResult.objects.values())
    damage(open_events)

    for command in ("verify", "rebuild"):
        status, said = run(command)
        assert status == 1
        assert f"battle “{battle.title}” ({battle.pk}): {named}" in said
    assert list(BattleResult.objects.values()) == result


@pytest.mark.parametrize(("age", "status", "word"), [(0, 1, "Fault"), (1, 0, "Notice")])
def test_a_different_outcome_is_a_fault_unless_the_rules_have_changed(club, age, status, word):
    club.fight("Ada", "Bo")
    battle = Battle.objects.get()

    def pointless(record):
        return replace(record, outcome=replace(record.outcome, effects=()), version=record.version - age)

    forge(battle, points("red", 3), pointless)
    club.log(f"/api/v1/battles/{battle.pk}/", points("red", 1), END, by="Ada")

    found, said = run("verify")
    assert found == status
    assert said.startswith(word)
    assert "differs in its effects" in said
    assert said.count("Entry") == said.count("Entry 2") == 1


def test_a_battle_under_older_rules_gets_one_notice_however_many_entries_differ(club):
    club.fight("Ada", "Bo")

    def older(record):
        return replace(record, outcome=replace(record.outcome, effects=()), version=record.version - 1)

    for amount in (1, 2, 3):
        forge(Battle.objects.get(), points("red", amount), older)

    _, said = run("verify")
    assert said.count("Notice") == 1
    assert "Later entries that differ too, and stand: 2." in said


@pytest.mark.parametrize(("change", "faults"), [({"text": "As an earlier release told it."}, 0), ({"rounds": 9}, 1)])
def test_a_shipped_mission_may_be_reworded_but_not_changed(club, change, faults):
    club.fight("Ada", "Bo")

    def as_it_was(record):
        effects = (
            MissionSet(replace(each.mission, **change)) if isinstance(each, MissionSet) else each
            for each in record.outcome.effects
        )
        return replace(record, outcome=replace(record.outcome, effects=tuple(effects)))

    forge(Battle.objects.get(), {"type": "set-mission", "mission": "Hold the Ridge"}, as_it_was)

    assert run("verify")[1].count("differs in its effects") == faults


def test_other_words_for_the_same_effects_are_no_finding(club):
    club.fight("Ada", "Bo")

    def reworded(outcome):
        effects = tuple(
            Waiting(replace(each.pending, question=replace(each.pending.question, text="Well?")))
            if isinstance(each, Waiting)
            else each
            for each in outcome.effects
        )
        return replace(outcome, summary="So.", lines=("Thus.",), warnings=("Mind.",), effects=effects)

    def in_other_words(record):
        revised = {number: reworded(outcome) for number, outcome in record.revised.items()}
        return replace(record, outcome=reworded(record.outcome), revised=revised)

    battle = Battle.objects.get()
    unit, *_, target = log_cache.history_of(battle).log.state.units
    unrolled = {"type": "attack", "unit": unit, "weapon": "left", "target": target, "range": "short"}
    for entry in (points("red", 3), {"type": "correct", "entry": 2, "with": points("red", 2)}, unrolled):
        forge(battle, entry, in_other_words)

    assert log_cache.history_of(battle).log.state.pending.question.text == "Well?"
    assert run("verify") == (0, f"Checked {Event.objects.count()} events in 2 logs: no faults.\n")


def test_a_correction_is_decided_again(battle):
    forge(battle, {"type": "correct", "entry": 3, "with": None}, lambda record: replace(record, revised={}))

    status, said = run("verify")
    assert status == 1
    assert "Entry 6 is a correction that changes entry 3 otherwise" in said


def test_an_entry_that_the_rules_refuse_is_a_fault(club):
    club.fight("Ada", "Bo")
    forge(Battle.objects.get(), points("red", 1), lambda record: replace(record, entry=points("green", 1)))

    status, said = run("verify")
    assert status == 1
    assert "Entry 2 is refused" in said


@pytest.mark.parametrize(
    ("change", "status"),
    [({"effects": (Scored("red", 1, None),)}, 1), ({"summary": "Forged."}, 0), ({"warnings": ("Too many.",)}, 0)],
)
def test_the_start_is_decided_again_but_for_its_words(club, monkeypatch, change, status):
    append_start = events.append_start

    def forged(stream_id, log, **rest):
        record = replace(log.records[0], outcome=replace(log.outcomes[0], **change))
        append_start(stream_id, Log.replay(log.ruleset, log.state.setup, [record]), **rest)

    monkeypatch.setattr(events, "append_start", forged)
    club.fight("Ada", "Bo")

    found, said = run("verify")
    assert (found, "Entry 1 differs" in said) == (status, bool(status))


@pytest.mark.parametrize("erased", [False, True])
def test_secrets_raise_no_false_alarm_even_once_erased(club, erased):
    secrets = [{"type": "secret", "side": "red", "name": name, "note": "Hush"} for name in ("Ambush", "Mines")]
    address = club.fight("Ada", "Bo", *secrets, {"type": "reveal", "side": "red", "secret": "Ambush"})
    club.log(address, points("blue", 1), {"type": "correct", "entry": 5, "with": points("blue", 2)}, END, by="Bo")
    # Bo logged none of these knowing Ada's second secret, which only the end laid open.
    club.log(address, {"type": "correct", "entry": 7, "with": None}, END, by="Bo")
    if erased:
        store.erase_texts(actor_id=club.users["Ada"].pk)
        club.log(address, {"type": "correct", "entry": 5, "with": None}, by="Bo")

    status, said = run("verify")
    assert status == 0, said


def test_an_entry_is_judged_by_the_secrets_that_its_sender_could_see(club):
    start = club.start_entry("Ada", "Bo") | {"objectives": [{"name": "Relic", "points": 2, "secret": True}]}
    del start["campaign"]
    address = f"/api/v1/battles/{club.clients['Ada'].post('/api/v1/battles/', start).json()['id']}/"
    club.log(address, {"type": "secret", "side": "red", "name": "Relic"}, by="Ada")
    club.log(address, {"type": "objective", "side": "red", "name": "Relic"}, by="Bo")

    status, said = run("verify")
    assert status == 0, said


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda: Standing.objects.filter(rank=1).update(points=99), "“standing” projection is wrong in 1 row (points)"),
        (lambda: CrewRecord.objects.all().delete(), "“crew record” projection has 0 rows, and the log gives 4"),
        (lambda: Overview.objects.update(summary={}), "“overview” projection is wrong in 1 row (summary)"),
        (lambda: BattleResult.objects.update(winner="blue"), "“battle result” projection is wrong in 1 row (winner)"),
        (lambda: BattleResult.objects.update(text="{"), "It cannot be computed"),
        (lambda: BattleResult.objects.all().delete(), "“battle result” projection has 0 rows"),
    ],
)
def test_verify_names_a_wrong_projection_and_only_rebuild_mends_it(club, battle, damage, named):
    standings, crews, logged = club.standings(), club.crews(), Event.objects.count()
    damage()
    damaged = every_row()

    status, said = run("verify")
    assert status == 1
    assert named in said
    assert every_row() == damaged

    assert run("rebuild") == (0, "Rebuilt 1 battle and 1 campaign.\n")
    assert run("verify")[1].endswith("no faults.\n")
    assert (club.standings(), club.crews(), Event.objects.count()) == (standings, crews, logged)


def test_a_waiting_projection_is_a_notice_until_it_is_given_up_on(battle):
    dispatch.touch(battle.stream_id)
    status, said = run("verify")
    assert (status, "waiting to be recomputed" in said) == (0, True)

    Stream.objects.filter(pk=battle.stream_id).update(failures=dispatch.MAX_FAILURES, error="KeyError()")
    status, said = run("verify")
    assert (status, "given up on after KeyError()" in said) == (1, True)

    assert run("rebuild")[0] == 0
    assert not dispatch.dirty_streams().exists()


def test_a_battle_that_cannot_be_computed_keeps_its_result_and_holds_up_no_other(club, battle):
    standings = club.standings()
    store.append(stream_id=battle.stream_id, after=5, name=events.LOGGED, body={}, actor_id=None, key="bad")
    Standing.objects.all().delete()

    status, said = run("rebuild")

    assert status == 1
    assert f"Could not rebuild battle “{battle.title}”" in said
    assert Campaign.objects.get().name not in said
    assert club.standings() == standings
