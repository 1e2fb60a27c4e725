"""Ten players and six rounds through the pages, checked against a scorebook that uses none of the site's code."""

import json
import re
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from eventlog.dispatch import catch_up
from tests.journeys.visitor import Visitor

pytestmark = pytest.mark.django_db

PLAYERS = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
WARHOUND = 6  # Its Scale, and so the experience for destroying one.


class Scorebook:
    """The club's own sums: 3 for a win, bye or forfeit and 1 for a draw; ties go by VP difference, then VP scored."""

    def __init__(self):
        self.games, self.walkovers, self.losses = {}, [], {}

    def standings(self):
        tally = {player: Counter() for player in PLAYERS}
        for scores in self.games.values():
            for player, own in scores.items():
                other = sum(scores.values()) - own
                tally[player].update(points=3 * (own > other) + (own == other), scored=own, against=other)
        for player in self.walkovers:
            tally[player]["points"] += 3
        merit = {name: (t["points"], t["scored"] - t["against"], t["scored"]) for name, t in tally.items()}
        return {
            name: (1 + sum(m > merit[name] for m in merit.values()), t["points"], f"{t['scored']}:{t['against']}")
            for name, t in tally.items()
        }

    def crews(self):
        """No victim in this season holds an honour, so a crew that survives its Titan keeps at most 9."""
        experience, kills = Counter(), Counter()
        for victim, killer, dies in self.losses.values():
            experience[killer] += WARHOUND
            kills[killer] += 1
            experience[victim] = 0 if dies else min(experience[victim], 9)
            kills[victim] *= not dies
        return {titan: (experience[titan], kills[titan]) for name in PLAYERS for titan in (f"{name} 1", f"{name} 2")}


def boxes(phone, kind):
    """The page's inputs of one type, by the first two words of their labels."""
    found = ((label, box) for label in phone.page.all("label") for box in label.all("input"))
    return {" ".join(label.text.split()[:2]): box.attrs for label, box in found if box.attrs["type"] == kind}


def score_boxes(phone):
    return {player: box["name"] for player, box in boxes(phone, "number").items()}


class Season:
    def __init__(self):
        self.book, self.phones, self.pages, self.ids = Scorebook(), {name: Visitor() for name in PLAYERS}, {}, {}
        ada = self.phones["Ada"].open("/").follow("Run a campaign").follow("Sign up")
        ada.press("Sign up", {"username": "Ada", "password": "engines walk"})
        ada.press(
            "Create the campaign", {"name": "Ash Wastes", "ruleset": "titanicus-2018", "rounds": 6, "crews": "book"}
        )
        self.home = ada.url.removesuffix("players/")
        invitation = next(each.attrs["value"] for each in ada.page.all("input") if "/join/" in str(each.attrs))
        for name in PLAYERS[1:]:
            self.phones[name].open(invitation).press("Sign up to join", {"username": name, "password": "engines walk"})
        for name in PLAYERS:
            self.enter_two_warhounds(name)

    def dashboard(self, name="Ada"):
        return self.phones[name].open(self.home)

    def enter_two_warhounds(self, name):
        weapons = {"left": "Vulcan Megabolter", "right": "Plasma Blastgun"}
        units = [{"id": n, "name": f"{name} {n}", "class": "Warhound", "weapons": weapons} for n in "12"]
        force = json.dumps({"ruleset": "titanicus-2018", "name": f"{name}’s pack", "reinforcements": units})
        phone = self.dashboard(name).follow("Enter your force").follow("Upload a roster")
        phone.press("Preview", {"file": SimpleUploadedFile("pack.json", force.encode())})
        phone.press("Save this force").press("Enter")

    def pair(self, number):
        """Publishes the site's proposal, and gives each player's opponent."""
        ada = self.dashboard().follow("Organise").follow("Next round" if number > 1 else "Pair round 1")
        games = [each for each in ada.page.all("div") if each.attrs.get("class") == "versus"]
        pairs = [[name.text for button in game.all("button") for name in button.all("span")] for game in games]
        ada.press(f"Publish round {number}")
        catch_up()  # The worker's job.
        self.book.walkovers += [pair[0] for pair in pairs if len(pair) == 1]
        assert sorted(name for pair in pairs for name in pair) == sorted(PLAYERS[:9] if number > 4 else PLAYERS)
        return {name: other for pair in pairs if len(pair) == 2 for name, other in (pair, pair[::-1])}

    def report(self, number, name, rival, victim=None, killer=None, dies=False):
        phone = self.dashboard(name).follow("Open the pairing")
        self.pages[number, name] = self.pages[number, rival] = phone.url
        self.ids |= {titan: box["value"] for titan, box in boxes(phone, "checkbox").items() if "value" in box}
        phone.press("Enter the result")
        scores = {player: (PLAYERS.index(player) * 7 + number * 5) % 4 * 5 + 5 for player in (name, rival)}
        answers = {score_boxes(phone)[player]: score for player, score in scores.items()}
        if victim:
            answers |= {"destroyed": self.ids[victim], f"by:{self.ids[victim]}": self.ids[killer]}
        phone.press("Save the result", answers)
        self.book.games[number, name] = scores
        if victim:
            self.book.losses[number, name] = (victim, killer, dies)
            owner = self.after_battle(number, victim.split()[0])
            owner.press("Save all", {f"{self.ids[victim]}:fate": "meltdown" if dies else "silenced"})

    def fixture(self, number, name):
        return self.phones[name].open(self.pages[number, name])

    def after_battle(self, number, name):
        return self.fixture(number, name).follow("After the battle")

    def play_the_rest(self, number, rivals):
        """In odd rounds the opponents confirm, and in even ones their silence does."""
        for name, rival in rivals.items():
            if (number, name) not in self.pages:
                self.report(number, name, rival)
                if number % 2:
                    self.fixture(number, rival).press("Confirm the result")
        self.check_standings()

    def check_standings(self):
        catch_up()
        shown = {
            player.text.split()[0]: (int(rank.text), int(points.text.rstrip(" *")), vp.text)
            for rank, player, points, _, vp in self.dashboard().rows("standings")
        }
        assert shown == self.book.standings()

    def check_crews(self, honours):
        catch_up()
        rows = [row for row in self.dashboard().follow("Crews").rows("crews") if "Lost" not in row[1].text]
        shown = {next(titan.all("a")).text: (int(xp.text), int(kills.text)) for titan, _, xp, kills in rows}
        assert shown == self.book.crews()
        assert [next(row[0].all("a")).text for row in rows if "Legend" in row[0].text] == honours


def dispute_and_ruling(season, name, rival):
    season.report(3, name, rival)
    phone = season.fixture(3, rival)
    score = score_boxes(phone)
    phone.press("Send it to the organiser", {score[name]: 2, score[rival]: 31, "reason": "We miscounted"})
    catch_up()
    ada = season.dashboard().follow("Rule on 1 disputed result")
    ada.open(season.pages[3, name] + "ruling/")
    assert f"{rival} says We miscounted" in ada.page.text
    ruled = {score[name].replace("score", "ruled"): 2, score[rival].replace("score", "ruled"): 30}
    ada.press("Preview the ruling", {"verdict": "scores", "reason": "Recounted from the photo", **ruled})
    ada.press("Confirm the ruling")
    season.book.games[3, name] = {name: 2, rival: 30}
    assert "Recounted from the photo" in season.fixture(3, rival).page.text


def correction_of(season, words):
    """The Correct page of the entry, in Bo's battle of round 2, that has these words."""
    ada = season.phones["Ada"].open(season.pages[2, "Bo"]).follow("See or correct the log")
    entries = [each for each in ada.page.all("li") if each.attrs.get("id", "").startswith("entry-")]
    log = {next(each.all("summary")).text: each for each in entries}
    entry = next((each for summary, each in log.items() if re.search(words, summary)), None)
    assert entry, list(log)
    return ada.open(next(link.attrs["href"] for link in entry.all("a") if link.text.startswith("Correct")))


def score_fields(phone):
    names = {box.attrs.get("id"): box.attrs.get("name") for box in phone.page.all("input")}
    return [(each.text, names[each.attrs["for"]]) for each in phone.page.all("label") if "Score of" in each.text]


def correct_the_score(season):
    """Whoever did not win had 20 points more, and so did."""
    book, was = season.book, season.book.standings()
    scores = book.games[2, "Bo"]
    wronged = min(scores, key=scores.get)
    scores[wronged] += 20
    ada = correction_of(season, "The battle ends")
    (box,) = (name for label, name in score_fields(ada) if re.search(rf"\b{wronged}\b", label))
    ada.press("Preview the correction", {box: scores[wronged]})
    assert f"{wronged}: points {was[wronged][1]} {book.standings()[wronged][1]}" in ada.page.text
    ada.press("Confirm the correction")


def correct_the_killer(season):
    """The kill was Bo 2's, so Bo 1 had not earned its honour."""
    book, was = season.book, season.book.crews()
    victim, _, _ = book.losses[2, "Bo"]
    book.losses[2, "Bo"] = (victim, "Bo 2", False)
    ada = correction_of(season, "Bo 1").press("Preview the correction", {"by": season.ids["Bo 2"]})
    for titan in ("Bo 1", "Bo 2"):
        assert f"{titan} (Bo): experience {was[titan][0]} {book.crews()[titan][0]}" in ada.page.text
    assert re.search("keep or remove: .*Bo 1 picked Legend", ada.page.text)
    ada.press("Confirm the correction")


def test_a_season_with_a_drop_out_a_dispute_a_death_and_a_late_correction(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    season = Season()
    book = season.book

    rivals = season.pair(1)
    season.report(1, "Bo", rivals["Bo"], f"{rivals['Bo']} 2", "Bo 1")
    season.report(1, "Cy", rivals["Cy"], f"{rivals['Cy']} 2", "Cy 1")
    season.play_the_rest(1, rivals)

    # A second kill earns an honour
    rivals = season.pair(2)
    season.report(2, "Bo", rivals["Bo"], f"{rivals['Bo']} 2", "Bo 1")
    hero = season.ids["Bo 1"]
    season.after_battle(2, "Bo").press("Save all", {f"{hero}:roll1": 7, f"{hero}:honour1": "Legend"})
    season.play_the_rest(2, rivals)
    season.check_crews(honours=["Bo 1"])

    # A death and a dispute
    rivals = season.pair(3)
    season.report(3, "Cy", rivals["Cy"], "Cy 1", f"{rivals['Cy']} 2", dies=True)
    dispute_and_ruling(season, *next(pair for pair in rivals.items() if not {"Ada", "Cy"} & set(pair)))
    season.play_the_rest(3, rivals)

    # Jo drops out, and forfeits her open game
    rivals = season.pair(4)
    season.dashboard().follow("Organise").follow("Players").follow("Jo").press("Withdraw", {"open_games": "forfeit"})
    book.walkovers.append(rivals.pop("Jo"))
    del rivals[book.walkovers[-1]]
    season.report(4, "Bo", rivals["Bo"], f"{rivals['Bo']} 2", "Bo 1")
    season.play_the_rest(4, rivals)

    # Round 2 proves wrong. Round 4's kill and the honour stand, until the organiser removes the honour
    rivals = season.pair(5)
    correct_the_score(season)
    correct_the_killer(season)
    season.check_crews(honours=["Bo 1"])
    assert "Rule on 1 matter left by a correction" in season.dashboard().page.text
    season.dashboard().follow("Crews").follow("Bo 1").press("Remove it", {"reason": "Not earned then"})
    season.play_the_rest(5, rivals)

    season.play_the_rest(6, season.pair(6))
    season.check_crews(honours=[])
    assert book.crews()["Bo 1"] == (12, 2)
    assert (len(book.games), len(set(book.walkovers[1:]))) == (27, 2)
    assert "Cy 1" in season.dashboard().follow("Crews").follow("Roll of honour").page.text
