"""The values that a card's figures may take, so that a club's own card cannot stop a battle."""

from typing import Annotated, TypeAlias

from msgspec import Meta

Points: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=100)]
Inches: TypeAlias = Annotated[int, Meta(ge=0, le=1000, extra={"printed": '{}"'})]
Modifier: TypeAlias = Annotated[int, Meta(ge=-10, le=10, extra={"printed": "{:+}"})]
Score: TypeAlias = Annotated[int, Meta(ge=1, le=10, extra={"printed": "{}+"})]  # To be rolled on one die.
Accuracy: TypeAlias = tuple[Annotated[Modifier, Meta(title="Short")], Annotated[Modifier, Meta(title="Long")]]
Paces: TypeAlias = tuple[Annotated[Count, Meta(title="Normal")], Annotated[Count, Meta(title="Boosted")]]
