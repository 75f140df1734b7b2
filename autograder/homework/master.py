"""A homework as the grader sees it: the cells of the master beside what students were given."""

import ast
import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from autograder.errors import CourseError
from autograder.homework.magics import plain_python
from autograder.homework.release_lines import with_class_line, without_generated
from autograder.homework.rules import Rules, read_rules
from autograder.names import bound_names, read_names

Node = dict[str, Any]  # a notebook, or one of its cells, as JSON

QUESTION_HEADING = "## "
RUBRIC_HEADING = "**Rubric**"
RUN_IN_WORKER, RUN_IN_JUDGE = "### RUN IN WORKER", "### RUN IN JUDGE"
_STATED_POINTS = re.compile(r" \([\d.]+ points?\)$")


class Role(Enum):
    TEXT = auto()
    GIVEN = auto()  # locked code: set-up and data
    CHECK = auto()  # a quick check: locked code that students run, and that earns nothing
    TEST = auto()
    SEED = auto()  # where the student types the id that their personal numbers come from
    ANSWER = auto()
    WRITTEN = auto()  # marked by a person
    FREE = auto()  # code that students may change, and that earns nothing

    @property
    def is_students(self) -> bool:
        return self in (Role.SEED, Role.ANSWER, Role.WRITTEN, Role.FREE)


def source_of(node: Node) -> str:
    return node["source"] if isinstance(node["source"], str) else "".join(node["source"])


def id_of(node: Node) -> str:
    return node["metadata"].get("nbgrader", {}).get("grade_id") or node["id"]


def role_of(node: Node) -> Role:
    flags = node["metadata"].get("nbgrader", {})
    tags = node["metadata"].get("tags", [])
    if flags.get("task"):
        raise CourseError(f"Cell {id_of(node)} is a task cell: make it a manually graded answer.")
    if flags.get("solution"):
        return Role.WRITTEN if flags.get("grade") else Role.ANSWER
    if node["cell_type"] != "code":
        return Role.TEXT
    if flags.get("grade"):
        return Role.TEST
    if flags.get("locked"):
        return Role.CHECK if "check" in tags else Role.GIVEN
    return Role.SEED if "identifier" in tags else Role.FREE


def starts_question(node: Node) -> bool:
    return role_of(node) is Role.TEXT and source_of(node).startswith(QUESTION_HEADING)


def without_points(heading: str) -> str:
    return _STATED_POINTS.sub("", heading)


def parse_cell(node: Node) -> ast.Module:
    try:
        return ast.parse(plain_python(source_of(node)))
    except SyntaxError as error:
        raise _not_python(node, error) from None


def check_syntax(node: Node) -> None:
    """Quicker than `parse_cell` for a long cell, since its names are wanted anyway."""
    try:
        bound_names(plain_python(source_of(node)))
    except SyntaxError as error:
        raise _not_python(node, error) from None


def _not_python(node: Node, error: SyntaxError) -> CourseError:
    cause = f"{error.msg}, line {error.lineno}"
    return CourseError(f"The master's cell {id_of(node)} is not plain Python: {cause}")


def functions_and_methods(tree: ast.Module) -> list[ast.FunctionDef]:
    nodes = (n for top in tree.body for n in (top.body if isinstance(top, ast.ClassDef) else [top]))
    return [node for node in nodes if isinstance(node, ast.FunctionDef)]


def functions_under_test(tree: ast.Module) -> dict[str, str]:
    """Each pytest function of a cell, with the requirement that its docstring states."""
    return {
        node.name: " ".join((ast.get_docstring(node) or node.name[5:].replace("_", " ")).split())
        for node in functions_and_methods(tree)
        if node.name.startswith("test")
    }


def points_of_tests(tree: ast.Module) -> dict[str, float]:
    """The points of each test that `@worth(N)` gives its own."""
    points = {}
    for node in functions_and_methods(tree):
        for decorator in node.decorator_list:
            if stated := re.fullmatch(r"worth\(([\d.]+)\)", ast.unparse(decorator)):
                points[node.name] = float(stated[1])
    return points


@dataclass(frozen=True, eq=False)
class Cell:
    id: str
    role: Role
    question: str  # the id of the question that it belongs to; "" above the first
    source: str  # with its solution or hidden tests
    released: Node  # as students get it
    texts: frozenset[str]  # what it has read in every release so far
    is_task: bool = False  # marked by a person, for work done anywhere; only in ordinary sources

    @cached_property
    def is_code(self) -> bool:
        return self.released["cell_type"] == "code"

    @property
    def points(self) -> float:
        return float(self.released["metadata"].get("nbgrader", {}).get("points", 0))

    @cached_property
    def binds(self) -> set[str]:
        return bound_names(self.source) if self.is_code else set()

    @cached_property
    def reads(self) -> set[str]:
        return read_names(self.source) if self.is_code else set()

    @cached_property
    def requirements(self) -> dict[str, str]:
        return functions_under_test(ast.parse(self.source))

    @cached_property
    def test_points(self) -> dict[str, float]:
        return points_of_tests(ast.parse(self.source))

    @cached_property
    def runs_in_worker(self) -> bool:
        return self.role is Role.TEST and RUN_IN_WORKER in self.source.upper()

    @cached_property
    def runs_only_in_judge(self) -> bool:
        return self.role is Role.TEST and RUN_IN_JUDGE in self.source.upper()

    @property
    def rubric(self) -> str:
        """The part of a written question's model answer that guides the marker."""
        _, heading, rubric = self.source.partition(RUBRIC_HEADING)
        return heading + rubric


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    cells: list[Cell]


def _question_ids(nodes: list[Node]) -> list[str]:
    """For each cell. A question takes the id of its first answer, which outlasts any rewording."""
    groups: list[list[Node]] = [[]]
    for node in nodes:
        if starts_question(node):
            groups.append([])
        groups[-1].append(node)
    ids = [""] * len(groups[0])
    for group in groups[1:]:
        answers = [node for node in group if role_of(node) in (Role.ANSWER, Role.WRITTEN)]
        tests = [node for node in group if role_of(node) is Role.TEST]
        ids += [id_of((answers or tests or group)[0])] * len(group)
    return ids


@dataclass(eq=False)
class Master:
    name: str
    title: str
    cells: list[Cell]
    metadata: Node
    retired_texts: frozenset[str] = field(default_factory=frozenset)  # of cells since removed

    @classmethod
    def of(
        cls, name: str, source: Node, release: Node, earlier: Mapping[str, set[str]] | None = None
    ) -> "Master":
        """`earlier` holds the texts that each cell had in past releases."""
        earlier = dict(earlier or {})
        cells, nodes = [], source["cells"]
        for node, released, question in zip(
            nodes, release["cells"], _question_ids(nodes), strict=True
        ):
            role, text = role_of(node), source_of(node)
            text = plain_python(text) if node["cell_type"] == "code" else text
            texts = {source_of(released).strip(), *earlier.pop(id_of(node), ())}
            if role is Role.GIVEN:  # the book's public copy is no edit
                texts |= {form(t) for t in texts for form in (with_class_line, without_generated)}
            cells.append(Cell(id_of(node), role, question, text, released, frozenset(texts)))
        heading = cells[0].source.partition("\n")[0]
        title = heading.removeprefix("# ") if heading.startswith("# ") else name
        return cls(name, title, cells, release["metadata"], frozenset().union(*earlier.values()))

    def having(self, *roles: Role) -> list[Cell]:
        return [cell for cell in self.cells if cell.role in roles]

    def cell_in(self, notebook: str, grade_id: str | None) -> Cell | None:
        """The cell that nbgrader knows by this id, in this one of the homework's notebooks."""
        return self.by_id.get(grade_id or "")

    @cached_property
    def by_id(self) -> dict[str, Cell]:
        return {cell.id: cell for cell in self.cells}

    @cached_property
    def questions(self) -> dict[str, Question]:
        """By id: each heading that has points to earn, with the cells under it."""
        questions = {}
        for key in dict.fromkeys(cell.question for cell in self.having(Role.TEST, Role.WRITTEN)):
            cells = [cell for cell in self.cells if cell.question == key]
            heading = cells[0].source.partition("\n")[0].removeprefix(QUESTION_HEADING)
            questions[key] = Question(key, without_points(heading) if key else "", cells)
        return questions

    @property
    def points(self) -> float:
        return sum(cell.points for cell in self.cells)

    @cached_property
    def student_names(self) -> set[str]:
        """The variables and functions that tests may ask a submission for."""
        return set().union(*(cell.binds for cell in self.cells if cell.role.is_students))

    @cached_property
    def lines(self) -> set[str]:
        """Every line that is ours and not a student's."""
        texts = (text for cell in self.cells for text in (cell.source, *cell.texts))
        return {line.strip() for text in texts for line in text.splitlines()}

    @cached_property
    def rules(self) -> Rules:
        given, tests = ([cell.source for cell in self.having(r)] for r in (Role.GIVEN, Role.TEST))
        return read_rules(given, tests)

    @cached_property
    def given_names(self) -> set[str]:
        return set().union(*(cell.binds for cell in self.having(Role.GIVEN)))

    @cached_property
    def seed_name(self) -> str | None:
        return next((name for cell in self.having(Role.SEED) for name in cell.binds), None)

    @cached_property
    def personal_setup(self) -> str:
        """The given statements that set something from the seed, as `days = my_days(seed)` does.

        Empty if only students use what they set.
        """
        names, found = {self.seed_name}, []
        for cell in self.having(Role.GIVEN):
            for text in map(ast.unparse, ast.parse(cell.source).body if cell.reads & names else ()):
                reads, binds = read_names(text), bound_names(text)
                is_personal = reads & names and not reads & self.student_names - {self.seed_name}
                if is_personal and (binds or re.split(r"[.\[]", text)[0] in names):
                    names |= binds
                    found.append(text)
        return "\n".join(found) if self.is_used(names - {self.seed_name}) else ""

    def is_used(self, names: Set[str | None]) -> bool:
        """Whether a solution or a test reads one of these."""
        return any(names & cell.reads for cell in self.having(Role.ANSWER, Role.TEST))

    @cached_property
    def personal_names(self) -> set[str]:
        """The seed, and the given names that depend on it."""
        return {*filter(None, [self.seed_name]), *bound_names(self.personal_setup)}

    @cached_property
    def asked_of(self) -> dict[str, set[str]]:
        """For each answer cell, the names in it that the tests use."""
        used = set().union(*(cell.reads - cell.binds for cell in self.having(Role.TEST)))
        return {cell.id: cell.binds & used for cell in self.having(Role.ANSWER)}
