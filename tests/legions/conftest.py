import pytest


@pytest.fixture
def page(phone, live_site, request):
    """A new player's phone, in the builder of an empty force."""
    page = phone()
    page.goto(f"{live_site.url}/forces/new/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(request.node.name[5:35])
    page.get_by_label("Password").fill("engines walk")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Start building").click()
    page.wait_for_load_state()
    return page
