"""A result as Gradescope's results.json. All of it is plain text, never HTML."""

from collections.abc import Mapping
from typing import Any

from autograder.results import CellResult, Finding, QuestionResult, Requirement, Result

_PLAIN = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def not_graded(cause: str) -> dict[str, Any]:
    """Gradescope insists on a score, so everything around this one says that it is not a mark."""
    message = (
        f"NOT GRADED: {cause}. The 0 is not a mark. "
        "Hand in your .ipynb file again, or get in touch with your instructor."
    )
    notice = {"name": "NOT GRADED", "status": "failed", "output": message, "visibility": "visible"}
    return _PLAIN | {
        "score": 0,
        "output": message,
        "visibility": "visible",
        "tests": [notice],
        "extra_data": {"not_graded": cause},
    }


def results_json(result: Result, links: Mapping[str, str], visibility: str) -> dict[str, Any]:
    """`links` holds a title and address for each section of the book."""
    if result.not_graded:
        return not_graded(result.not_graded.reason)
    receipt = "Your notebook could be read and was graded. A person marks the written answers."
    tests: list[dict[str, Any]] = [
        {"name": "Handed in", "status": "passed", "output": receipt, "visibility": "visible"}
    ]
    for question in result.questions:
        if cells := [cell for cell in question.cells if not cell.written]:
            tests.append(
                {
                    "name": question.title,
                    "score": sum(cell.earned or 0 for cell in cells),
                    "max_score": sum(cell.points for cell in cells),
                    "status": "passed" if all(cell.passed for cell in cells) else "failed",
                    "output": _account(question, cells, links),
                    "visibility": visibility,
                }
            )
    for test in tests:
        test |= {key: test.get(key, 0) for key in ("score", "max_score")}
    return _PLAIN | {
        "score": result.autograded_points,
        "visibility": visibility,
        "tests": tests,
        "extra_data": {"identifier": result.seed, "repairs": result.repairs},
        "stdout_visibility": "hidden",
    }


def _account(question: QuestionResult, cells: list[CellResult], links: Mapping[str, str]) -> str:
    parts = ["\n".join(map(_verdict, cells))]
    parts += [_explanation(finding, links) for finding in question.findings]
    if question.errors:
        parts.append("\n".join(["When your notebook ran:", *question.errors]))
    return "\n\n".join(parts)


def _fared(test: Requirement) -> str:
    lines = [f"{test.earned:g}/{test.points:g} {test.verdict}: {test.text}", test.reason]
    if test.call:
        lines += [f"Try:       {test.call}", f"Your code: {test.yours}", f"Right:     {test.right}"]
    return "\n    ".join(filter(None, lines))


def _verdict(cell: CellResult) -> str:
    if cell.tests:
        return "\n".join(map(_fared, cell.tests))
    demand = cell.failed or " ".join(cell.requirements) or cell.cell_id
    verdict = "Met" if cell.passed else "Partly met" if cell.earned else "Not met"
    return f"{cell.earned:g}/{cell.points:g} {verdict}: {demand} {cell.cause}".strip()


def _explanation(finding: Finding, links: Mapping[str, str]) -> str:
    who = "the mistake" if finding.answer else "your code"
    lines = [
        f"Your answer matches a known mistake: {finding.title}. {finding.explanation}",
        f"For {finding.example}, {who} gives {finding.yours}; the right result is {finding.right}.",
    ]
    if finding.section in links:
        lines.append(f"Reread {links[finding.section]}")
    return "\n".join(lines)
