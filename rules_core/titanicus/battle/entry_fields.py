"""The types of the fields that several of this game's entries have."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

Arc: TypeAlias = Literal["front", "side", "rear"]


Inches: TypeAlias = Annotated[float, Meta(ge=0, le=999)]


Count: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
