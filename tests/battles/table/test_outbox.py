"""The queue of unsent posts and the morph, each alone, in Chromium."""

import pytest

OUTBOX = """async (steps) => {
  const { BattleOutbox: Outbox } = await import("/static/battles/table/outbox.js");
  const { Shelf } = await import("/static/titanledger/shelf.js");
  const open = () => new Outbox(new Shelf("test:"));
  const add = (fields, kind = "marker") => open().add({ fields, kind, seen: 1 });
  const waiting = () => open().unsent.map((post) => post.fields);
  STEPS
}"""


@pytest.fixture
def page(phone, common_site):
    page = phone()
    page.goto(common_site.url + "/login/")
    return page


def run(page, steps):
    return page.evaluate(OUTBOX.replace("STEPS", steps))


def test_two_taps_on_a_track_are_two_posts_and_a_doubled_action_is_one(page):
    steps = "add('a=1'); add('a=1'); add('b=1', 'action'); add('b=1', 'action'); return waiting();"
    assert run(page, steps) == ["a=1", "a=1", "b=1"]


def test_a_refused_post_holds_up_the_rest_until_the_player_answers(page):
    steps = """add('a=1'); add('b=1');
      open().refuse(open().next.id, { asks: true, rivals: [2] });
      add('c=1');
      const held = open().next;
      open().insist('both=1');
      const body = open().start(open().next);
      return [held, body.get('a'), body.get('both'), body.getAll('own'), waiting()];"""
    assert run(page, steps) == [None, "1", "1", ["2"], ["a=1", "b=1", "c=1"]]


def test_a_post_taken_back_after_it_was_tried_is_struck_out_once_it_is_logged(page):
    steps = """add('a=1');
      const post = open().next;
      open().start(post); open().takeBack(); open().logged(post.id, [7]);
      const strike = open().start(open().next).get('sends');
      open().logged(post.id, [8]);
      return [JSON.parse(strike), open().posts];"""
    assert run(page, steps) == [{"type": "correct", "entry": 7, "with": None}, []]


def test_an_unsent_undo_is_not_taken_back_by_another(page):
    assert run(page, "add('u=1', 'undo'); return [open().takeBack(), waiting()];") == [True, ["u=1"]]


def test_a_morph_keeps_focus_typing_and_open_folds_and_changes_the_rest(page):
    kept = page.evaluate("""async () => {
      const { morph } = await import("/static/titanledger/morph.js");
      const place = document.body.appendChild(document.createElement("div"));
      morph(place, "<p id=a>Old</p><details><summary>One</summary></details><input name=x><input name=y value=1>");
      const [fold, x, y] = place.querySelectorAll("details, input");
      fold.open = true; x.focus(); x.value = "typed";
      morph(place, "<h2>New</h2><details><summary>Two</summary></details><input name=x><input name=y value=2>");
      return [place.textContent, fold.open, document.activeElement === x, x.value, y.value];
    }""")
    assert kept == ["NewTwo", True, True, "typed", "2"]
