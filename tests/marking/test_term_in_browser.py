"""The desk's pages for times, exams and the term, in Chromium."""

from playwright.sync_api import expect

from autograder.classroom.paper_exams import write_question_points
from tests.book.conftest import browser, downloads  # noqa: F401
from tests.marking.test_desk_in_browser import new_page, press, start  # noqa: F401
from tests.term import lms

SETTINGS = """[due]
hw1 = 2026-02-06
[late]
percent_per_day = 10
[term]
missing = "zero"
weights = { homework = 40, exam = 60 }
"""


def test_from_times_and_exam_marks_to_the_terms_export(class_, start, new_page, tmp_path):  # noqa: F811
    lms.configure(class_.folder, SETTINGS)
    page = new_page()
    page.goto(start().url)
    page.get_by_role("link", name="Enter the hand-in times of 7").click()
    page.get_by_label("Time of blank").fill("03/02/2026")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("blank: “03/02/2026” could be day first")
    page.get_by_label("Time of blank").fill("7 Feb 2026 9:15")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved 1")
    expect(page.get_by_label("Time of blank")).to_have_value("2026-02-07 09:15")
    assert class_.marks("hw1", "blank").late_penalty == 10

    write_question_points(class_.folder, "exam", [20, 40])
    page.get_by_role("link", name="Exams").click()
    expect(page.get_by_label("Out of")).to_have_value("60")
    page.get_by_label("Mark of blank").focus()
    press(page, "3", "0", "Enter", "7", ",", "5")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved 2 marks")
    assert sorted(mark.score for mark in class_.entered_marks()["exam"].values()) == [7.5, 30]
    assert class_.term().students["twin-b"].entries["exam"].share is None
    page.get_by_text("Take them from a spreadsheet").click()
    sheet = lms.write_csv(tmp_path / "exam.csv", [["id", "Q1", "Q2"], ["twin-a", "15", "30"]])
    page.locator("[name=sheet]").set_input_files(sheet)
    page.get_by_role("button", name="Take the marks").click()
    page.get_by_role("button", name="OK").click()
    expect(page.get_by_label("Mark of twin-a")).to_have_value("45")
    page.get_by_label("All marks are in").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved 0 marks")
    page.get_by_label("Another assessment").fill("Quiz")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("Marks of quiz")

    page.get_by_role("link", name="Term", exact=True).click()
    expect(page.locator("#marks-twin-b")).to_contain_text("none: 0")
    expect(page.locator("#attention")).to_contain_text("missed exam")
    expect(page.locator("#mastery")).to_contain_text("Chapter 1")
    page.get_by_role("button", name="Export…").click()
    assert page.locator("[name=to] option").count() == 5
    rows = [["Username", "Term mark Points Grade", "End-of-Line Indicator"], ["#blank", "", "#"]]
    page.locator("[name=to]").select_option("brightspace")
    page.locator("[name=into]").set_input_files(lms.write_csv(tmp_path / "grades.csv", rows))
    page.locator("[name=out-of]").fill("200")
    page.get_by_role("button", name="Export", exact=True).click()
    expect(page.get_by_role("link", name="term-brightspace.csv")).to_be_visible()
    exported = lms.read_csv(class_.folder.root / "exports" / "term-brightspace.csv")
    assert float(exported[1][1]) == 2 * class_.term().students["blank"].percent
