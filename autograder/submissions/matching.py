"""Which cell of the master each handed-in cell is, when ids may be copied, stale or gone."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from autograder.homework.annotate import TEST_HEADER
from autograder.homework.master import Cell, Master, Role
from autograder.homework.release_lines import without_reading
from autograder.submissions.reading import HandedCell, HandedNotebook

_MARKER = re.compile(rf"{TEST_HEADER}([\w-]+)")
_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)|^([\w \t,()]+?)\s*(?::[^=\n]{1,80})?=(?!=)", re.M)
_SIMILAR = 85  # per cent
_COMPARED = 1500  # characters; enough to tell cells apart, and it keeps large ones cheap


@dataclass
class Match:
    """`cells[i]` is the master's cell that `handed[i]` is; None for one that the student added."""

    handed: list[HandedCell]
    cells: list[Cell | None]
    ways: Counter[str] = field(default_factory=Counter)  # how cells without a grade_id were found
    other_files: list[str] = field(default_factory=list)  # handed in beside the notebook

    def positions(self, cell: Cell) -> list[int]:
        if (count := self.cells.count(cell)) < 2:
            return [self.cells.index(cell)] if count else []
        return [position for position, found in enumerate(self.cells) if found is cell]


def is_untouched(handed: HandedCell, cell: Cell) -> bool:
    if (text := handed.source.strip()) in cell.texts:
        return True
    return cell.role is Role.TEXT and without_reading(text) in map(without_reading, cell.texts)


@lru_cache(256)  # most cells of a notebook are the master's
def defined_names(source: str) -> frozenset[str]:
    """Top-level definitions, found without parsing, since the code may be broken."""
    lines = "\n".join(line[:200] for line in source.splitlines())
    return frozenset(re.findall(r"\w+", " ".join(map("".join, _DEFINITION.findall(lines)))))


def match_cells(notebook: HandedNotebook, master: Master) -> Match:
    handed = [cell for cell in notebook.cells if cell.source.strip() not in master.retired_texts]
    match = Match(handed, [master.by_id.get(cell.grade_id) for cell in handed])
    by_text = _unique_texts(master)
    for position, cell in enumerate(handed):
        if match.cells[position] is None:
            marker = _MARKER.match(cell.source)
            clues = {
                "cell id": next(filter(None, map(master.by_id.get, cell.ids)), None),
                "text": by_text.get(cell.source.strip()),
                "first line": master.by_id.get(marker[1]) if marker else None,
            }
            way = next((way for way, found in clues.items() if found), None)
            if way:
                _assign(match, position, clues[way], way)
    _release_reused_cells(match, master)
    _match_by_content(match, master)
    return match


def _release_reused_cells(match: Match, master: Master) -> None:
    """A copied cell keeps its id even when the student fills it with something else."""
    for cell in master.having(Role.TEXT, Role.ANSWER):
        found = {at: match.handed[at] for at in match.positions(cell)}
        if cell.role is Role.TEXT:
            reused = [
                at for at, c in found.items() if c.kind == "code" and not is_untouched(c, cell)
            ]
        else:
            asked = master.asked_of[cell.id]
            reused = [
                at
                for at, c in found.items()
                if found.keys() - {at} and not asked & defined_names(c.source)
            ]
            reused = reused if len(reused) < len(found) else []
        for position in reused:
            match.cells[position] = None


def _unique_texts(master: Master) -> dict[str, Cell]:
    counts = Counter(text for cell in master.cells for text in cell.texts)
    return {text: cell for cell in master.cells for text in cell.texts if counts[text] == 1}


def _assign(match: Match, position: int, cell: Cell | None, way: str) -> None:
    match.cells[position] = cell
    if cell and "nbgrader" in cell.released["metadata"]:
        match.ways[way] += 1


def _match_by_content(match: Match, master: Master) -> None:
    """Find the cells that are still missing, or were left blank, among the student's own."""
    unmatched = [position for position, found in enumerate(match.cells) if found is None]
    if not unmatched:
        return
    defines = {at: defined_names(match.handed[at].source) for at in unmatched}
    for cell in master.cells:
        present = match.positions(cell)
        free = [at for at in unmatched if match.cells[at] is None]
        alike = [at for at in free if (match.handed[at].kind == "code") == cell.is_code]
        if cell.role in (Role.ANSWER, Role.SEED):
            if all(is_untouched(match.handed[at], cell) for at in present):
                wanted = master.asked_of.get(cell.id, cell.binds)
                found = [at for at in alike if wanted & defines[at]]
                found = found or [at for at in free if wanted & defines[at]]
                for position in _nearest(found, cell, match):
                    _assign(match, position, cell, "the names that it defines")
        elif not present and not cell.role.is_students:
            text = (
                cell.source[:_COMPARED] if cell.role is Role.TEXT else min(cell.texts)[:_COMPARED]
            )
            likeness = {at: ratio(text, match.handed[at].source[:_COMPARED]) for at in alike}
            best = max(likeness, key=likeness.__getitem__, default=None)
            if best is not None and likeness[best] >= _SIMILAR:
                _assign(match, best, cell, "similar text")


def _nearest(candidates: list[int], cell: Cell, match: Match) -> list[int]:
    """Those under the answer's own heading, if any are: a later cell may just reuse the name."""
    under = [at for at in candidates if question_at(match, at) == cell.question]
    return under if under and cell.question else candidates[:1]


def question_at(match: Match, position: int) -> str:
    """The id of the question that a handed-in cell belongs to."""
    above = (match.cells[at] for at in range(position, -1, -1))
    return next((cell.question for cell in above if cell), "")
