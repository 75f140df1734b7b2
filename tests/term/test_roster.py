import pytest

from autograder.api import open_class
from autograder.classroom.context import open_context
from autograder.classroom.folder import ClassFolder
from autograder.classroom.roster import Roster
from autograder.errors import CourseError
from autograder.gradebook.students import Person
from autograder.lms.systems import read_people
from regcourse.paths import COURSE
from tests.grading.classes import Notebook, hand_in
from tests.term import lms

CLEAN = 'id,name,email\n007,"Fämily, Given",a@example.edu\n010,Other Name,b@example.edu\n'
SEMICOLONS = CLEAN.replace(",", ";").replace("; G", ", G")


def roster_of(folder):
    return open_class(folder.root).roster()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("windows-1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\n{SEMICOLONS};;\n\n".encode(),
        f"Class list, spring\n\n{CLEAN}".replace(
            "id,name,email", "Student ID,NAME,E-mail"
        ).encode(),
        f"{CLEAN}Total,,\n".encode(),
        SEMICOLONS.replace(";", ", ").encode(),
        CLEAN.replace("007", '"=""007"""').replace("010", "'010").encode(),
    ],
)
def test_a_roster_as_spreadsheets_save_it(tmp_path, saved):
    (tmp_path / "list.csv").write_bytes(saved)
    assert read_people(tmp_path / "list.csv") == [
        Person("007", email="a@example.edu", full="Fämily, Given"),
        Person("010", email="b@example.edu", full="Other Name"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("007,Given Family", "no header row"),
        ("id,name\n", "no students"),
        ("id,name\na,One\nA,Two", "two different rows"),
        ("id,name\n,Given Family", "has no id"),
        ("id,name\n1,Family, Given", "more cells"),
        ('id,name\n1,"Given\n2,Other\n', "never closed"),
        ("id\n1.23457E+11", "rounded"),
        ("PK\x03\x04", "save the list as CSV"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, text, cause):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(CourseError, match=cause):
        read_people(tmp_path / "list.csv")


def test_init_and_a_later_update_keep_work_and_settings(tmp_path, regcourse):
    rows = [lms.CANVAS_HEADER, *lms.CANVAS_TOP, lms.canvas_row(1), lms.canvas_row(2)]
    rows.append(["Student, Test", "9", "", "f00d", "A"])
    root = tmp_path / "class"
    root.mkdir()
    roster = lms.write_csv(tmp_path / "canvas.csv", rows)
    assert "set book_url" in regcourse("init", root, "--roster", roster, "--homework", "hw1")
    folder = ClassFolder(root)
    assert roster_of(folder).enrolled == ["00001", "00002"]
    assert root.stat().st_mode & 0o077 == 0

    hand_in(folder, "00001", Notebook())
    lms.configure(folder, "")
    before = lms.contents(root)
    assert "already a class folder" in regcourse("init", root, status=1)
    assert lms.contents(root) == before

    lms.write_csv(roster, [lms.MOODLE_HEADER, lms.moodle_row(2), lms.moodle_row(3)])
    assert "00001 (Family1, Given)" in regcourse("init", root, "--roster", roster)
    assert roster_of(folder).enrolled == ["00002", "student003"]
    assert lms.contents(root) | {"gradebook.db": b""} == before | {"gradebook.db": b""}


def test_ids_are_safe_as_folder_names(folder, regcourse, tmp_path):
    rows = [["id", "name"], ["../../up", "<b>One"], ["2027/cs/*", "Two"], ["-rf", "Three"]]
    regcourse("roster", lms.write_csv(tmp_path / "list.csv", rows))
    assert roster_of(folder).enrolled == ["2027_cs", "rf", "up"]
    assert "0 of them new" in regcourse("roster", tmp_path / "list.csv")


def test_a_namesake_with_another_id_is_another_student(folder, regcourse, tmp_path):
    for number in ("001", "002"):
        regcourse("roster", lms.write_csv(tmp_path / "a.csv", [["id", "name"], [number, "A B"]]))
    assert list(roster_of(folder).people) == ["001", "002"]


def test_init_leaves_nothing_behind_when_it_refuses(tmp_path, regcourse):
    assert "course's source" in regcourse("init", COURSE / "a-class", status=1)
    assert not (COURSE / "a-class").exists()
    assert "no file" in regcourse("init", tmp_path / "a", "--roster", "absent.csv", status=1)
    assert "book_url" in regcourse("init", tmp_path / "a" / "b", "--book-url", "book", status=1)
    assert not list(tmp_path.iterdir())
    (tmp_path / "notes.txt").touch()
    assert "not an empty folder" in regcourse("init", tmp_path, status=1)


def test_a_name_in_a_download_does_not_replace_the_one_that_is_known(new_class):
    class_ = open_class(new_class().root)
    with open_context(class_.course, class_.folder) as context, context.gradebook.transaction():
        roster = Roster(context.gradebook)
        student = roster.id_for(Person("007", given="José", family="Müller"))
        roster.note_sender(student, Person(full="mullerjose", canvas="12"))
    stored = class_.roster().people[student]
    assert (stored.name, stored.canvas) == ("José Müller", "12")
