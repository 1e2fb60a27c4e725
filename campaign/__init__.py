"""Campaigns on the site. Each feature has a folder, with its services, forms, pages, API and routes.

What they share is at the top: `journal` reads and writes the log, `actions` checks who may write, `selectors` who may
read, and `projection` computes the tables. `battle_access` and `battle_logs` join a campaign to its battles.
The rules are in `rules_core.campaign`.
"""
