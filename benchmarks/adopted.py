"""Time `regcourse grade` beside stock nbgrader, on an adopted pandas and scikit-learn assignment.

    python benchmarks/adopted.py [--students 100] [--stock-students 100]

The assignment is an ordinary nbgrader source with a CSV file beside it. Each simulated student has
their own mix of right and wrong answers, and their own numbers. Both sides are whole commands,
start-up and feedback pages included, and their marks must agree. With --stock-students below
--students, stock nbgrader grades only that many, and its time is scaled up as in grading.py.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from grading import higher_cells, stock_cost, timed
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.classroom.folder import ClassFolder
from autograder.homework.simulation import simulated_ids
from autograder.sandbox.launch import ONE_THREAD

NAME = "rents"
SET_UP = """\
%matplotlib inline
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

flats = pd.read_csv("flats.csv")
flats.head()"""
# For each question: its answers, the right one first, and then its visible and its hidden test.
QUESTIONS = {
    "clean": (
        [
            "clean = flats.fillna({{'age': flats.age.median()}})",
            "clean = flats.assign(age=flats.age.fillna(flats.age.median()))",
            "clean = flats.fillna(0)",
            "clean = flats.dropna()",
        ],
        "assert not clean.isna().any().any()",
        "assert len(clean) == 2000 and clean.age.min() > 0",
    ),
    "by-district": (
        [
            "typical = clean.groupby('district').rent.median()",
            "typical = clean.pivot_table('rent', 'district', aggfunc='median').rent",
            "typical = clean.groupby('district').rent.mean()",
        ],
        "assert isinstance(typical, pd.Series)",
        "pd.testing.assert_series_equal(typical, clean.groupby('district').rent.median())",
    ),
    "split": (
        [
            "X = pd.get_dummies(clean.drop(columns='rent'), dtype=float)\n"
            f"X_fit, X_test, y_fit, y_test = train_test_split(X, clean.rent, {options})"
            for options in ("random_state={seed}", "test_size=0.5, random_state={seed}")
        ],
        "assert 'rent' not in X_fit",
        "assert len(X_test) == len(clean) // 4",
    ),
    "model": (
        [
            "model = make_pipeline(StandardScaler(), Ridge({alpha})).fit(X_fit, y_fit)",
            "model = LinearRegression().fit(X_fit, y_fit)",
            "model = DecisionTreeRegressor(max_depth=3, random_state={seed}).fit(X_fit, y_fit)",
        ],
        "assert model.predict(X_test).shape == y_test.shape",
        "round(2 * max(float(model.score(X_test, y_test)), 0), 2)",
    ),
    "error": (
        [
            "error = -cross_val_score(model, X, clean.rent, scoring='neg_mean_absolute_error')"
            ".mean()",
            "error = mean_absolute_error(y_test, model.predict(X_test))",
            "error = cross_val_score(model, X, clean.rent).mean()",
            "error = model.mae(X_test)",
        ],
        "assert error > 0",
        "assert 0.8 < error / mean_absolute_error(y_test, model.predict(X_test)) < 1.2",
    ),
}


def cell(source: str, grade_id: str, **flags: object) -> nbformat.NotebookNode:
    usual = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return new_code_cell(source, metadata={"nbgrader": usual | flags | {"grade_id": grade_id}})


def write_source(folder: Path) -> None:
    cells = [cell(SET_UP, "set-up", locked=True)]
    for name, (answers, visible, hidden) in QUESTIONS.items():
        test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        cells += [
            new_markdown_cell(f"## {name}"),
            cell(answers[0].format(seed=0, alpha=1), name, solution=True),
            cell(test, f"{name}-test", grade=True, locked=True, points=2),
        ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    folder.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / "lab.ipynb")
    draw, rows = random.Random(0), ["district,area,age,rent"]
    for _ in range(2000):
        district, area, age = draw.randrange(6), draw.randint(20, 140), draw.randint(1, 90)
        rent = round(200 + 60 * district + 9 * area - 2 * age + draw.gauss(0, 80))
        rows.append(f"{'ABCDEF'[district]},{area},{age if draw.random() > 0.05 else ''},{rent}")
    (folder / "flats.csv").write_text("\n".join(rows))


def hand_in(folder: ClassFolder, student: str) -> None:
    draw, work = random.Random(student), folder.submitted(student, NAME)
    shutil.copytree(folder.release(NAME).parent, work, copy_function=shutil.copyfile)
    notebook = nbformat.read(work / "lab.ipynb", 4)
    for node in notebook.cells:
        if question := QUESTIONS.get(node.metadata.get("nbgrader", {}).get("grade_id")):
            answer = question[0][0] if draw.random() < 0.5 else draw.choice(question[0])
            node.source = answer.format(seed=draw.randrange(10**6), alpha=draw.uniform(0.1, 10))
    nbformat.write(notebook, work / "lab.ipynb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--stock-students", type=int)
    args = parser.parse_args()
    compared = args.stock_students or args.students
    os.environ.update(ONE_THREAD)
    with tempfile.TemporaryDirectory() as scratch:
        ours, stock = (ClassFolder(Path(scratch, name)) for name in ("ours", "stock"))
        write_source(ours.step("source", NAME))
        timed(ours, f"nbgrader generate_assignment {NAME}")
        shutil.copytree(ours.root, stock.root)
        for folder, students in ((ours, args.students), (stock, compared)):
            for student in simulated_ids(students):
                hand_in(folder, student)
        timed(ours, "regcourse adopt")
        our_cost = timed(ours, f"regcourse grade {NAME}")
        one = timed(ours, f"regcourse grade {NAME} --student student001 --force")
        cost = stock_cost(stock, NAME, compared, args.students)
        timed(stock, "regcourse adopt")  # only to read its marks
        if higher_cells(ours, stock, NAME, simulated_ids(compared)):
            sys.exit("The marks differ.")
    print("| Wall, s | Stock | Ratio | CPU, s | Stock | Ratio | One student, s |")
    print("|---" * 7 + "|")
    print(
        f"| {our_cost.wall:.1f} | {cost.wall:.0f} | {cost.wall / our_cost.wall:.0f}x "
        f"| {our_cost.cpu:.1f} | {cost.cpu:.0f} | {cost.cpu / our_cost.cpu:.0f}x | {one.wall:.1f} |"
    )


if __name__ == "__main__":
    main()
