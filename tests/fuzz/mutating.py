"""Damages a file while keeping its form, so that the damage gets past the parser and reaches the code behind it."""

import json
import re
from copy import deepcopy
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

NUMBERS = (0, 1, -1, 2, 3, 7, 20, 99, 1000, 10**6, 10**9, -(10**9), 2**63, 10**400, 0.5, float("nan"), float("inf"))
WORDS = (
    "", " ", "-", "0", "-1", "²", "٣", "①", "1e999", "nan", "9" * 5000, "999999999", "1,5", "D6", "0D6", "99999D6",
    "6+", "a/b", "a.b", "\0", "\ud800", "\x1b[2J", "İß", "{0}", "%s", "<b>", '"', "(", "[", "=1+1", "x" * 300,
    "a\nb",
)  # fmt: skip
SHAPES = (None, True, False, [], {}, [[]], [None], [{}], {"": None})
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.")


def places_in(tree):
    """Each value in a JSON document, as its container and its key there."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def mutated_json(document, random, donor=None):
    """`donor` lends values and fields that mean something. Each field name is as likely as any, however common."""
    document = deepcopy(document)
    lent = list(places_in(donor or deepcopy(document)))
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        by_name = {}
        for holder, key in places_in(document):
            name = key if isinstance(key, str) else (min(key, 3), type(holder[key]))
            by_name.setdefault(name, []).append((holder, key))
        if by_name:
            _change(*random.choice(random.choice(list(by_name.values()))), lent, random)
    return document


def _change(holder, key, lent, random):
    value, roll = holder[key], random.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.25 and isinstance(holder, list):
        holder[key:key] = [deepcopy(value) for _ in range(random.choice((1, 1, 5, 30)))]
    elif roll < 0.25:
        other, name = random.choice(lent)
        holder[str(name)] = holder.pop(key) if random.random() < 0.5 else deepcopy(other[name])
    elif roll < 0.32:
        holder[key] = deepcopy(random.choice(random.choice((SHAPES, NUMBERS, WORDS))))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] = random.choice(NUMBERS)
    elif isinstance(value, str) and roll < 0.6:
        holder[key] = random.choice((random.choice(WORDS), mutated_words(value, random)))
    elif isinstance(value, dict | list) and roll < 0.5:
        value.clear()
    else:
        alike = [other[name] for other, name in lent if isinstance(other[name], type(value))]
        namesakes = [other[name] for other, name in lent if name == key]
        holder[key] = deepcopy(random.choice(random.choice((alike, namesakes)) or SHAPES))


def mutated_words(text, random):
    tokens = _TOKEN.findall(text) or [""]
    numbers = [at for at, token in enumerate(tokens) if token.isdecimal()]
    at = random.choice(numbers) if numbers and random.random() < 0.5 else random.randrange(len(tokens))
    tokens[at] = random.choice(
        ("", random.choice(tokens), random.choice(WORDS), str(random.choice(NUMBERS)), tokens[at] * 2, tokens[at] * 400)
    )
    return "".join(tokens)


def mutated_lines(text, random):
    lines = text.split("\n")
    for _ in range(random.choice((1, 1, 2, 4))):
        at, roll = random.randrange(len(lines)), random.random()
        if roll < 0.1:
            lines[at] = ""
        elif roll < 0.3:
            lines[at:at] = [random.choice(lines)] * random.choice((1, 1, 30))
        elif roll < 0.4:
            lines[at] = random.choice((". ", "  ", "+", "# ", "3x ", "999999999x ")) + lines[at]
        else:
            lines[at] = mutated_words(lines[at], random)
    return "\n".join(lines)


def mutated_xml(text, random):
    root = ElementTree.fromstring(text)
    for _ in range(random.choice((1, 1, 2, 4))):
        elements = list(root.iter())
        element, other, roll = random.choice(elements), random.choice(elements), random.random()
        if roll < 0.15 and len(element):
            element.remove(random.choice(element))
        elif roll < 0.35 and other is not root:
            element.append(deepcopy(other))
        elif roll < 0.4:
            element.tag = other.tag
        elif element.attrib:
            name = random.choice(list(element.attrib))
            lent = random.choice([value for each in elements for value in each.attrib.values()])
            element.set(name, random.choice((lent, other.get(name, ""), mutated_words(element.get(name), random))))
        else:
            element.text = mutated_words(element.text or "", random)
    return ElementTree.tostring(root, encoding="unicode")


def mutated_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 8))):
        # Formats keep their sizes and offsets near the ends.
        at = random.choice((random.randrange(len(data)), random.randrange(-min(120, len(data)), min(120, len(data)))))
        data[at] = random.choice((0, 1, 0x7F, 0xFF, random.randrange(256)))
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.1 else data)


def mutated_member(archive, random):
    """A sound archive, one of whose XML files is damaged."""
    packed = BytesIO()
    with ZipFile(BytesIO(archive)) as old, ZipFile(packed, "w", ZIP_DEFLATED) as new:
        chosen = random.choice([name for name in old.namelist() if "theme" not in name and "docProps" not in name])
        for name in old.namelist():
            new.writestr(name, as_bytes(mutated_xml(old.read(name), random)) if name == chosen else old.read(name))
    return packed.getvalue()


def as_bytes(document):
    return (document if isinstance(document, str) else json.dumps(document)).encode(errors="surrogatepass")
