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
from django.db.models import Sum
from django.db.models.functions import Length
from django.http import Http404

from campaign.models import Campaign
from eventlog import store
from eventlog.dispatch import touch
from eventlog.models import FreeText
from rules_core.documents import check_storable
from rules_core.refusal import Refusal
from sitekit.markdown import LONGEST
from sitekit.pictures import reencoded

PHOTOGRAPH = "photograph"
PHOTOGRAPH_SIDE = 1600
MOST_STORED = 70 * 2**20  # Characters in one campaign. Its file may take 100 MB, battles included.


def typed(text: str, what: str, longest: int = LONGEST) -> str:
    """The text as it is stored, or a refusal that begins with `what`."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal("too_long", f"{what} has {len(text):,} characters. Keep it to {longest:,}.")
    check_storable(text, what)
    return text


def photograph(upload: bytes) -> str:
    """An upload as it is stored: upright, of a size for a screen, and with nothing but its pixels."""
    return b64encode(reencoded(upload, PHOTOGRAPH_SIDE)).decode()


def is_photograph(name: str) -> bool:
    return name.startswith(PHOTOGRAPH)


def check_room(campaign: Campaign, texts: Mapping[str, str]) -> None:
    """The journal asks this under the campaign's lock."""
    stored = FreeText.objects.filter(stream=campaign.stream_id).aggregate(size=Sum(Length("text")))["size"] or 0
    if stored + sum(map(len, texts.values())) > MOST_STORED:
        cause = f"A campaign holds {MOST_STORED // 2**20} MB of photographs and writing, and this one is full."
        raise Refusal("campaign_full", f"{cause} Remove some older photographs first.")


def texts_of(campaign: Campaign, numbers: Collection[int]) -> dict[int, dict[str, str]]:
    """The words of these events, by number and name, in one query. An event that has none gives `{}`."""
    rows = FreeText.objects.filter(stream=campaign.stream_id, number__in=numbers).exclude(name__startswith=PHOTOGRAPH)
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    for number, name, text in rows.values_list("number", "name", "text"):
        texts[number][name] = text
    return texts


def has_photograph(campaign: Campaign, number: int, name: str = PHOTOGRAPH) -> bool:
    return FreeText.objects.filter(stream=campaign.stream_id, number=number, name=name).exists()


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
