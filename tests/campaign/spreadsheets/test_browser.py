from django.urls import reverse

from tests.support.accessibility import assert_accessible
from tests.support.site import unused_name

CELLS = "Date\tPlayer 1\tPlayer 2\tScore\n3/4/26\tMortis\tAstorum\t12-7\n5/4/26\tFureans\tAstorum\tlots"


def test_pasted_cells_are_imported_on_a_phone(common_site, phone):
    page = phone()
    page.goto(common_site.url.rstrip("/") + reverse("campaign:new"))
    page.locator("main a[href*=sign]").first.click()
    page.fill("[name=username]", unused_name())
    for field in page.locator("[type=password]").all():
        field.fill("ash wastes at dusk")
    page.locator("main button.primary").click()
    page.wait_for_selector("[name=name]")
    site, csrf = common_site.url.rstrip("/"), page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    body = {"name": "Ash Wastes", "ruleset": "titanicus-2018"}
    founded = page.request.post(f"{site}/api/v1/campaigns/", data=body, headers={"X-CSRFToken": csrf})
    page.goto(site + reverse("campaign:sheets", args=[founded.json()["id"]]))
    assert_accessible(page)

    page.get_by_label("Or paste the cells").fill(CELLS)
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("1 question to answer first").wait_for()
    # Both in one moment, as on a slow signal: the reply to the first must not take back the second.
    boxes = [page.get_by_label(label).element_handle() for label in ("3 April 2026", "Import the rest")]
    page.evaluate("boxes => boxes.forEach((box) => box.click())", boxes)
    page.get_by_role("button", name="Import 1 game").wait_for()
    assert page.get_by_label("Import the rest").is_checked()
    assert_accessible(page)
    page.get_by_role("button", name="Import 1 game").click()
    page.get_by_text("Imported 1 game").wait_for()
