"""Doing exercises and moving figures in a browser, as a reader would."""

from playwright.sync_api import expect

DESK, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 740}
PATIENCE = 60_000  # milliseconds, for Python to start on a busy machine
SUMMED = "def rmse(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b)) ** 0.5"
RIGHT = "from regmetrics import mse\ndef rmse(a, b):\n    return mse(a, b) ** 0.5"


class Exercise:
    def __init__(self, page, label):
        self.label = label
        self.box = page.locator(f"[id='{label}']")
        self.status = self.box.get_by_role("status")
        self.output = self.box.get_by_label("Output")
        self.editor = self.box.locator(".cm-content")
        self.kind = self.box.locator("form").get_attribute("data-kind")
        expect(self.button("Check")).to_be_enabled()

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def write(self, text):
        self.box.scroll_into_view_if_needed()
        if self.kind == "code":
            self.editor.press("Control+a")
            self.box.page.keyboard.insert_text(text)
        else:
            self.box.get_by_role("textbox").fill(text)

    def press(self, name):
        """Click a button, and return the verdict once there is one."""
        self.button(name).click()
        expect(self.status).not_to_have_attribute("data-verdict", "busy", timeout=PATIENCE)
        return self.status.get_attribute("data-verdict")

    def submit(self, text, button="Check"):
        self.write(text)
        return self.press(button)

    def choose(self, *positions):
        self.press("Reset")
        for position in positions:
            self.box.locator("input").nth(position).check()
        return self.press("Check")


def live(figure):
    """Scroll to a figure, and return its drawing."""
    figure.scroll_into_view_if_needed()
    figure.page.wait_for_function(
        "figure => figure.matches('.slider-live')", arg=figure.element_handle()
    )
    return figure.locator(".slider-chart svg")


def is_half_read(error):
    """Firefox sometimes lays out a formula before all of it has arrived, and complains.

    test_site_files.py checks that no built formula really has this fault.
    """
    return "Incorrect number of children for <m" in str(error)
