"""Typing in the marks of an exam, or of anything else that has no notebook."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, render_template, request

from autograder.desk.question_view import Json
from autograder.desk.state import ask_once, desk, typed_number, uploads
from autograder.errors import CourseError

blueprint = Blueprint("typed_marks", __name__, url_prefix="/exams")

MENU = "Exams"


@blueprint.get("/")
def index() -> str:
    class_ = desk().class_
    entered, policy = class_.entered_marks(), class_.settings().term
    on_paper = {name: sum(points) for name, points in class_.question_points().items()}
    planned = dict.fromkeys([*policy.weights, *policy.resits.values(), *entered, *on_paper])
    names = [name for name in planned if name not in (*class_.homeworks(), "homework")]
    name = request.args.get("name", "").strip().casefold() or next(iter(names), "exam")
    marks = entered.get(name, {})
    assessments = class_.term().assessments if marks else []
    return render_template(
        "typed_marks.html",
        names=list(dict.fromkeys([*names, name])),
        name=name,
        marks=marks,
        points=max((mark.points for mark in marks.values()), default=on_paper.get(name)),
        is_complete=any(each.is_complete for each in assessments if each.name == name),
        roster=class_.roster(),
    )


@blueprint.post("/save")
def save() -> Json:
    """Only what was edited, so that two people can type in different rows at once."""
    class_, form, name = desk().class_, request.form, request.form["name"]
    if (points := typed_number("points")) is None:
        raise CourseError("Say what the marks are out of.")
    stored, scores = class_.entered_marks().get(name, {}), dict[str, float | None]()
    for student in form.getlist("student"):
        if (seen := form[f"seen-{student}"]) != form[f"mark-{student}"].strip():
            if seen != (f"{stored[student].score:g}" if student in stored else ""):
                raise CourseError(f"Somebody else has changed the mark of {student}: reload.")
            try:
                scores[student] = typed_number(f"mark-{student}")
            except CourseError as error:
                raise CourseError(f"{student}: {error}") from None
    kept = {s: mark.score for s, mark in stored.items() if mark.points != points}
    on_paper = sum(class_.question_points().get(name, ()))
    if on_paper and on_paper != points and not stored:
        ask_once(f"The papers are out of {on_paper:g}. Count the marks out of {points:g}?")
    if kept:
        ask_once(f"{len(kept)} marks were given out of other points. Count them out of {points:g}?")
    is_complete = "complete" in form
    complete = is_complete if is_complete != bool(form["was-complete"]) else None
    class_.enter_marks(name, {**kept, **scores}, points, complete=complete)
    return {"message": f"Saved {len(scores)} mark{'s' * (len(scores) != 1)}."}


@blueprint.post("/sheet")
def sheet() -> Json:
    with TemporaryDirectory() as scratch:
        if not (paths := uploads("sheet", Path(scratch))):
            raise CourseError("Choose the spreadsheet, saved as CSV.")
        form, points = request.form, typed_number("points")
        if stored := desk().class_.entered_marks().get(form["name"]):
            ask_once(f"{len(stored)} have a mark already. Replace those that are in the file?")
        try:
            scores = desk().class_.import_marks(
                form["name"], paths, column=form["column"].strip() or None, out_of=points
            )
        except CourseError as error:
            raise CourseError(str(error).replace(f"{scratch}/", "")) from None
    return {"message": f"{len(scores)} marks taken."}
