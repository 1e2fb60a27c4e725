"""A browser without scripts: it follows only links that a page has, and sends only what its forms offer."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

from django.test import Client

VOID = {"input", "br", "img", "link", "meta", "hr"}


@dataclass
class Element:
    tag: str
    attrs: dict
    children: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join(" ".join(each if isinstance(each, str) else each.text for each in self.children).split())

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if child.tag in tags:
                    yield child
                yield from child.all(*tags)


class _Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.path = [Element("document", {})]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.path[-1].children.append(element)
        if tag not in VOID:
            self.path.append(element)

    def handle_endtag(self, tag):
        if self.path[-1].tag == tag:
            self.path.pop()

    def handle_data(self, data):
        self.path[-1].children.append(data)


class Visitor:
    def __init__(self):
        self.client, self.url = Client(), "/"

    def open(self, url):
        return self._show(self.client.get, urljoin(self.url, url))

    def follow(self, words):
        links = [link for link in self.page.all("a") if link.text.startswith(words)]
        assert links, f"{self.url} has no link “{words}”: {self.page.text}"
        return self.open(links[0].attrs["href"])

    def press(self, words, answers=None):
        found = [(form, each) for form in self.page.all("form") for each in form.all("button") if each.text == words]
        assert found, f"{self.url} has no button “{words}”: {self.page.text}"
        form, button = found[0]
        data = _filled(form, answers or {})
        if "name" in button.attrs:
            data[button.attrs["name"]] = [button.attrs.get("value", "")]
        action = urljoin(self.url, form.attrs.get("action", ""))
        if form.attrs.get("method") == "post":
            return self._show(self.client.post, action, data)
        return self.open(f"{action}?{urlencode(data, doseq=True)}")

    def part(self, html_id):
        return next(each for each in self.page.all("div", "section", "input") if each.attrs.get("id") == html_id)

    def rows(self, html_id):
        return [list(row.all("th", "td")) for body in self.part(html_id).all("tbody") for row in body.all("tr")]

    def _show(self, send, url, data=None):
        response = send(url, data, follow=True)
        self.url, self.page = response.wsgi_request.get_full_path(), _Tree(response.text).path[0]
        assert response.status_code == 200, f"{url}: {self.page.text}"
        return self


def _filled(form, answers):
    data, choices, typed = {}, {}, set()
    for control in form.all("input", "select", "textarea"):
        attrs, name = control.attrs, control.attrs.get("name")
        if not name or "disabled" in attrs:
            continue
        if control.tag == "select":
            options = sorted(control.all("option"), key=lambda option: "selected" not in option.attrs)
            choices[name] = [option.attrs["value"] for option in options]
            data[name] = choices[name][:1]
        elif attrs.get("type") in ("checkbox", "radio"):
            choices.setdefault(name, []).append(attrs.get("value", "on"))
            data.setdefault(name, []).extend(choices[name][-1:] if "checked" in attrs else [])
        else:
            data.setdefault(name, []).append(attrs.get("value", control.text))
            typed |= set() if attrs.get("type") == "hidden" else {name}
    for name, answer in answers.items():
        data[name] = answer if isinstance(answer, list) else [answer]
        offered = name in typed or all(str(each) in choices.get(name, ()) for each in data[name])
        assert offered, f"The form does not offer {name} = {answer}, only {sorted(typed)} and {choices}"
    return data
