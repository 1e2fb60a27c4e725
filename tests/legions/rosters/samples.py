"""One force, Ember Hunt, in each format."""

import json
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

ROS_FILE = Path(__file__).parents[2] / "fixtures" / "own-roster.ros"
ROS = ROS_FILE.read_text(encoding="utf-8")

BATTLESCRIBE_TEXT = """\
++ Battlegroup (Battlegroup) [720 Points] ++

+ Allegiance +

Loyalist

+ Maniple +

Venator Light Maniple [720 Points]
. Reaver Titan "Cœur de Braise": Gatling Blaster, Laser Blaster, Apocalypse Missile Launcher, Princeps Seniores
. Titan Legion: Legio Gryphonicus (War Griffons)
. Grey Lurcher (Warhound Titan): Plasma Blast Gun [WH], Vulcan Megabolter [WH]
. Nachtjäger - Warhound Titan: 2x Vulcan Megabolter [WH]

++ Total: [720 Points] ++

Created with BattleScribe (https://battlescribe.net)
"""


def _as_json(element):
    node = {key: float(value) if key in ("value", "number") else value for key, value in element.attrib.items()}
    return node | {wrapper.tag.partition("}")[2]: [_as_json(child) for child in wrapper] for wrapper in element}


NEW_RECRUIT_JSON = json.dumps({"roster": _as_json(ElementTree.fromstring(ROS))}, ensure_ascii=False, indent=1)


def saved_as(text, encoding):
    """XML names its encoding in its first line."""
    return text.replace('encoding="UTF-8"', f'encoding="{encoding}"').encode(encoding)


def zipped(files, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
