"""An exam's files: the papers in one folder, the keys in another, and the marks sheet."""

import re
from collections.abc import Mapping
from pathlib import Path

from autograder.classroom.roster import Roster
from autograder.files import write_if_changed
from autograder.lms.sheets import own_csv
from regcourse.exams.key import key_booklet
from regcourse.exams.pages import Booklet, as_pdf
from regcourse.exams.paper import formula_pages, paper_booklet
from regcourse.exams.record import Paper, Record


def file_name(record: Record, paper: Paper) -> str:
    whose = paper.student or ("spare" if record.request.by_name else "version")
    return f"{paper.number:03}-" + re.sub(r"[^\w.@-]", "_", whose) + ".pdf"


def name_on(paper: Paper, roster: Roster) -> str:
    person = roster.people.get(paper.student)
    return " ".join(person.name.split()) if person else ""


def write_pdfs(folder: Path, record: Record, pile: list[Paper], roster: Roster) -> int:
    """Those of `pile` also go into one file. Gives the pages in a paper."""
    formulas = formula_pages(record)
    papers, keys = dict[int, Booklet](), dict[int, Booklet]()
    for paper in record.papers:
        name = name_on(paper, roster)
        papers[paper.number] = paper_booklet(record, paper, name, formulas)
        keys[paper.number] = key_booklet(record, paper, name)

    def write(kind: str, prefix: str, booklets: Mapping[int, Booklet]) -> None:
        files = {prefix + file_name(record, paper): [paper] for paper in record.papers}
        for file, held in (files | {f"all-{kind}.pdf": pile}).items():
            content = [booklets[paper.number] for paper in held]
            title = f"{record.name}: {Path(file).stem}"
            write_if_changed(folder / kind / file, as_pdf(content, title, record.page_size))

    write("papers", "", papers)
    write("keys", "key-", keys)
    return len(papers[1].pages) + len(formulas)


def write_answers(folder: Path, record: Record, roster: Roster) -> None:
    """A row for each paper, for a marker who takes one question through the whole pile."""
    titles = [f"Answer {at} ({each.name})" for at, each in enumerate(record.questions, 1)]
    rows: list[list[object]] = [["Paper", "id", "name", *titles]]
    for paper in record.papers:
        answers = (float(f"{variant.answer:.6g}") for variant in paper.variants)
        rows.append([paper.number, paper.student, name_on(paper, roster), *answers])
    write_if_changed(folder / "keys" / "answers.csv", own_csv(rows))
