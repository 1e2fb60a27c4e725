"""Parts from which to build files of any size."""

import json
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

MEGABYTE = 2**20
HEADINGS = "Player 1,Score 1,Player 2,Score 2\n"
POINTS = {"type": "points", "side": "red", "amount": 1}
ATTACK = {"type": "attack", "unit": "red-0", "weapon": "left", "target": "blue-0", "range": "short"}
_SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENTS = "[Content_Types].xml"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def zipped(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def rosz(content):
    return zipped({"force.ros": content})


@cache
def understated_archive():
    """A member of 300 MB whose headers say 100 bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open(_CONTENTS, "w") as part:
        part.writelines([bytes(MEGABYTE)] * 300)
    return packed.getvalue().replace((300 * MEGABYTE).to_bytes(4, "little"), (100).to_bytes(4, "little"))


def xlsx(rows="", *, strings="", tabs=1, styles="", prologue=""):
    """A workbook from the XML inside its parts. Every tab shows the same rows."""
    sheets = "".join(f'<sheet name="T{tab}" sheetId="{tab + 1}" r:id="a"/>' for tab in range(tabs))
    return zipped(
        {
            _CONTENTS: f'<Types xmlns="{_PACKAGE}/content-types">'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
            f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>',
            "xl/workbook.xml": f'<workbook xmlns="{_SPREADSHEET}" xmlns:r="{_OFFICE}">'
            f"<sheets>{sheets}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}/relationships">'
            f'<Relationship Id="a" Type="{_OFFICE}/worksheet" Target="sheet1.xml"/></Relationships>',
            "xl/sharedStrings.xml": f'<sst xmlns="{_SPREADSHEET}">{strings}</sst>',
            "xl/sheet1.xml": f'{prologue}<worksheet xmlns="{_SPREADSHEET}"><sheetData>{rows}</sheetData></worksheet>',
            **({"xl/styles.xml": f'<styleSheet xmlns="{_SPREADSHEET}">{styles}</styleSheet>'} if styles else {}),
        }
    )


def xlsx_row(*cells):
    typed = (
        f"<c><v>{cell}</v></c>" if isinstance(cell, int) else f'<c t="inlineStr"><is><t>{cell}</t></is></c>'
        for cell in cells
    )
    return f"<row>{''.join(typed)}</row>"


def picture(size, kind, mode, **options):
    saved = BytesIO()
    Image.new(mode, size).save(saved, kind, **options)
    return saved.getvalue()


def jpeg_claiming(side, *, progressive=False):
    data = bytearray(picture((16, 16), "JPEG", "RGB", progressive=progressive))
    frame = data.index(b"\xff\xc2" if progressive else b"\xff\xc0")
    data[frame + 5 : frame + 9] = side.to_bytes(2) * 2
    return bytes(data)


def warhounds(side, count=1, **fields):
    weapons = {"left": "Vulcan Megabolter", "right": "Plasma Blastgun"}
    units = [{"id": f"{side}-{number}", "class": "Warhound", "weapons": weapons, **fields} for number in range(count)]
    return {"ruleset": "titanicus-2018", "reinforcements": units}


def start(units=1):
    sides = [{"id": side, "force": warhounds(side, units)} for side in ("red", "blue")]
    return {"type": "start", "ruleset": "titanicus-2018", "mission": "titanic-clash", "sides": sides}


def battle(*entries, units=1):
    return "\n".join(map(json.dumps, (start(units), *entries)))
