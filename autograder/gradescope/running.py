"""What run_autograder starts: grade the one submission, and write results.json."""

import json
import sys
from pathlib import Path

from autograder.files import write_whole
from autograder.gradescope.results import results_json
from autograder.homework.homework import Homework, data_files
from autograder.judge.later_steps import keep_credit_only_for
from autograder.judge.startup import tested_judges
from autograder.sandbox.libraries import Libraries
from autograder.sandbox.limits import Limits
from autograder.sandbox.policy import Confine, choose_sandbox
from autograder.submissions.submission import Submission


def main(root: Path) -> None:
    """If this fails, the results that run_autograder wrote beforehand say so."""
    packed = json.loads((root / "source" / "homework.json").read_bytes())
    homework = Homework(
        packed["name"],
        packed["source"],
        packed["mistakes"].encode(),
        Path("mistakes"),
        earlier_texts={cell: set(texts) for cell, texts in packed["earlier"].items()},
        stored_release=packed["release"],
        files=data_files(packed["source"], root / "source" / "data"),
    )
    limits, libraries = Limits(**packed["limits"]), Libraries(**packed["libraries"])
    sandbox = choose_sandbox(Confine.AS_ANOTHER_USER, limits, libraries)
    print(
        f"Students' code is confined by {'a private root' if sandbox.private_root else 'Landlock'}."
    )
    with tested_judges(homework, sandbox, 1) as pool:
        ((_, result),) = pool.grade([Submission("student", root / "submission")])
    keep_credit_only_for(packed["added"], result)
    # Only staff see this output. A hidden test would hide the student's total too.
    print(*(f"Repaired: {repair}" for repair in result.repairs), sep="\n")
    results = results_json(result, packed["links"], packed["visibility"])
    write_whole(root / "results" / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
