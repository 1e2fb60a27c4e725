"""Every write to what the pages show: colours, pictures, words, notes and links."""

import re
from uuid import UUID

from msgspec.structs import asdict, astuple

from legions.careers.lines import line_up_to
from legions.careers.lives import life_of
from legions.models import Legion, Titan
from legions.showcase.colours import COLOUR, Colours
from legions.showcase.models import BattleNote, Inscription, Livery, PageLink, Picture
from rules_core.documents import check_storable
from rules_core.refusal import Refusal
from sitekit.pictures import reencoded

WORDS_LENGTH = 2000
EPITAPH_LENGTH = 200
NOTE_LENGTH = 500


def set_colours(*, legion: Legion, colours: Colours) -> None:
    if not all(re.fullmatch(COLOUR, colour) for colour in astuple(colours)):
        raise Refusal("bad_colour", "Write each colour as # and six hexadecimal digits, such as #2f5a96.")
    chosen = {part: colour.lower() for part, colour in asdict(colours).items()}
    Livery.objects.update_or_create(legion=legion, defaults=chosen)


def set_picture(*, titan: Titan, upload: bytes | None) -> None:
    """With no `upload`, the picture is removed."""
    if upload is None:
        Picture.objects.filter(titan=titan).delete()
    else:
        Picture.objects.update_or_create(titan=titan, defaults={"jpeg": reencoded(upload)})


def inscribe(*, titan: Titan, words: str | None = None, epitaph: str | None = None) -> None:
    """None leaves a text as it is."""
    texts = {}
    if words is not None:
        texts["words"] = _checked(words, "A Titan’s story", WORDS_LENGTH)
    if epitaph is not None:
        texts["epitaph"] = _checked(epitaph, "An epitaph", EPITAPH_LENGTH)
    Inscription.objects.update_or_create(titan=titan, defaults=texts)


def note_battle(*, titan: Titan, battle: UUID, text: str) -> None:
    """An empty note is removed."""
    if not (text := _checked(text, "A note", NOTE_LENGTH)):
        BattleNote.objects.filter(titan__in=line_up_to(titan), battle=battle).delete()
    elif any(sortie.battle == str(battle) for chapter in life_of(titan).chapters for sortie in chapter.sorties):
        BattleNote.objects.update_or_create(titan=titan, battle=battle, defaults={"text": text})
    else:
        raise Refusal("not_its_battle", f"That battle is no part of {titan.name}’s career.")


def share(*, legion: Legion, titan: Titan | None = None) -> PageLink:
    """A page has one link, so asking twice gives the same."""
    return PageLink.objects.get_or_create(legion=legion, titan=titan)[0]


def unshare(*, legion: Legion, titan: Titan | None = None) -> None:
    """The link dies for good: sharing again makes another."""
    PageLink.objects.filter(legion=legion, titan=titan).delete()


def _checked(text: str, what: str, longest: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal("too_long", f"{what} may have {longest:,} characters; this has {len(text):,}. Shorten it.")
    check_storable(text, what)
    return text
