"""The OpenAPI document's operations, as the reference shows them."""

from dataclasses import dataclass
from typing import NamedTuple

from rules_core.documents import Json
from titanledger.apidocs.document import PREFIX
from titanledger.apidocs.shapes import Shape, ShapeField, field_of, shape_of


class Body(NamedTuple):
    status: str  # Empty for a request's.
    media_type: str
    shape: Shape | None


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation: Json
    named: dict[str, Json]

    @property
    def short_path(self) -> str:
        return self.path.removeprefix(PREFIX)

    @property
    def needs_token(self) -> bool:
        return {} not in self.operation.get("security", [{}])

    def parameters(self) -> list[ShapeField]:
        """All but the path's own."""
        return [
            field_of(
                f"?{each['name']}=" if each["in"] == "query" else f"{each['name']}:",
                each["schema"],
                required=each.get("required", False),
                description=each.get("description", ""),
            )
            for each in self.operation.get("parameters", ())
            if each["in"] != "path"
        ]

    def bodies(self) -> list[Body]:
        return self._bodies("", self.operation.get("requestBody", {}))

    def replies(self) -> list[Body]:
        """The successes. Errors are alike for all routes."""
        return [
            body
            for status, reply in self.operation["responses"].items()
            if status.startswith("2")
            for body in self._bodies(status, reply) or [Body(status, "", None)]
        ]

    def curl(self, site: str) -> str:
        lines = [f"curl{'' if self.method == 'GET' else f' -X {self.method}'} {site}{self.path}"]
        lines[0] = lines[0].replace("{", "$").replace("}", "")
        if self.needs_token:
            lines.append('-H "Authorization: Token $token"')
        for body in self.bodies()[:1]:
            if body.media_type == "application/json":
                lines += ['-H "Content-Type: application/json"', "-d @body.json"]
            elif body.shape:
                lines.append(f"-F {body.shape.fields[0].name}=@$file")
        return " \\\n  ".join(lines)

    def _bodies(self, status: str, described: Json) -> list[Body]:
        forms = described.get("content", {}).items()
        return [Body(status, media_type, shape_of(form["schema"], self.named)) for media_type, form in forms]


def routes_in(document: Json) -> dict[str, Route]:
    """By their operation's id."""
    return {
        operation["operationId"]: Route(method.upper(), path, operation, document["components"]["schemas"])
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
