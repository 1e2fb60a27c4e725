"""What every capped child needs, loaded once."""

from importlib import import_module

from rules_core.registry import rulesets

for module in ("openpyxl", "titanledger.cli", "tests.limits.capped"):
    import_module(module)
for command in ("validate", "replay", "odds", "standings", "catalogue"):
    import_module(f"titanledger.management.commands.{command}")
for game in rulesets():
    game.forces.check(game.forces.blank("Warm"))
