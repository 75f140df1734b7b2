"""The desk's pages without a browser: who gets in, what they show, and what they refuse."""

import html
import json
import sys

import pytest
from bs4 import BeautifulSoup
from werkzeug.test import Client

from autograder.api import adopt_class, open_class
from autograder.desk.app import create_app
from autograder.desk.guard import Guard
from autograder.desk.jobs import Jobs
from autograder.desk.state import Desk
from autograder.desk.work_view import HIDDEN, names_of
from autograder.gradebook.students import Person
from autograder.sandbox.policy import Confine
from tests.adopted.conftest import NAME, course, taught  # noqa: F401
from tests.course.small import SMALL
from tests.grading.classes import hand_in
from tests.marking.conftest import advice, grade
from tests.stored.test_upgrades import unpacked


class Visitor:
    def __init__(self, class_):
        self.guard = Guard(create_app(Desk(class_, "First", Jobs([sys.executable]))))
        self.client = Client(self.guard)

    def page(self, path):
        reply = self.client.get(f"/{self.guard.secret}{path}")
        assert reply.status_code == 200, reply.text
        return BeautifulSoup(reply.json["html"] if reply.is_json else reply.text, "html.parser")

    def change(self, student, cell, seen=None, sure=False, **typed):
        seen = seen or self.seen(student, cell)
        form = dict.fromkeys(("score", "reason", "extra_credit", "extra_reason"), "")
        path = f"/{self.guard.secret}/students/hw1/{student}/{cell}"
        headers = {"X-Marker": "Zo%C3%AB"} | ({"X-Sure": "yes"} if sure else {})
        return self.client.post(path, data=form | typed | {"seen": seen}, headers=headers).json

    def seen(self, student, cell):
        page = self.page(f"/students/hw1/{student}/")
        return page.select_one(f'form[aria-label="{cell}"] [name=seen]')["value"]


@pytest.fixture
def visitor(class_):
    return Visitor(class_)


def words(page):
    return " ".join(page.get_text(" ").split())


def test_only_the_desks_own_pages_with_the_secret_get_in(visitor):
    def status(path, **headers):
        return visitor.client.get(path, headers=headers).status_code

    home, ticket = f"/{visitor.guard.secret}/", visitor.guard.ticket("/")
    assert [status(home), status(home, Origin="http://localhost")] == [200, 200]
    assert {status(path) for path in ("/", "/static/desk.css", "/é/", home[:-2] + "/")} == {403}
    assert status(home, Host="class.example") == 403
    assert {status(home, Origin=other) for other in ("http://localhost:1", "null")} == {403}
    assert [status(ticket), status(ticket)] == [302, 403]
    assert status(f"{home}commands/files/exports/..%2Fgradebook.db") == 404


def test_an_answer_comes_with_its_pictures_and_without_its_name(visitor, answers):
    def shown(student, query=""):
        return visitor.page(f"/mark/hw1/advice/answers/{answers.of(student).id}{query}")

    assert len(shown("maths").select("math")) == 2
    assert "Zoë" not in str(shown("maths")) and "Zoë" in str(shown("maths", "?names"))
    assert len(shown("pdf").select("img[src^='data:image/jpeg']")) == 2
    assert "pdf-proof" not in str(shown("pdf"))
    assert [len(shown("photo").select(each)) for each in ("p > img", ".plots img")] == [1, 1]
    assert not shown("attack").select("script, img, a[href^=java]")


def test_a_changed_copy_of_the_question_shows_only_what_was_added(visitor, class_):
    notebook = advice("Shift Q.")
    question = notebook["cells"][notebook.index("advice") - 1]
    question["source"] += (
        "\n\n*Read first: Bias.* <!-- read: sec-bias -->\n\nI assume squared cost."
    )
    hand_in(class_.folder, "twin-a", notebook)
    grade(class_)
    answer = class_.answers("hw1", "advice").of("twin-a")
    shown = words(visitor.page(f"/mark/hw1/advice/answers/{answer.id}"))
    assert "I assume squared cost. Shift Q." in shown
    assert "Which would you mend" not in shown and "Read first" not in shown


def test_a_name_is_hidden_but_not_a_word_or_number_like_it():
    pattern = names_of("12", Person(given="Will", family="Mean", login="wm123"))
    text = "The mean will be 12 (wm123).\nWill Mean\n- Will"
    assert pattern.sub(HIDDEN, text) == f"The mean will be 12 ({HIDDEN}).\n{HIDDEN}\n- {HIDDEN}"


def test_an_override_and_extra_credit_need_reasons_and_read_plainly(visitor, class_):
    before = visitor.seen("attack", "mae-values")
    entry = {"score": "2,5", "reason": "Right *idea*"}
    extra = entry | {"extra_credit": "500", "extra_reason": "Found a typo"}
    assert "reason" in visitor.change("attack", "mae-values", score="2")["error"]
    assert "not a number" in visitor.change("attack", "mae-values", score="1,000")["error"]
    assert "from 0 to" in visitor.change("attack", "mae-values", score="50", reason="r")["error"]
    assert "500 extra" in visitor.change("attack", "mae-values", **extra)["question"]
    assert class_.history("hw1", "attack") == []

    visitor.change("attack", "mae-values", **extra | {"extra_credit": "2"})
    assert "has changed" in visitor.change("attack", "mae-values", before, **entry)["error"]
    history = words(visitor.page("/students/hw1/attack/").select("section")[-1])
    assert "Zoë mae-values Score: none → 2.5" in history
    feedback = words(visitor.page("/students/hw1/attack/feedback"))
    assert "set this score, in place of the 0 that the automatic tests gave. Right idea" in feedback
    assert "Extra credit. Found a typo + 2" in feedback and "+ 2 extra" in feedback


def test_feedback_shows_the_rubric_and_the_comment_but_not_the_flag(class_, answers):
    uneven, shift = (item.id for item in answers.rubric().items)
    assert "heavy-tailed" not in class_.feedback("hw1", "maths")
    answers.mark("maths", ticks=[f"{shift}-1"], adjustment=-1, reason="Too long")
    answers.mark("maths", comment="**Say** $e_i$ <script>x</script>")
    page = BeautifulSoup(class_.feedback("hw1", "maths"), "html.parser")
    assert "Not met: P's misses are uneven or heavy-tailed 0 / 4" in words(page)
    assert "Partly met: Q can be mended by a shift 3 / 6" in words(page)
    assert "took off points: Too long −1" in words(page)
    assert page.select(".panel strong") and page.select(".panel math") and not page.select("script")
    answers.mark("maths", ticks=[uneven], flag="Copied?")
    assert not any(
        w in html.unescape(class_.feedback("hw1", "maths")) for w in ("Copied", "heavy-")
    )


def test_a_students_page_has_their_earlier_attempts(visitor, class_, tmp_path):
    (tmp_path / "maths.ipynb").write_text(json.dumps(advice("On second thoughts, P.")))
    class_.collect("hw1", tmp_path / "maths.ipynb")
    assert "1 waiting" in words(visitor.page("/status/hw1"))
    hand_in(class_.folder, "damaged", {"hw1.ipynb": b"{"})
    assert "No work of this student's has been" in words(visitor.page("/students/hw1/damaged/"))
    grade(class_)
    page = visitor.page("/students/hw1/maths/")
    assert "On second thoughts" in words(page.select(".question")[-1])
    assert "Regards, Zoë" in words(page.select_one("section details details[open]"))
    assert "1 could not be graded" in words(visitor.page("/status/hw1"))
    assert "Not graded" in words(visitor.page("/students/hw1/damaged/"))


def test_every_page_opens_on_a_class_of_the_first_release(tmp_path):
    class_ = unpacked("format-1.zip", tmp_path)
    visitor, answer = Visitor(class_), class_.answers("hw1", "advice").of("001")
    for path in ("/", "/status/hw1", "/students/hw1/", "/team/hw1/advice/", "/mark/hw1/advice/"):
        assert words(visitor.page(path))
    assert words(visitor.page(f"/mark/hw1/advice/answers/{answer.id}"))
    assert "Entered in another tool Score: none → 7.5" in words(visitor.page("/students/hw1/001/"))
    assert "Your marker set this score" in words(visitor.page("/students/hw1/004/feedback"))


@pytest.mark.slow
@pytest.mark.parametrize("regraded", [False, True])
def test_an_adopted_courses_answers_and_tasks_can_be_marked(course, regraded):  # noqa: F811
    adopt_class(course.root, course=SMALL)
    class_ = open_class(course.root, course=SMALL)
    if regraded:
        class_.grade(NAME, confine=Confine.IF_POSSIBLE, jobs=1)
    visitor, shown = Visitor(class_), {}
    for cell in ("basics.why", "basics.style", "data work.plot"):
        answers, path = class_.answers(NAME, cell), f"/mark/{NAME}/{cell}/"
        shown[cell] = words(visitor.page(path).select_one(".reference"))
        shown[cell] += words(visitor.page(f"{path}answers/{answers.of('ada').id}"))
        answers.mark("ada", score=1, comment="Seen")
    assert "It grows." in shown["basics.why"] and "square grows faster" in shown["basics.why"]
    assert "Write clearly" in shown["basics.style"] and "def total" in shown["basics.style"]
    assert shown["data work.plot"].count("means.plot.bar()") == 2
    assert class_.marks(NAME, "ada").cells["basics.style"].score == 1
    assert "It grows." in words(visitor.page(f"/students/{NAME}/ada/"))
    assert "Mark" in words(visitor.page(f"/status/{NAME}"))
