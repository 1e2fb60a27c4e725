"""A folder for each release, written by `python -m scripts.release` and never changed afterwards."""

import json
import lzma
from pathlib import Path

RELEASES = sorted(
    (Path(__file__).parent / "fixtures").iterdir(), key=lambda folder: [int(part) for part in folder.name.split(".")]
)
# These are put into words as they are read, and wording is not promised.
PROSE = {"message", "story"}


def unpacked(file):
    return lzma.decompress(file.read_bytes())


def expected_of(release):
    return json.loads(unpacked(release / "expected.json.xz"))


def differences(was, now, place=""):
    """What `now` has lost or changed. It may have gained fields."""
    if isinstance(was, dict) and isinstance(now, dict):
        return [
            line
            for key in sorted(was.keys() - PROSE)
            for line in (
                differences(was[key], now[key], f"{place}.{key}") if key in now else [f"{place}.{key} is gone"]
            )
        ]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [
            line for n, pair in enumerate(zip(was, now, strict=True)) for line in differences(*pair, f"{place}[{n}]")
        ]
    return [] if was == now else [f"{place} was {was!r:.200} and is {now!r:.200}"]
