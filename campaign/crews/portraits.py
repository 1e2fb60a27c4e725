"""How a campaign shows a Titan: with the picture, colours and princeps that its legion gives it.

A picture belongs to the Titan. A campaign keeps one itself only where the sender has no such Titan: for a place with
no account, or from an organiser, who must not change a player's legion. Of the two, the later is shown.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaign.crews.enrolments import titans_of
from campaign.models import Campaign, Enrolment, Member, Picture
from legions.models import Titan
from legions.showcase import services
from legions.showcase.colours import DEFAULT_COLOURS, Colours
from legions.showcase.models import Livery
from legions.showcase.models import Picture as TitanPicture
from legions.showcase.portraits import Portrait, drawing, photograph
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.veterans import TitanIdentity, Veteran
from sitekit.pictures import reencoded

LifeKey: TypeAlias = tuple[int, str, int]  # A member's number, a unit's id, and which of that unit's lives.


@dataclass(frozen=True)
class Appearance:
    portrait: Portrait
    colours: Colours
    titan: Titan | None

    @property
    def princeps(self) -> str:
        return self.titan.crew.princeps if self.titan else ""


def appearances(campaign: Campaign, veterans: Collection[TitanIdentity]) -> dict[LifeKey, Appearance]:
    titans = titans_of(campaign, veterans)
    pictures = _pictures(campaign, veterans, titans)
    liveries = Livery.objects.in_bulk({titan.legion_id for titan in titans.values()})
    imported = _imported_colours(campaign)
    found = {}
    for veteran in veterans:
        titan = titans.get(key := life_key(veteran))
        colours = imported.get(veteran.member, DEFAULT_COLOURS)
        if titan and titan.legion_id in liveries:
            colours = liveries[titan.legion_id].colours
        address = reverse("campaign:picture", args=[campaign.pk, veteran.member, veteran.unit])
        portrait = photograph(f"{address}?life={veteran.life}") if key in pictures else drawing(veteran.kind, colours)
        found[key] = Appearance(portrait, colours, titan)
    return found


def colours_in(campaign: Campaign) -> dict[int, Colours]:
    """By member: those of the legion whose Titan they enrolled last, or else those that came in the campaign's file."""
    legions = dict(Enrolment.objects.filter(member__campaign=campaign).values_list("member__number", "titan__legion"))
    liveries = Livery.objects.in_bulk(set(legions.values()))
    painted = {number: liveries[legion].colours for number, legion in legions.items() if legion in liveries}
    return _imported_colours(campaign) | painted


def _imported_colours(campaign: Campaign) -> dict[int, Colours]:
    kept = campaign.members.filter(colours__isnull=False).values_list("number", "colours")
    return {number: Colours(**colours) for number, colours in kept if colours}


def appearance_of(campaign: Campaign, veteran: Veteran) -> Appearance:
    return appearances(campaign, [veteran])[life_key(veteran)]


def jpegs(campaign: Campaign, veterans: Collection[Veteran]) -> dict[LifeKey, bytes]:
    """Of those that have a picture."""
    pictures = _pictures(campaign, veterans, titans_of(campaign, veterans))
    return {key: bytes(picture.jpeg) for key, picture in pictures.items()}


def jpeg_or_404(campaign: Campaign, veteran: Veteran) -> bytes:
    if jpeg := jpegs(campaign, [veteran]).get(life_key(veteran)):
        return jpeg
    raise Http404


def set_picture(*, actor: Member, veteran: Veteran, upload: bytes | None) -> None:
    """With no `upload`, the picture is removed."""
    if actor.number != veteran.member and not actor.organiser:
        raise PermissionDenied("Only this Titan’s player or an organiser may change its picture.")
    titan = titans_of(actor.campaign, [veteran]).get(life_key(veteran))
    member = actor.campaign.members.get(number=veteran.member)
    place: dict[str, Any] = {"member": member, "unit": veteran.unit, "life": veteran.life}
    if titan and titan.legion.owner_id == actor.user_id:
        services.set_picture(titan=titan, upload=upload)
        Picture.objects.filter(**place).delete()
    else:
        picture = {"jpeg": b"" if upload is None else reencoded(upload), "removed": upload is None}
        Picture.objects.update_or_create(**place, defaults=picture)
    if upload is None:
        member.pictures.filter(unit=veteran.unit, life=None, upto__gte=veteran.began).delete()


@contextmanager
def pictures_following(member: Member, barracks: Barracks) -> Iterator[None]:
    """Wraps the entry of a force. A newly enrolled Titan with no picture takes the one that the campaign showed.

    So a picture follows its Titan through a hand-over, or a move to another site.
    """
    veterans = veterans_of(barracks, member.number)
    before = titans_of(member.campaign, veterans)
    shown = _pictures(member.campaign, veterans, before)
    yield
    for key, titan in titans_of(member.campaign, veterans).items() if shown else ():
        if key in shown and titan != before.get(key):
            TitanPicture.objects.get_or_create(titan=titan, defaults={"jpeg": shown[key].jpeg})


def carry_pictures(old_member: Member, new_member: Member, barracks: Barracks) -> None:
    """Gives a place in the next season the pictures that the last one kept for its living Titans."""
    living = [veteran for veteran in veterans_of(barracks, old_member.number) if not veteran.closed]
    for (_, unit, _), picture in _pictures(old_member.campaign, living, titans_of(old_member.campaign, living)).items():
        if isinstance(picture, Picture):
            Picture.objects.create(member=new_member, unit=unit, life=0, jpeg=picture.jpeg)


def veterans_of(barracks: Barracks, member: int) -> list[Veteran]:
    """Every life that the campaign knows, and the Titans of the member's force that have yet to fight."""
    known = [each for each in (*barracks.replaced, *barracks.abandoned) if each.member == member] + barracks.of(member)
    waiting = (unit for unit in barracks.entered(member) if (member, unit) not in barracks.veterans)
    return [*known, *filter(None, (barracks.find(member, unit) for unit in waiting))]


def life_key(veteran: TitanIdentity) -> LifeKey:
    return veteran.member, veteran.unit, veteran.life


def _pictures(
    campaign: Campaign, veterans: Collection[TitanIdentity], titans: dict[LifeKey, Titan]
) -> dict[LifeKey, TitanPicture | Picture]:
    """The picture shown for each veteran that has one. Its bytes are read only when asked for."""
    of_titans = TitanPicture.objects.defer("jpeg").in_bulk({titan.pk for titan in titans.values()})
    kept_here = defaultdict(list)
    places = Picture.objects.filter(member__campaign=campaign, unit__in={veteran.unit for veteran in veterans})
    for picture in places.select_related("member").defer("jpeg", "member__force"):
        kept_here[picture.member.number, picture.unit].append(picture)
    shown = {}
    for veteran in veterans:
        rivals: list[TitanPicture | Picture] = [
            picture
            for picture in kept_here[veteran.member, veteran.unit]
            if picture.life == veteran.life or (picture.life is None and veteran.began <= picture.upto)
        ]
        if (titan := titans.get(life_key(veteran))) and titan.pk in of_titans:
            rivals.append(of_titans[titan.pk])
        latest = max(rivals, key=lambda picture: picture.changed, default=None)
        if latest and not (isinstance(latest, Picture) and latest.removed):
            shown[life_key(veteran)] = latest
    return shown
