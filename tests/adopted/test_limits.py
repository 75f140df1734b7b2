"""Limits that nbgrader lacks must not cost an ordinary notebook points unnoticed."""

from tests.adopted.courses import answer, check, text

RIGHT = "def load(): return 1"
STUDENTS = {
    "large-file": "import numpy as np\ndef load(): return len(np.load('a.npy')) and 1\n"
    "np.save('a.npy', np.ones(3_000_000))",
    "many-files": f"import time\nfor n in range(1100): open(str(n), 'w').close()\ntime.sleep(0.3)\n{RIGHT}",
    "large-array": f"import numpy as np\nnp.empty(2**29)\n{RIGHT}",
    "runaway": "import numpy as np\ndef load():\n    kept = []\n    while True: kept.append(np.empty(2**22))",
    "harmless": f"{RIGHT}\nimport numpy as np\nnp.empty(2**50)",
}


def test_a_student_who_meets_a_limit_is_held_back_until_trusted(empty):
    cells = [text("# One"), answer("load", RIGHT), check("near", 1, "assert load() == 1")]
    empty.write("lab", {"lab.ipynb": cells})
    for student, typed in STUDENTS.items():
        empty.hand_in("lab", student, {"lab": {"load": typed}})
    class_ = empty.adopt()
    class_.grade("lab")
    status = class_.status("lab")
    assert {student: marks.earned for student, marks in status.graded.items()} == {"harmless": 1}
    causes = {
        "large-file": "16 MB",
        "many-files": "1,000 files",
        "large-array": "memory_mb",
        "runaway": "memory_mb",
    }
    assert all(cause in status.not_graded[student] for student, cause in causes.items())
    empty.regcourse("grade", "lab", "--force", "--trusted")
    earned = {student: marks["lab.near"][0] for student, marks in empty.marks("lab").items()}
    assert earned == dict.fromkeys(STUDENTS, 1) | {"large-array": 0, "runaway": 0}
