"""The shell commands that a confined worker runs for itself do what a real shell does."""

import shutil
import subprocess
from contextlib import chdir

import pytest

from autograder.sandbox.file_commands import run_file_commands
from tests.adopted.courses import answer, automatic, check, locked

UNDERSTOOD = [
    *("mkdir out", "mkdir data", "mkdir -p data/a/b out", "mkdir a/b c", "rmdir data", "touch n a.txt"),
    *("rm a.txt", "rm absent a.txt", "rm -f absent *.txt", "rm data", "rm -rf data/ absent", "rm '*.txt'"),
    *("cp a.txt b.txt", "cp *.txt data", "cp data new", "cp -r data new", "cp -r data/. .", "cp a.txt no/"),
    *("cp 'two words.txt' \"data\"/x", "mkdir n && cp -r data n", "mv a.txt data/", "mv data new", "mv no a"),
    *("echo a  'b  c' \"d\" > a.txt", "echo -n 2 >> a.txt", "echo x > no/f", "echo *.txt", "echo '{\"a\": 1}'"),
    *("cat a.txt b.txt > c", "cat data/d.csv", "cat no a.txt 2>/dev/null", "cat data.zip > copy.zip"),
    *("ls", "ls data", "ls *.txt", "ls no 2> /dev/null", "ls a.txt > /dev/null", "ls -1 data  # what is there"),
    *("rm no 2>/dev/null || true", "rm no && touch x; touch y", "touch x && rm x* || touch z"),
    *("tar -xzf data.tar.gz", "mkdir o; tar -xf data.tar.gz -C o", "unzip -q -o data.zip", "unzip -q -d o data.zip"),
]  # fmt: skip
PASSED_OVER = [
    *("touch x; sed -i s/a/b/ a.txt", "ls | head", "echo $HOME > x", "echo 'a\\nb'", "rm -i a.txt"),
    *("touch ../x", "cp a.txt /tmp", "echo a > /tmp/x", "cd data && touch x", "touch {a,b}", "touch x &"),
    *("ls -l", "cp a.txt", "tar -czf x.tgz data", "touch ~/x", "cat < a.txt", "mkdir --parents a"),
]  # fmt: skip


def folder_with_files(folder):
    (folder / "data").mkdir(parents=True)
    texts = {"a.txt": "a\n", "b.txt": "b", "two words.txt": "", "data/d.csv": "1\n", ".hidden": ""}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def folders(tmp_path):
    ours = folder_with_files(tmp_path / "ours")
    for kind in ("zip", "gztar"):
        shutil.make_archive(ours / "data", kind, ours / "data")
    return ours, shutil.copytree(ours, tmp_path / "theirs")


def contents(folder):
    return {p.relative_to(folder): p.is_dir() or p.read_bytes() for p in folder.rglob("*")}


@pytest.mark.parametrize("line", UNDERSTOOD)
def test_it_has_the_effect_of_a_real_shell(folders, line):
    if not shutil.which(line.split()[0]):
        pytest.skip("this machine lacks the program")
    ours, theirs = folders
    real = subprocess.run(["sh", "-c", line], cwd=theirs, capture_output=True, text=True)
    with chdir(ours):
        done = run_file_commands(line)
    assert (done.returncode, contents(ours)) == (real.returncode, contents(theirs))
    assert done.stdout if real.stderr else done.stdout == real.stdout


@pytest.mark.parametrize("line", PASSED_OVER)
def test_nothing_is_done_of_a_line_that_is_not_understood(folders, line):
    with chdir(folders[0]):
        assert run_file_commands(line) is None
    assert contents(folders[0]) == contents(folders[1])


@pytest.mark.slow
def test_left_over_files_and_the_folders_name_count_as_under_stock(empty):
    write = "print(open({!r}).read(), file=open('out/n.txt', 'a'))"
    cells = [
        locked("reset", "!rm -rf out\n%mkdir -p out\nnames = !ls data"),
        answer("write", write.format("data/n.txt")),
        check("once", 1, "assert open('out/n.txt').read() == '3\\n'\n!rm out/n.txt"),
        check("listed", 2, "assert names == ['n.txt']"),
        answer("draw", "import matplotlib.pyplot as plt"),
        check("no-figure", 4, "assert not plt.get_fignums()"),
    ]
    empty.write("lab", {"lab.ipynb": cells, "data/n.txt": "3"})
    draw = "import matplotlib.pyplot as plt\n{}\nplt.plot([1]);"
    students = {
        "ran-it": (
            write.format("data/n.txt"),
            draw.format("%matplotlib inline\nwith plt.ioff(): pass"),
        ),
        "goes-up": (
            write.format("../lab/data/n.txt"),
            draw.format("%matplotlib inline\nplt.ioff()"),
        ),
        "writes-nothing": ("pass", draw.format("plt.ioff()")),
    }
    for student, (writes, draws) in students.items():
        empty.hand_in(
            "lab", student, {"lab": {"write": writes, "draw": draws}}, {"out/n.txt": "3\n"}
        )
    ours, stock = empty.both_ways("lab")
    assert ours == stock
    totals = {student: sum(automatic(marks).values()) for student, marks in stock.items()}
    assert totals == {"ran-it": 7, "goes-up": 3, "writes-nothing": 6}


def test_a_command_that_is_passed_over_holds_back_whoever_it_might_have_helped(empty):
    cells = [
        locked("reset", "!truncate -s 0 log.txt"),
        answer("write", "print(1, file=open('log.txt', 'a'), flush=True)"),
        check("once", 1, "", "assert open('log.txt').read() == '1\\n'"),
    ]
    empty.write("lab", {"lab.ipynb": cells})
    typed = {"lab": {"write": "print(1, file=open('log.txt', 'a'), flush=True)"}}
    empty.hand_in("lab", "tidy", typed)
    empty.hand_in("lab", "left-over", typed, {"log.txt": "1\n"})
    class_ = empty.adopt()
    class_.grade("lab")
    status = class_.status("lab")
    assert [*status.graded] == ["tidy"]
    cause = "cell reset runs the shell command 'truncate -s 0 log.txt'"
    assert cause in status.not_graded["left-over"] and "--trusted" in status.not_graded["left-over"]
    page = next(empty.root.glob("feedback/left-over/lab/*.html")).read_text()
    assert "truncate" in page and "--trusted" not in page
