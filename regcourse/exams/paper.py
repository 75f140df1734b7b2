"""What a student is handed: the questions with room to write, and the formula sheet."""

from itertools import groupby

from reportlab.lib.units import mm

from regcourse.exams.maths import typeset
from regcourse.exams.pages import HEIGHT, WIDTH, Block, Booklet, Page, can_print, paginated
from regcourse.exams.record import Paper, Record
from regcourse.practice.bank import Variant

INDENT = 9 * mm


def paper_title(record: Record, paper: Paper) -> str:
    return f"{'Paper' if record.request.by_name else 'Version'} {paper.number}"


def header(record: Record, paper: Paper, name: str) -> str:
    words = (record.name, paper_title(record, paper), paper.student, name)
    return "  ·  ".join(word for word in words if word and can_print(word))


def paper_booklet(record: Record, paper: Paper, name: str, formulas: list[Page]) -> Booklet:
    """A question's place depends on its points alone, so it is on the same page of every paper."""
    slots = [Block((34 + 6 * question.points) * mm) for question in record.questions]
    front = _front(record, paper, name)
    pages = paginated([front, *slots])
    for page in pages:
        own = [block for block in page if block is not front]
        spare = HEIGHT - sum(block.height for block in page)
        for block in own:
            block.height += min(spare / len(own), 25 * mm)
    for at, (slot, variant) in enumerate(zip(slots, paper.variants, strict=True)):
        _ask(slot, at + 1, record.questions[at].points, variant)
    if len(pages + formulas) % 2:  # so that the next paper starts on a new sheet
        pages.append([_heading("More room to work. Say which question it is for.")])
    return Booklet(header(record, paper, name), pages, formulas)


def formula_pages(record: Record) -> list[Page]:
    notation = _heading("Formula sheet")
    notation.write_with_maths(record.notation, 9)
    blocks = [notation]
    for heading, group in groupby(record.formulas, lambda formula: formula.heading):
        for at, formula in enumerate(group):
            block = Block(2 * mm)
            if not at:
                block.height += 2 * mm
                block.write(heading, 10, bold=True)
            maths = typeset(formula.tex, 10)
            if formula.words.endswith((":", ",")) or len(formula.words) > 20:
                block.write_with_maths(formula.words, 9)
            else:
                block.label(formula.words, 0, block.height + maths.above, 9)
            block.maths(maths, 30 * mm, block.height + maths.above)
            block.height += maths.above + maths.below
            blocks.append(block)
    return paginated(blocks)


def _heading(text: str) -> Block:
    block = Block()
    block.write(text, 11, bold=True)
    return block


def _front(record: Record, paper: Paper, name: str) -> Block:
    block = Block()
    block.write(record.course, 10)
    block.label(record.name.capitalize(), 0, 32, 17, bold=True, within=WIDTH - 45 * mm)
    block.label(paper_title(record, paper), WIDTH, 32, 17, bold=True, right=True)
    for title, text, x, width in [("Name", name, 0, 88), ("Id", paper.student, 108, 52)]:
        block.label(title, (x + 12) * mm, 60, 10, right=True)
        block.label(text * can_print(text), (x + 15) * mm, 60, 12, bold=True, within=width * mm)
        block.rule(64, (x + 14) * mm, width * mm)
    block.height = 74
    count, minutes = len(record.questions), record.request.minutes
    size = f"{minutes} minutes, {count} question{'s' * (count > 1)}, {record.points} points."
    block.write(
        f"{size} {record.instructions} The formula sheet is at the back.", 9.5, width=148 * mm
    )
    _points_box(block, 78, record.points)
    block.height += 3 * mm
    return block


def _ask(slot: Block, number: int, points: int, variant: Variant) -> None:
    height, slot.height = slot.height, 2 * mm
    slot.rule(0)
    slot.label(f"{number}.", 0, slot.height + 10.5, 10.5, bold=True)
    slot.write(f"({points} points) {variant.text}", 10.5, INDENT, WIDTH - INDENT)
    top = height - 12 * mm
    slot.label("Answer", 76 * mm, top + 6 * mm, 9, right=True)
    slot.box(78 * mm, top, 50 * mm, 10 * mm)
    slot.label(variant.unit, 130 * mm, top + 6 * mm, 9)
    _points_box(slot, top, points)
    slot.height = height


def _points_box(block: Block, top: float, points: int) -> None:
    """For the marker."""
    block.box(WIDTH - 22 * mm, top, 22 * mm, 10 * mm)
    block.label(f"/ {points}", WIDTH - 1.5 * mm, top + 6 * mm, 9, right=True)
