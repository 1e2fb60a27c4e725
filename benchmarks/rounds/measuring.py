"""Has each kind of round played, and a force built, on a small phone, and gives the figures."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.auth.models import User
from harness.timing import require
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from samples.club_night import session_cookie

from battles import events, selectors
from battles.models import Battle
from battles.starting.services import start_battle
from rounds import as_tracker, building, with_dice
from rounds.player import Player
from rounds.tabletop import Tabletop, start_entry
from rounds.thumb import Thumb
from rules_core.documents import Json
from tests.support.browser import QUIET, chromium_path

SMALL_PHONE = ViewportSize(width=360, height=640)


def measure(site_url: str, seed: int, screenshots: str | None) -> dict[str, float]:
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Django takes Playwright's event loop for async code.
    path = chromium_path()
    require(path is not None, "Chromium is not on PATH: install it, or set CHROMIUM to its path.")
    user, table = User.objects.create_user("princeps"), Tabletop(seed)

    def folder(name: str) -> Path | None:
        if screenshots is None:
            return None
        Path(screenshots, name).mkdir(parents=True, exist_ok=True)
        return Path(screenshots, name)

    def played(browser: Browser, name: str, play: Callable[[Player], None], opening: Json) -> Player:
        battle = _mid_game(user, table, opening)
        with _phone(browser, site_url, user) as page:
            player = Player(Thumb(page, site_url + battle.get_absolute_url(), folder(name)), battle, table)
            play(player)
        player.check_log()
        for doing, taps in player.thumb.taps.items():
            times = f" for {player.actions[doing]}" if player.actions[doing] else ""
            print(f"  {name}, {doing}: {taps} taps{times}", file=sys.stderr)
        return player

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        with _phone(browser, site_url, user) as page:
            force_taps = building.force_taps(page, site_url, user, folder("force"))
        tracker = played(browser, "tracker", as_tracker.play, {"type": "round", "round": 3})
        dice = played(browser, "dice", with_dice.play, {"type": "phase", "round": 2, "phase": "end"})
    return {
        "attack_mean": round(dice.thumb.taps["attack"] / dice.actions["attack"], 2),
        "dice_round": dice.thumb.taps.total(),
        "tracker_round": tracker.thumb.taps.total(),
        "scrolls": dice.thumb.scrolls + tracker.thumb.scrolls,
        "force_taps": force_taps,
    }


@contextmanager
def _phone(browser: Browser, site_url: str, user: User) -> Iterator[Page]:
    with browser.new_context(viewport=SMALL_PHONE, has_touch=True) as phone:
        cookie, _, value = session_cookie(user).partition("=")
        phone.add_cookies([{"name": cookie, "value": value, "url": site_url}])
        yield phone.new_page()


def _mid_game(user: User, table: Tabletop, opening: Json) -> Battle:
    battle = start_battle(creator=user, entry=start_entry(user.username))
    log = selectors.current_log(battle)
    for entry in (opening, *table.earlier_damage(log.state)):
        after, log = len(log.records), log.play(entry)
        events.append_record(battle, log.records[-1], after=after, actor_id=user.pk, key=f"{user.pk}:{after:032}")
    return battle
