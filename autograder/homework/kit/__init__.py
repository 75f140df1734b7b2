"""The helpers that every homework notebook has, one file for each job.

The files are joined into the notebook's set-up cell, so they may import only names from earlier
parts, and nothing else of this project.
"""

import ast
from functools import cache
from importlib.resources import files

PARTS = ["closeness", "personal", "tables", "source_text", "calls", "inputs", "neighbours"]
PARTS += ["credit", "forms", "comparison", "shrinking", "functions", "evidence", "working"]
PARTS += ["values", "choices", "plots", "examples", "quick_checks", "rules", "runner"]
_TITLE = "# @title Set-up: run this cell first. You need not read it."


@cache
def kit_source() -> str:
    """The parts as one script, with their imports at the top."""
    imports, bodies = {"import matplotlib.pyplot as plt"}, []
    for part in PARTS:
        source = files(__package__).joinpath(f"{part}.py").read_text("utf-8")
        head = [n for n in ast.parse(source).body if isinstance(n, ast.Import | ast.ImportFrom)]
        imports |= {line for line in map(ast.unparse, head) if __package__ not in line}
        bodies.append("\n".join(source.splitlines()[head[-1].end_lineno :]).strip())
    return "\n\n\n".join(["\n".join([_TITLE, *sorted(imports)]), *bodies]) + "\n"
