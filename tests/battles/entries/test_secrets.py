"""A secret's note is its side's alone, and an API client is told when an undo cannot hide a secret again."""

from battles import events, selectors
from battles.entries.services import record_entries
from battles.sight import Sight
from eventlog import store
from rules_core.engine.corrections import strike_out
from tests.support.api import api_client_for

AMBUSH = {"type": "secret", "side": "red", "name": "Ambush", "note": "From the left"}


def test_a_note_is_kept_apart_from_its_secret_and_read_by_its_side_alone(battle, ada):
    record_entries(battle=battle, actor=ada, entries=[AMBUSH], key="1")
    texts = store.texts_of(battle.stream_id)[2]

    assert [secret.note for secret in selectors.log_seen_by(battle, ada).state.secrets] == ["From the left"]
    assert events.texts_seen_from({"red": Sight()}, 1, texts) == texts
    assert events.texts_seen_from({"blue": Sight()}, 1, texts) == {}
    assert "From the left" not in texts[events.SECRETS + "red"]


def test_both_sides_are_warned_of_an_undone_reveal_until_it_is_revealed_again(battle, ada, bo):
    address, owner = f"/api/v1/battles/{battle.pk}/", api_client_for(ada)
    reveal = {"type": "reveal", "side": "red", "secret": "Ambush"}

    replies = [owner.post(address + "entries/", entry).json() for entry in (AMBUSH, reveal, strike_out(3))]

    assert [len(reply["warnings"]) for reply in replies] == [0, 0, 1]
    assert replies[-1]["warnings"][0].startswith("Entry 3: No longer secret: Ambush of Gate Wardens.")
    assert api_client_for(bo).get(address).json()["warnings"] == replies[-1]["warnings"]
    assert owner.post(address + "entries/", reveal).json()["warnings"] == []


def test_whoever_logs_a_secret_for_the_other_side_can_reveal_it_and_no_other(battle, ada, bo):
    record_entries(battle=battle, actor=ada, entries=[AMBUSH], key="1")
    record_entries(battle=battle, actor=bo, entries=[AMBUSH | {"name": "Feint"}], key="2")

    assert [secret.name for secret in selectors.log_seen_by(battle, bo).state.hidden("red")] == ["Feint"]
    log = record_entries(
        battle=battle, actor=bo, entries=[{"type": "reveal", "side": "red", "secret": "Feint"}], key="3"
    )
    assert [secret.name for secret in log.state.revealed] == ["Feint"]
