"""Names that are read from the right keep their places. Angle quotes here stand for Unicode's isolates."""

import pytest
from django.template import Context, Engine

from campaign.models import Member
from eventlog.dispatch import catch_up
from rules_core.direction import isolated
from sitekit.printable import printable
from tests.campaign.club import END, Club, points, warhounds


def marked(text):
    return text.replace("\u2068", "‹").replace("\u2069", "›")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Cy v خالد بن علي: 12–7, Cy won", "Cy v ‹خالد بن علي›: 12–7, Cy won"),
        ("דוד v משה: 12–7, דוד won", "‹דוד› v ‹משה›: 12–7, ‹דוד› won"),
        ("דוד & משה", "‹דוד› & ‹משה›"),
        ("דוד 12–7 משה", "‹דוד› 12–7 ‹משה›"),
        ("שלום, עולם!\nAda", "‹שלום, עולם!›\nAda"),
        ("Cy v \u202eEve: 12–7", "Cy v Eve: 12–7"),
        ("Zoë v Железный 鉄: 12–7", "Zoë v Железный 鉄: 12–7"),
    ],
)
def test_only_right_to_left_words_are_isolated_and_only_once(text, drawn):
    assert marked(isolated(text)) == marked(isolated(isolated(text))) == drawn


def test_a_terminals_line_is_isolated_too():
    assert marked(printable("דוד: 12 victory points")) == "‹דוד›: 12 victory points"


def test_a_page_isolates_its_text_but_nothing_that_is_sent_back(tmp_path):
    source = '<b title="{{ a }}"{% if 2 > 1 %} id={{ a }}{% endif %}>{{ a }} {{ b }}</b><textarea>{{ a }}</textarea>'
    (tmp_path / "page.html").write_text(source)
    engine = Engine([tmp_path], loaders=["sitekit.template_loader.Loader"], builtins=["sitekit.templatetags.sitekit"])

    page = engine.get_template("page.html").render(Context({"a": "דוד", "b": "<i>&lt; משה"}))

    assert marked(page) == '<b title="דוד" id=דוד>‹דוד› &lt;i&gt;&amp;lt; ‹משה›</b><textarea>דוד</textarea>'


def test_a_result_reads_the_same_in_the_chat_and_on_the_page(db, client):
    club = Club("דוד", "משה", "Eve")
    Member.objects.filter(name="Eve").update(name="\u202eEve")  # As 1.0.0 allowed.
    battle = club.fight("דוד", "משה", points("red", 12), points("blue", 7), END)
    catch_up()
    client.force_login(club.users["דוד"])

    chat, page = marked(club.organiser.get(f"{club.api}chat/").json()["text"]), marked(client.get(club.page).text)

    assert "‹דוד› v ‹משה›: 12–7, ‹דוד› won" in chat
    assert "‹דוד›’s pack beat ‹משה›’s pack, 12 to 7" in marked(club.organiser.get(f"{battle}report/").json()["text"])
    assert "‹דוד› won" in page
    assert "\u202e" not in chat + page


def test_a_forces_text_for_a_chat_reads_back_without_its_isolates(db):
    ada = Club("Ada").organiser
    force = ada.post("/api/v1/forces/", {"force": warhounds("דוד")}).json()["id"]
    text = ada.get(f"/api/v1/forces/{force}/text/").json()["text"]

    read = ada.post("/api/v1/forces/preview/", {"text": text}, format="multipart")

    assert "‹דוד›" in marked(text)
    assert "דוד 1" in read.content.decode()
