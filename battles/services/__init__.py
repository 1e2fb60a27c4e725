"""The only ways in which a battle changes. Pages, the API and the sample campaign all come through here.

Callers check that the actor may log the battle, with `selectors.battle_to_log`.
"""
