"""A template loader under which every `{{ value }}` in a page's text is isolated for direction, as it is escaped.

What a browser sends back must stay as it was, so attributes and text areas are left alone.
"""

import html
import re

from django.template import Context, Origin
from django.template.base import VariableNode
from django.template.loaders import filesystem

from rules_core.direction import has_direction, isolated

_TEMPLATE_TAG = r"{%.*?%}|{{.*?}}|{#.*?#}"
_SOURCE = re.compile(
    r"{{(?P<shown>.*?)}}"
    rf"|{_TEMPLATE_TAG}"
    r"|<textarea\b.*?</textarea>"
    rf"|<(?:{_TEMPLATE_TAG}|[^>])*+>"
    rf'|="(?:{_TEMPLATE_TAG}|[^"])*+"',  # Some partials are only attributes.
    re.DOTALL,
)
_MARKUP = re.compile(r"<textarea\b.*?</textarea>|<[^>]*>|(?P<text>[^<]+)", re.DOTALL)


class ShownNode(VariableNode):
    """What `{% shown value %}` compiles to."""

    def render(self, context: Context) -> str:
        drawn = super().render(context)
        if drawn.isascii() or not has_direction(drawn):
            return drawn
        # The value may be markup, such as a form's widget.
        return _MARKUP.sub(lambda part: _isolated_html(part["text"]) if part["text"] else part[0], drawn)


def _isolated_html(text: str) -> str:
    return html.escape(isolated(html.unescape(text))) if has_direction(text) else text


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return _SOURCE.sub(lambda part: f"{{% shown {part['shown']} %}}" if part["shown"] else part[0], source)
