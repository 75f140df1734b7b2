"""How exercises and figures behave, on a page made for the purpose."""

from playwright.sync_api import expect

from regcourse.book.npm import node_modules
from tests.practice.reader import PATIENCE, RIGHT, SUMMED, Exercise, live

MISTAKE = "A total, not an average. The terms were added up but never divided"


def test_only_the_public_words_of_a_mistake_are_published(sampler):
    pages = [path for path in sampler.rglob("*") if path.suffix in (".html", ".ipynb", ".js")]
    assert not [path for path in pages if "never to be published" in path.read_text()]


def test_the_notebook_has_the_still_forms(sampler):
    notebook = (sampler / "chapters" / "sampler.ipynb").read_text()
    assert "(b) RMSE" in notebook and "Answer: (b)." in notebook
    assert "def rmse" in notebook and "never divided" not in notebook


def test_numbers_and_choices_need_nothing_heavy(page, address):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(address)
    number = Exercise(page, "ex-number")
    for typed, verdict, words in [
        ("1,79 min", "right", "1 of 5 solved"),
        ("1,789", "notice", "could mean 1.789 or 1789"),
        ("1.8", "wrong", "more digits"),
        ("−1.79", "wrong", "sign"),
        ("8/5", "wrong", "That is the MAE"),
        ("<img src=x>", "notice", "Type one number"),
        ("1.79 mins", "right", "Correct"),
        ("1.79 hours", "notice", "The unit is the trouble"),
        ("77", "wrong", "There is a hint below.See Averages."),
        ("4", "wrong", MISTAKE),
    ]:
        assert number.submit(typed) == verdict
        expect(number.status).to_contain_text(words)
    expect(number.status.get_by_role("link")).to_have_attribute("href", "#sec-sampler-averages")
    assert not [url for url in fetched if "editor-" in url or "chart-" in url]
    assert Exercise(page, "ex-choice").choose(1) == "right"
    assert not [url for url in fetched if "worker" in url]


def test_every_right_box_must_be_ticked(opened):
    several = Exercise(opened, "ex-several")
    ticks = [(), (0,), (0, 1, 2), (0, 2)]
    assert [several.choose(*each) for each in ticks] == ["notice", "wrong", "wrong", "right"]


def test_hints_and_solutions_unfold_on_request(opened):
    for summary, words in [("Hint 2", "divides for you"), ("Solution", "np.mean(errors**2)")]:
        fold = opened.locator("details", has_text=words)
        assert words not in fold.inner_text()
        fold.get_by_text(summary, exact=True).click()
        assert words in fold.inner_text()


def test_code_is_run_checked_and_kept(opened):
    code = Exercise(opened, "ex-code")
    assert code.submit(SUMMED) == "wrong"
    expect(code.status).to_contain_text(MISTAKE)
    for program, verdict, words in [
        ("print('<b>x</b>')", "ran", "<b>x</b>"),
        ("raise ValueError('<b>x</b>')", "error", "ValueError: <b>x</b>"),
        ("print('long ' * 10**6)", "ran", "output was cut"),
        ("import colorsys\ncolorsys.rgb_to_hsv(0, 0, 0)[0] == 0", "ran", "True"),
        ("import numpy as np\nnp.random.default_rng(0).normal().__round__(3)", "ran", "0.126"),
        ("import regmetrics as m\nm.fit_huber([1, 2, 3], [3, 5, 7]).round()", "ran", "[1., 2.]"),
        ("import pandas", "error", "This page has numpy"),
        ("def f(): f()\nf()", "error", "RecursionError"),
    ]:
        assert code.submit(program, "Run") == verdict, code.box.inner_text()
        assert words in code.status.text_content() + code.output.text_content()
        assert code.box.locator("form b").count() == 0
    assert code.submit(RIGHT) == "right"
    Exercise(opened, "ex-number").submit("4")
    Exercise(opened, "ex-several").choose(0, 2)

    opened.reload()
    expect(Exercise(opened, "ex-number").status).to_contain_text(MISTAKE)
    expect(Exercise(opened, "ex-several").status).to_contain_text("2 of 5 solved")
    code.box.scroll_into_view_if_needed()
    expect(code.editor).to_contain_text("from regmetrics import mse")
    expect(code.box.get_by_text("✓ Solved")).to_be_visible()
    code.press("Reset")
    expect(code.editor).to_contain_text("...")
    code.editor.press("Control+z")
    expect(code.editor).to_contain_text("from regmetrics import mse")


def test_work_saved_in_format_1_opens(opened):
    saved = '{"work": "1.79", "checked": true, "solved": true}'
    opened.evaluate("saved => localStorage['regcourse:practice:1:ex-number'] = saved", saved)
    opened.evaluate("localStorage['regcourse:practice:1:ex-choice'] = '{broken'")
    opened.reload()
    expect(Exercise(opened, "ex-number").status).to_contain_text("Correct")
    assert Exercise(opened, "ex-choice").choose(1) == "right"


def test_a_browser_that_will_not_save_says_so(opened):
    opened.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    number = Exercise(opened, "ex-number")
    assert number.submit("1.79") == "right"
    expect(number.box.get_by_text("not saving your work")).to_be_visible()


def test_an_endless_loop_is_stopped(opened):
    opened.clock.install()
    code = Exercise(opened, "ex-code")
    code.write("while True: print('again')")
    for stop, words in [
        (lambda: opened.clock.fast_forward(10_000), "loop that never ends"),
        (code.button("Stop").click, "Stopped."),
    ]:
        code.button("Run").click()
        expect(code.status).to_have_text("Running…", timeout=PATIENCE)
        assert Exercise(opened, "ex-number").submit("1.79") == "right"
        stop()
        expect(code.status).to_contain_text(words)
        expect(code.output).to_contain_text("again")
    assert code.submit(RIGHT) == "right"


def test_a_failed_load_says_so_and_can_be_retried(opened, network):
    code = Exercise(opened, "ex-code")
    code.write(RIGHT)
    faults = [("/worker-", 503), (".wasm.bin", 404), ("numpy.zip", 200, b"Sign in first")]
    for mended in range(len(faults)):
        for fault in faults[mended:]:  # or a later file could reach the browser's cache whole
            network.replace(*fault)
        assert code.press("Check") == "error"
        expect(code.status).to_contain_text("could not be loaded")
        network.mend()
    code.button("Check").click()
    expect(code.box.get_by_role("progressbar")).to_be_visible()
    expect(code.status).to_contain_text("Correct", timeout=PATIENCE)


def test_tab_indents_only_while_editing(opened):
    code = Exercise(opened, "ex-code")
    code.box.scroll_into_view_if_needed()
    code.editor.press("Tab")
    expect(code.button("Run")).to_be_focused()
    code.editor.press("Control+a")
    opened.keyboard.type("x")
    opened.keyboard.press("Tab")
    assert code.editor.text_content() == "    x"
    opened.keyboard.press("Escape")
    opened.keyboard.press("Tab")
    expect(code.button("Run")).to_be_focused()


def test_a_figure_follows_a_finger(browser, address, chromium_only):
    with browser.new_context(viewport={"width": 375, "height": 700}, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(address)
        figure = page.locator("#fig-moving-outlier .slider-figure")
        before = live(figure).inner_html()
        figure.get_by_role("slider").tap(position={"x": 3, "y": 20})
        expect(figure).to_contain_text("Mean 21.2, Median 21.0")
        assert live(figure).inner_html() != before


def test_a_figure_that_fails_to_load_stays_still_and_can_be_retried(opened, network):
    network.replace("/chart-", 503)
    figure = opened.locator("#fig-leverage .slider-figure")
    figure.scroll_into_view_if_needed()
    expect(figure).to_contain_text("could not be loaded")
    expect(figure.locator("img")).to_be_visible()
    network.mend()
    figure.get_by_role("slider").press("End")
    expect(live(figure)).to_be_visible()


def test_print_and_no_javascript_get_the_still_forms(browser, opened, address, chromium_only):
    live(opened.locator("#fig-leverage .slider-figure"))
    opened.emulate_media(media="print")
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(address)
        for page in (opened, plain):
            page.locator("#fig-leverage").scroll_into_view_if_needed()
            expect(page.locator("#fig-leverage img")).to_be_visible()
            expect(page.locator("#ex-code .practice-still")).to_be_visible()
            assert page.locator("form.practice:visible, input[type=range]:visible").count() == 0


def test_verdicts_editor_and_charts_are_accessible(page, address):
    page.goto(address)
    Exercise(page, "ex-number").submit("4")
    Exercise(page, "ex-choice").choose(1)
    Exercise(page, "ex-code").submit("for i in range(99): print(i, 'a')  # long\n1 / 0", "Run")
    live(page.locator("#fig-leverage .slider-figure"))
    page.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        violations = page.evaluate("axe.run('.exercise, .slider-figure')")["violations"]
        assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []
