"""What a marker is handed: each answer, the points for each step, and the known mistakes."""

from reportlab.lib.units import mm

from regcourse.exams.pages import WIDTH, Block, Booklet, paginated
from regcourse.exams.paper import header
from regcourse.exams.record import ExamQuestion, Paper, Record
from regcourse.practice.bank import Variant
from regcourse.practice.bank.wording import shown

SIZE = 8.5


def key_booklet(record: Record, paper: Paper, name: str) -> Booklet:
    whose, front = header(record, paper, name), Block(20)
    front.label(f"Key to {whose}", 0, 12, 12, bold=True)
    front.write(record.marking_rules, SIZE)
    pairs = enumerate(zip(record.questions, paper.variants, strict=True), 1)
    pages = paginated([front, *(_solution(number, *pair) for number, pair in pairs)])
    pages += [[]] * (len(pages) % 2)  # so that the next key starts on a new sheet
    return Booklet(f"KEY, FOR STAFF ONLY  ·  {whose}", pages)


def _solution(number: int, question: ExamQuestion, variant: Variant) -> Block:
    block, indent = Block(3 * mm), 26 * mm
    block.rule(2 * mm)
    title = f"{number}. {question.title} ({question.points} points)"
    block.label(title, 0, block.height + 10, 9.5, bold=True, within=WIDTH - 75 * mm)
    answer = f"Answer: {variant.with_unit(variant.answer)}" + ", exactly" * variant.whole
    block.label(answer, WIDTH, block.height + 10, 10.5, bold=True, right=True)
    block.height += 15
    block.write(variant.text, SIZE)
    steps = [
        (f"{points:g} point{'s' * (points != 1)}", step)
        for points, step in zip(question.step_points, variant.steps, strict=True)
    ]
    wrong = [(f"✗ {shown(value)}", why) for why, value in variant.wrong.items()]
    for rows in (steps, wrong):
        block.height += 1 * mm
        for start, text in rows:
            block.label(start, 4 * mm, block.height + SIZE, SIZE, bold=rows is steps)
            block.write(text, SIZE, indent, WIDTH - indent)
    return block
