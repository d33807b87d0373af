"""Signing out and changing the password, in Chromium."""

import pytest
from playwright.sync_api import expect

from mage_project.samples import tolls
from mage_project.services.mage.api import MageApi
from mage_project.services.ports import free_port
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import running_ui

pytestmark = pytest.mark.system


def is_signed_in(page, ui):
    page.goto(f"{ui.url}/pipelines")
    form, listing = page.locator("input[type=password]"), page.get_by_text("pneuma", exact=True)
    form.or_(listing).first.wait_for()
    return not form.count()


def change_password(page, ui, new):
    page.goto(f"{ui.url}/settings/account/profile")
    page.get_by_text("Current password").wait_for()
    for index, text in enumerate((ui.password, new, new)):
        page.locator("input[type=password]").nth(index).fill(text)
    page.get_by_text("Save changes").click()
    expect(page.get_by_text("successfully updated")).to_be_visible(timeout=120_000)


def test_a_session_lasts_until_it_is_signed_out_or_the_password_changes(wayhouse, page, tmp_path):
    command = ["ui", "--host", "localhost", "--port", free_port()]
    with running_ui(wayhouse, tmp_path, command=command) as ui:
        ui.sign_in(page)
        assert is_signed_in(page, ui)
        copied = page.context.cookies()
        page.mouse.click(1560, 24)  # the avatar, which has no label
        page.get_by_text("Sign out").click()
        page.wait_for_url("**/sign-in*")
        page.context.add_cookies(copied)
        assert not is_signed_in(page, ui)

        ui.sign_in(page)
        elsewhere, generated = MageApi(ui.url, ui.password), ui.password
        change_password(page, ui, "chosen in Mage")
        with pytest.raises(WayhouseError, match="Sign in first"):
            elsewhere.call("GET", "pipelines")
        file = tolls.write_delivery(tmp_path, passages=30)
        assert "30 loaded" in wayhouse.run("trigger", "tolls", file, "--no-build")

    with running_ui(wayhouse, tmp_path, command=command) as ui:
        assert ui.password == "the one that you set in Mage"
        assert is_signed_in(page, ui)
        MageApi(ui.url, "chosen in Mage")
        with pytest.raises(WayhouseError, match="invalid"):
            MageApi(ui.url, generated)

    wayhouse.values["MAGE_PASSWORD"] = "from the $ettings"
    with running_ui(wayhouse, tmp_path, command=command) as ui:
        assert not is_signed_in(page, ui)
        with pytest.raises(WayhouseError, match="invalid"):
            MageApi(ui.url, "chosen in Mage")
        ui.sign_in(page)
        assert is_signed_in(page, ui)
