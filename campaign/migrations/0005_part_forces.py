from typing import Any

from django.db import migrations, models


def part_forces(apps: Any, editor: Any) -> None:
    members, battles = apps.get_model("campaign", "Member").objects, apps.get_model("battles", "Battle").objects
    for pk in list(members.values_list("pk", flat=True)):
        member = members.get(pk=pk)
        force = member.force or {}
        member.private = {key: force.pop(key) for key in ("stratagems", "notes") if key in force}
        if member.user_id is None and member.name.startswith("Former player"):  # Its account was deleted.
            member.private = {}
            head = battles.filter(pk=models.OuterRef("battle")).values("stream__head")
            member.combats.update(secrets_after=models.Subquery(head))
        member.save(update_fields=["force", "private"] if member.force else ["private"])


def seat_stand_ins(apps: Any, editor: Any) -> None:
    """1.0.0 left a battle on the list of the player who had handed their place over, and under their name."""
    combatants = apps.get_model("campaign", "Combatant").objects.order_by("pk")
    members = apps.get_model("campaign", "Member").objects
    for seat in list(apps.get_model("battles", "Seat").objects.exclude(battle__campaign_id=None)):
        team = list(
            combatants.filter(battle=seat.battle_id, side=seat.side).values_list("member__user", "member__name")
        )
        if team and team[0][0] not in (None, seat.player_id):
            seat.player_id, seat.named, seat.label = team[0][0], True, " & ".join(name for _, name in team)
            seat.save(update_fields=["player", "named", "label"])
    still_there = members.filter(campaign=models.OuterRef("campaign_id"), user=models.OuterRef("creator"))
    battles = apps.get_model("battles", "Battle").objects.exclude(campaign_id=None)
    battles.exclude(models.Exists(still_there)).update(creator=None)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_private_parts")]

    # Only `restore` goes back, and only on an empty site.
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (part_forces, seat_stand_ins)]
