"""Takes the roster out of a `.rosz`, which is a ZIP archive. Nothing is written to disk."""

import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from legions.rosters.limits import EXPORT_AGAIN, MAX_UNPACKED_BYTES, MEGABYTE
from rules_core.refusal import Unreadable

_ENCRYPTED = 0x1
_UNPACK_IT = "Unpack it and use the roster inside."


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def unpack(data: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                cause = f"The archive is too large: it unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB."
                raise Unreadable("too_large", f"{cause} Check that it is the right file.")
            member = _roster_among(archive.infolist())
            with archive.open(member) as file:
                # Asking for a size bounds the unpacking, even if the archive understates it.
                content = file.read(member.file_size + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise Unreadable("damaged", f"The archive is damaged or cut off. {EXPORT_AGAIN}") from None
    if is_archive(content):
        raise Unreadable("not_a_roster", f"The archive holds another archive. {_UNPACK_IT}")
    return content


def _roster_among(members: list[ZipInfo]) -> ZipInfo:
    # macOS adds a hidden twin of each file that it packs.
    files = [
        member
        for member in members
        if not member.filename.endswith("/") and not PurePosixPath(member.filename).name.startswith(("._", ".DS_"))
    ]
    rosters = [member for member in files if member.filename.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise Unreadable("several_rosters", f"The archive holds {len(rosters)} rosters. Unpack it and choose one.")
    if not rosters and len(files) != 1:
        raise Unreadable("not_a_roster", f"The archive holds no .ros file. {EXPORT_AGAIN}")
    member = (rosters or files)[0]
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("encrypted", f"The archive needs a password. {_UNPACK_IT}")
    # Python cannot bound the unpacking of the other methods.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("not_a_roster", f"The archive is not compressed as a .rosz is. {_UNPACK_IT}")
    return member
