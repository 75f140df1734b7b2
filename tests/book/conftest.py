"""The built site, a server for it, and a browser.

Two variables shorten a run while writing. REGCOURSE_SITE names an `html` folder that is built
already. REGCOURSE_PAGES lists pages, as for `regcourse build --only`, to build and test alone.
"""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from regcourse.book.preview import build_preview, find_page
from regcourse.contents import contents
from regcourse.practice import feedback
from tests.practice.reader import DESK

FIXTURES = Path(__file__).parents[1] / "practice"
PREBUILT = os.environ.get("REGCOURSE_SITE")
SUBSET = os.environ.get("REGCOURSE_PAGES", "").split()
# In a source, or in a built page.
PRACTICE = r"-answer\}|(slider|drag)_figure\(|\{question-bank\}|practice/practice\.js"
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
FIREFOX = {"ui.prefersReducedMotion": 1}
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--js-flags=--liftoff-only",  # Python runs too briefly here to repay an optimising compiler
]


def pytest_generate_tests(metafunc):
    """A test runs for each `page_name`, or each `practice_page` that has exercises or sliders."""
    for argument, markup in [("page_name", ""), ("practice_page", PRACTICE)]:
        if argument in metafunc.fixturenames:
            listed = [page.path for page in contents().pages]
            pages = Path(PREBUILT).glob("chapters/*.html") if PREBUILT else listed
            pages = sorted(map(find_page, SUBSET) if SUBSET else pages)
            names = [page.stem for page in pages if re.search(markup, page.read_text())]
            metafunc.parametrize(argument, names)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The `html` folder, built once however many pytest-xdist workers ask for it."""
    if PREBUILT:
        return Path(PREBUILT).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    out, faults = shared / "course", shared / "course-faults.txt"
    with (shared / "course.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not faults.exists():
            only = ["--only", *SUBSET] if SUBSET else []
            command = [sys.executable, "-m", "regcourse", "build", "--out", out, *only]
            build = subprocess.run(command, capture_output=True, text=True)
            faults.write_text(f"The build failed:\n{build.stderr}" if build.returncode else "")
    if faults.read_text():
        pytest.fail(faults.read_text(), pytrace=False)
    return out / "html"


@pytest.fixture(scope="session")
def whole_site(site):
    if not (site / "homework").exists():
        pytest.skip("this test needs the whole book, and the site is a preview")
    return site


class Network:
    """Faults that the server puts on files whose address holds given words, for any browser."""

    def __init__(self):
        self.faults = {}

    def hold(self, words):
        """Keep the answer back until the event that is returned is set."""
        self.faults[words] = threading.Event()
        return self.faults[words]

    def replace(self, words, status, body=b""):
        self.faults[words] = (status, body)

    def mend(self):
        faults, self.faults = self.faults, {}
        for fault in faults.values():
            if isinstance(fault, threading.Event):
                fault.set()


NETWORK = Network()


@pytest.fixture
def network():
    yield NETWORK
    NETWORK.mend()


class QuietHandler(SimpleHTTPRequestHandler):
    def do_GET(self):
        fault = next((each for words, each in NETWORK.faults.items() if words in self.path), None)
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(fault[1])
            return
        if fault:
            fault.wait()
        super().do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """`serve(folder)` gives the address of a folder on loopback, under a sub-path."""
    root = tmp_path_factory.mktemp("served")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def address(folder):
        link = root / f"book-{len(list(root.iterdir()))}"
        link.symlink_to(folder)
        return f"http://127.0.0.1:{server.server_port}/{link.name}/"

    yield address
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def site_url(site, serve):
    """The site's address, ending in a slash."""
    return serve(site)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    """Where the browser saves files. Firefox sends no event for one that a page has made."""
    return tmp_path_factory.mktemp("downloads")


# Not for the whole session: Playwright keeps an event loop running, which other tests trip over.
@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)]
)
def browser(request, downloads):
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"browser tests need {request.param} on the PATH")
    where = {"executable_path": program, "downloads_path": downloads}
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(**where, args=QUIET_CHROMIUM)
        else:  # this channel drives a stock Firefox, over WebDriver BiDi
            yield playwright.firefox.launch(
                channel="moz-firefox", **where, firefox_user_prefs=FIREFOX
            )


@pytest.fixture
def chromium_only():
    """For a test of what Playwright cannot emulate in a stock Firefox: see tests/conftest.py."""


@pytest.fixture
def page(browser):
    """A fresh desktop-sized tab, with nothing stored."""
    # Without smooth scrolling, no click has to wait for the page to settle.
    with browser.new_context(viewport=DESK, reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def sampler(tmp_path_factory):
    """A small site with every kind of exercise and figure, and the page of progress."""
    out = tmp_path_factory.mktemp("practice")
    progress = out / "progress.md"
    progress.write_text("# Progress\n\n```{practice-contents}\n```\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(feedback, "EXERCISES", FIXTURES / "exercises")
        assert build_preview([FIXTURES / "sampler.md", progress], out) == []
    return out / "html"


@pytest.fixture(scope="session")
def address(sampler, serve):
    return f"{serve(sampler)}chapters/sampler.html"


@pytest.fixture
def opened(page, address):
    page.goto(address)
    return page
