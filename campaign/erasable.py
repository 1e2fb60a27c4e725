"""The words and photographs that a campaign event carries, which can be erased for good while the log still verifies.

An event's own fields can never be erased, so they hold nothing that a person typed at length or photographed. Those go
beside it as named `texts`, of which the event keeps only a salted hash. A photograph is such a text, in Base64, under a
name that begins with `PHOTOGRAPH`.

    texts = {"text": erasable.typed(text, "The briefing"), erasable.PHOTOGRAPH: erasable.photograph(upload)}
    (number,) = write_as(actor, lambda season: [Briefed(round=2)], key=key, texts=texts)

    erasable.texts_of(campaign, [number])[number].get("text", "")
    served(request, erasable.photograph_or_404(campaign, number))
    erasable.erase(campaign, [number])

`act`, `write_as`, `journal.write` and `journal.record` take `texts`, which go with the first event that they write.
Make a photograph before any transaction, in a view of the `FILES` lane. Exports, imports and backups carry all of this
with no more code. Undo brings back nothing that was erased, and deleting an account erases whatever it wrote, so a
reader must expect any text to be absent.
"""

from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.http import Http404

from campaign.models import Campaign
from campaign.season_cache import ANY_EVENT
from eventlog import store
from eventlog.dispatch import touch
from eventlog.models import FreeText
from rules_core.campaign.events import Event
from rules_core.campaign.kinds import VERSIONS
from rules_core.documents import check_storable
from rules_core.refusal import Refusal
from sitekit.markdown import LONGEST
from sitekit.pictures import reencoded

PHOTOGRAPH = "photograph"
PHOTOGRAPH_SIDE = 1600
PHOTOGRAPH_QUALITY = 75
# Characters in one campaign, so that its file stays within 100 MB and the count of values that an import allows.
ROOM_FOR_PHOTOGRAPHS = 70 * 2**20
ROOM_FOR_WORDS = 2_000_000


def typed(text: str, what: str, longest: int = LONGEST) -> str:
    """The text as it is stored, or a refusal that begins with `what`."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal("too_long", f"{what} has {len(text):,} characters. Keep it to {longest:,}.")
    check_storable(text, what)
    return text


def photograph(upload: bytes) -> str:
    """An upload as it is stored: upright, of a size for a screen, and with nothing but its pixels."""
    return b64encode(reencoded(upload, PHOTOGRAPH_SIDE, PHOTOGRAPH_QUALITY)).decode()


def is_photograph(name: str) -> bool:
    return name.startswith(PHOTOGRAPH)


def check_room(campaign: Campaign, texts: Mapping[str, str]) -> None:
    """Ask it under the campaign's lock. A campaign that is full of photographs still has room for words."""
    stored = FreeText.objects.filter(stream=campaign.stream_id)
    photographs = sum(len(text) for name, text in texts.items() if is_photograph(name))
    words = sum(map(len, texts.values())) - photographs
    if photographs and photographs + _size(stored.filter(name__startswith=PHOTOGRAPH)) > ROOM_FOR_PHOTOGRAPHS:
        cause = f"This campaign has its {ROOM_FOR_PHOTOGRAPHS // 2**20} MB of photographs."
        raise Refusal("campaign_full", f"{cause} Delete some older ones first.")
    if words and words + _size(stored.exclude(name__startswith=PHOTOGRAPH)) > ROOM_FOR_WORDS:
        cause = f"This campaign has its {ROOM_FOR_WORDS:,} characters of writing."
        raise Refusal("campaign_full", f"{cause} Delete some older posts first.")


def _size(texts: QuerySet[FreeText]) -> int:
    return texts.aggregate(size=Sum(Length("text")))["size"] or 0


def imported(texts: Mapping[str, str]) -> dict[str, str]:
    """An event's texts from a file, which deserves no more trust than an upload."""
    if any(len(text) > LONGEST for name, text in texts.items() if not is_photograph(name)):
        raise Refusal("too_large", f"A text in a campaign file may have up to {LONGEST:,} characters. Check the file.")
    return {name: photograph(b64decode(text)) if is_photograph(name) else text for name, text in texts.items()}


def events_carrying(
    campaign: Campaign, names: Collection[str], *, since: int = 0
) -> list[tuple[store.Stored[Event], set[str]]]:
    """The events from number `since` that still have a text of one of these names, and which. It takes two queries."""
    texts = FreeText.objects.filter(stream=campaign.stream_id, number__gte=since, name__in=names)
    carried: dict[int, set[str]] = defaultdict(set)
    for number, name in texts.values_list("number", "name"):
        carried[number].add(name)
    events = store.read_numbered(campaign.stream_id, ANY_EVENT, VERSIONS, carried) if carried else []
    return [(event, carried[event.number]) for event in events]


def texts_of(campaign: Campaign, numbers: Collection[int]) -> dict[int, dict[str, str]]:
    """The words of these events, by number and name, in one query. An event that has none gives `{}`."""
    rows = FreeText.objects.filter(stream=campaign.stream_id, number__in=numbers).exclude(name__startswith=PHOTOGRAPH)
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    for number, name, text in rows.values_list("number", "name", "text"):
        texts[number][name] = text
    return texts


def photograph_or_404(campaign: Campaign, number: int, name: str = PHOTOGRAPH) -> bytes:
    """As a JPEG."""
    if found := FreeText.objects.filter(stream=campaign.stream_id, number=number, name=name).first():
        return b64decode(found.text)
    raise Http404


@transaction.atomic
def erase(campaign: Campaign, numbers: Collection[int], names: Collection[str] | None = None) -> None:
    """Erases all that these events carry, or only their texts of those `names`. The campaign is projected again."""
    if store.erase_texts_of_events(campaign.stream_id, numbers, names):
        touch(campaign.stream_id)
