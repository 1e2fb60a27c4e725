import pytest

from tests.support.site import unused_name


@pytest.fixture
def page(phone, common_site):
    """A new player's phone, in the builder of an empty force."""
    page = phone()
    page.goto(f"{common_site.url}/forces/new/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(unused_name())
    page.get_by_label("Password").fill("engines walk")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Start building").click()
    page.wait_for_load_state()
    return page
