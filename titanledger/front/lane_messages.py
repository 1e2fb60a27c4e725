"""What a slow lane and its process say to each other, as lines of JSON. Bodies go through files."""

from pathlib import Path
from typing import Self

from msgspec import Struct

from titanledger.front.pages import Scope


class Job(Struct, frozen=True):
    """A request, under the names that ASGI gives its parts."""

    folder: str
    method: str
    scheme: str
    path: str
    query_string: bytes
    headers: list[tuple[bytes, bytes]]
    client: tuple[str, int | str]
    server: tuple[str, int | str]

    @classmethod
    def of(cls, scope: Scope, folder: str) -> Self:
        return cls(folder, *(scope[name] for name in cls.__struct_fields__[1:]))

    @property
    def request_file(self) -> Path:
        return Path(self.folder, "request")

    @property
    def reply_file(self) -> Path:
        return Path(self.folder, "reply")


class Progress(Struct, frozen=True, tag=True):
    doing: str = ""
    done: int = 0
    total: int = 0


class Finished(Struct, frozen=True, tag=True):
    status: int
    headers: list[tuple[bytes, bytes]]
