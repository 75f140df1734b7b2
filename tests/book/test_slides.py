"""The course's own lectures: their parts, and how they look and behave when opened as files."""

import re
import shutil

import pypdfium2
import pytest

from regcourse.contents import contents
from regcourse.paths import LECTURES
from regcourse.slides.build import decks
from regcourse.slides.checks import shortfalls
from tests.book.slide_layout import layout_faults, open_lecture

PAGES = [page for page in contents().chapters if (LECTURES / page.path.name).exists()]
each_lecture = pytest.mark.parametrize("chapter", PAGES, ids=lambda page: page.name)
MODEL = "02-optimal-constants.html"


@pytest.fixture(scope="module")
def stick(whole_site, tmp_path_factory):
    return shutil.copytree(whole_site.parent / "slides", tmp_path_factory.mktemp("my stick") / "é")


def go_to(page, selector):
    page.evaluate(
        "(x) => Reveal.slide(Reveal.getSlides().findIndex((slide) => slide.querySelector(x)))",
        selector,
    )
    return page.locator("section.present")


def drag(page, element, up, right=0):
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y - up, steps=3)
    page.mouse.up()
    return y - up


@each_lecture
def test_a_lecture_has_all_its_parts(chapter, whole_site):
    (deck,) = decks(contents(), [chapter], whole_site.parent)
    assert shortfalls(deck) == []


@each_lecture
def test_each_slide_fits_and_is_legible_with_nothing_but_its_folder(chapter, stick, page):
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda r: r.url.startswith((stick.as_uri(), "data:")) or problems.append(r))
    open_lecture(page, stick / f"{chapter.name}.html")
    assert layout_faults(page, stick / f"{chapter.name}.html") == problems == []


def test_the_layout_check_sees_overflow_and_small_type(stick, page):
    open_lecture(page, stick / MODEL)
    page.add_style_tag(
        content=".slide td { padding: 90px } .slide .figure { width: 800px } .movable { --scale: 1 }"
    )
    faults = "\n".join(layout_faults(page, stick / MODEL))
    assert "over the edge" in faults and "figure has type only" in faults and "only 13" in faults


def test_the_index_lists_each_lecture_and_the_site_holds_none(stick, whole_site):
    links = re.findall(r'href="([\w-]+)\.html"', (stick / "index.html").read_text())
    assert links == [page.name for page in PAGES]
    assert not [page for page in whole_site.rglob("*.html") if 'class="notes"' in page.read_text()]


def test_a_key_press_shows_the_answer(stick, page):
    open_lecture(page, stick / MODEL)
    options = go_to(page, ".choices").locator(".choices li")
    colours = "(all) => new Set(all.map((x) => getComputedStyle(x).borderColor)).size"
    assert options.first.is_visible() and options.evaluate_all(colours) == 1
    page.keyboard.press("Space")
    assert options.evaluate_all(colours) == 2


@pytest.mark.parametrize(("query", "looks"), [("", 2), ("?no-answers", 1)])
def test_a_handout_can_leave_the_answers_unmarked(query, looks, stick, page, chromium_only):
    open_lecture(page, stick / MODEL, query)
    go_to(page, ".figure-handle")  # so that some questions have been passed, and some not
    page.emulate_media(media="print")
    count = """(lists) => lists.map((list) => new Set([...list.children].map((x) => {
      const { color, borderColor, background } = getComputedStyle(x);
      return color + borderColor + background + getComputedStyle(x, "::after").visibility;
    })).size)"""
    assert page.locator(".choices").evaluate_all(count) == [looks] * 3


def test_figures_move_on_a_4_to_3_screen_and_hand_the_keys_back(stick, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    open_lecture(page, stick / MODEL)
    slide = go_to(page, "input")
    assert slide.locator(".slide").bounding_box()["width"] == pytest.approx(1024, abs=1)
    before = slide.locator(".slider-chart").inner_html()
    drag(page, slide.locator("input"), 0, right=-60)
    page.wait_for_function("document.activeElement === document.body")
    assert slide.locator(".slider-chart").inner_html() != before
    page.keyboard.press("PageDown")
    assert slide.locator("input").count() == 0

    handle = go_to(page, ".figure-handle").locator(".figure-handle").first
    before = slide.locator("output").inner_text()
    pointer = drag(page, handle, 80)
    box = handle.bounding_box()
    assert box["y"] + box["height"] / 2 == pytest.approx(pointer, abs=5)
    assert slide.locator("output").inner_text() != before


def test_the_speaker_sees_the_notes_and_can_move_the_rooms_figure(stick, page, chromium_only):
    open_lecture(page, stick / MODEL)
    readout = go_to(page, ".figure-handle").locator("output")
    before = readout.inner_text()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.locator(".speaker-controls-notes", has_text="ending at minute").wait_for()
    current = speaker.frame_locator("#current-slide iframe")
    current.locator("section.present .figure-handle").first.press("End")
    page.wait_for_function(
        "(old) => document.querySelector('section.present output').innerText !== old", arg=before
    )


@pytest.mark.parametrize(("query", "each"), [("", 1), ("?print-pdf&showNotes=separate-page", 2)])
def test_printing_gives_a_page_for_each_slide(query, each, stick, page, chromium_only):
    open_lecture(page, stick / MODEL, query)
    if query:
        page.wait_for_selector(".pdf-page")
    titles = page.locator(".slide h2").all_text_contents()
    pdf = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    texts = [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in pdf]
    assert len(texts) == each * (len(titles) + 1)
    assert all(title[:12] in text for title, text in zip(titles, texts[each::each], strict=True))
    assert any("ending at minute" in text for text in texts) == bool(query)
