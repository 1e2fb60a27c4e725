SIEGE = {
    "name": "Siege",
    "summary": "Break the gate.",
    "rounds": 3,
    "deployment": {"layout": "ambush"},
    "objectives": [
        {"name": "Gate", "points": 5, "side": "red", "most": 1},
        {"name": "Walls", "points": 2, "side": "blue", "from_round": 2, "most_a_round": 2},
    ],
}


def set_mission(club, mission, number=1, **more):
    sent = club.organiser.put(f"{club.api}rounds/{number}/mission/", {"mission": mission, **more})
    assert sent.status_code == 200, sent.content
    return sent


def roll(club, number=1, **body):
    return club.organiser.post(f"{club.api}rounds/{number}/mission/roll/", body)


def mission_of(club, number=1):
    return club.organiser.get(f"{club.api}rounds/{number}/mission/").json()["mission"]
