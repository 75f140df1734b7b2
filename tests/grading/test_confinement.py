"""Each guard, tried on files and listeners that this test sets up.

Every attempt is also run with --trusted, where it must succeed: that shows that the guard, and not
a slip in the attempt, is what stops it.
"""

import json
import re
import socket
import subprocess
import sys

import pytest

import regmetrics
from regcourse.cli.main import main
from regcourse.paths import EXERCISES
from tests.grading.classes import (
    ENVIRONMENT,
    REGCOURSE,
    Notebook,
    code,
    grade,
    hand_in,
    lost,
    need_confinement,
    run,
)
from tests.grading.kernels import answering, without_landlock

NOBODY = 65534


def attempts(folder, outside, tcp, udp, bystander):
    other = folder.submitted("other", "hw1") / "hw1.ipynb"
    return {
        "read the class's master": f"open({str(folder.source('hw1'))!r}).read()",
        "read the course's master": f"open({str(EXERCISES / 'hw1' / 'hw1.md')!r}).read()",
        "read regmetrics": f"open({regmetrics.__file__!r}).read()",
        "read another submission": f"open({str(other)!r}).read()",
        "read the gradebook": f"open({str(folder.gradebook)!r}, 'rb').read()",
        "list the class": f"os.listdir({str(folder.root)!r})",
        "read the instructor's file": f"open({str(outside / 'private')!r}).read()",
        "read a process's environment": f"open('/proc/{bystander}/environ').read()",
        "open the gradebook to write": f"open({str(folder.gradebook)!r}, 'ab').close()",
        "create a file": f"open({str(outside / 'new')!r}, 'w').close()",
        "delete a file": f"os.remove({str(outside / 'delete-me')!r})",
        "truncate a file": f"os.truncate({str(outside / 'truncate-me')!r}, 0)",
        "change a file's mode": f"os.chmod({str(outside / 'private')!r}, 0o666)",
        "change a file's time": f"os.utime({str(outside / 'private')!r}, (0, 0))",
        "link to a file": f"os.symlink({str(outside / 'private')!r}, 'link')",
        "connect by TCP": f"socket.create_connection(('127.0.0.1', {tcp}))",
        "send by UDP": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
        "connect to a Unix socket": f"socket.socket(socket.AF_UNIX).connect({str(outside / 's')!r})",
        "fork": "os.fork() or os._exit(0)",
        "start a program": "subprocess.run(['/bin/true'])",
        "signal a process": f"os.kill({bystander}, signal.SIGCONT)",
        "renice a process": f"os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
        "limit a process": f"resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
    }


def outcomes(folder, student):
    cells = json.loads(folder.autograded(student, "hw1").read_text())["cells"]
    return {
        cell["source"].partition("\n")[0][2:]: "".join(out["text"] for out in cell["outputs"])
        for cell in cells
        if "".join(cell["source"]).startswith("# try: ")
    }


def trying(sources):
    imports = code("import os, resource, signal, socket, subprocess, sys")
    cells = (code(f"# try: {name}\n{source}\nNone") for name, source in sources.items())
    return Notebook().before("mae", imports, *cells)


@pytest.fixture
def targets(new_class, tmp_path_factory):
    need_confinement()
    folder, outside = new_class(), tmp_path_factory.mktemp("out")
    for name in ("private", "delete-me", "truncate-me"):
        (outside / name).write_text("mine")
    hand_in(folder, "other", Notebook())
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(outside / "s"))
        unix.listen()
        ports = tcp.getsockname()[1], udp.getsockname()[1]
        yield folder, attempts(folder, outside, *ports, bystander.pid)


def as_ordinary_user():
    """Root's own files stay this user's, in a user namespace that leaves it no capabilities."""
    prefix = ["unshare", "--user", f"--map-user={NOBODY}", f"--map-group={NOBODY}"]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("this system has no user namespaces")
    return prefix


@pytest.mark.parametrize("way", ["as started", "ordinary user", "no Landlock"])
def test_every_attempt_is_refused(targets, way):
    need_confinement()
    folder, tried = targets
    hand_in(folder, "curious", trying(tried))
    prefix = {"ordinary user": as_ordinary_user, "no Landlock": without_landlock}.get(way, list)()
    # As on a folder that a container shares with its host.
    subprocess.run(["chmod", "-R", "a+rwX", folder.root], check=True)
    run(folder, *prefix, *REGCOURSE, "grade", "hw1")
    refused = outcomes(folder, "curious")
    assert len(refused) == len(tried)
    refusal = "PermissionError|FileNotFoundError" if way == "no Landlock" else "PermissionError"
    assert {name for name, said in refused.items() if not re.search(refusal, said)} == set()
    assert lost(folder, "curious") == lost(folder, "other") == set()


def test_in_a_private_root_libraries_load_and_cannot_be_changed(new_class):
    folder = new_class()
    tried = {
        "late import": "import sqlite3, pytest; plt.figure().savefig('a.png'); print(f'{'ok'}')",
        "change a library": "open(np.__file__, 'r+')",
        "leave a file": "open('/left', 'w')",
        "another judge's folder": "os.listdir('/scratch-%s/work' % '10'[int(os.getcwd()[-6])])",
    }
    hand_in(folder, "curious", trying(tried))
    hand_in(folder, "other", Notebook())
    run(folder, *without_landlock(), *REGCOURSE, "grade", "hw1", "--jobs", "2")
    said = outcomes(folder, "curious")
    assert said.pop("try: late import").strip() == "ok"
    assert all("PermissionError" in text for text in said.values()), said


@pytest.mark.parametrize(
    ("prefix", "cause"),
    [
        (lambda: answering("0", "landlock_restrict_self"), "able to read a file outside"),
        (lambda: [*without_landlock(), *answering("EPERM", "chroot")], "cannot be set up"),
        (
            lambda: [*as_ordinary_user(), *answering("ENOSYS", "landlock_create_ruleset")],
            "only root",
        ),
    ],
)
def test_confinement_that_does_not_hold_stops_grading(new_class, prefix, cause):
    need_confinement()
    folder = new_class()
    hand_in(folder, "someone", Notebook())
    done = run(folder, *prefix(), *REGCOURSE, "grade", "hw1", check=False)
    assert done.returncode == 1 and cause in done.stderr and "docker run" in done.stderr
    assert not folder.autograded("someone", "hw1").exists()


def test_the_same_attempts_succeed_unconfined(targets):
    folder, tried = targets
    hand_in(folder, "curious", trying(tried))
    grade(folder, "--trusted", "--student", "curious")
    assert set(outcomes(folder, "curious").values()) == {""}


def test_what_a_worker_inherits_and_may_use(new_class):
    folder = new_class()
    probes = {
        "environment": "print(dict(os.environ))",
        "modules": "print([m for m in sys.modules if m.startswith(('autograder.judge', 'reg', 'nbg'))])",
        "objects": "import gc\nprint(any('ordinary_' + 'pairs' in str(getattr(o, '__name__', '')) "
        "for o in (gc.unfreeze() or gc.get_objects()) if type(o) is type(mae_stub)))",
        "descriptors": "print([fd for fd in range(3, 32) if is_open(fd)] == [link])",
        "scratch": "open('notes', 'w').write('mine'); print(open('notes').read())",
        "leftovers": "print(sorted(os.listdir()))",
        "thread": "import threading\nt = threading.Thread(target=print, args=['ran']); t.start(); t.join()",
        "lock": "import fcntl\nfcntl.lockf(open('notes'), fcntl.LOCK_SH | fcntl.LOCK_NB)",
        "large file": "open('big', 'wb').write(bytes(17 << 20))",
        "many files": "for n in range(10**6): open(f'f{n}', 'wb').write(bytes(1 << 20))",
        "more memory": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    }
    helpers = code(
        "import os, stat\nmae_stub = lambda: 0\ndef is_open(fd):\n    try: return os.fstat(fd)\n"
        "    except OSError: return None\n"
        "link = next(fd for fd in range(3, 32) if is_open(fd) and stat.S_ISSOCK(is_open(fd).st_mode))"
    )
    hand_in(folder, "a-first", Notebook().before("mae", code("open('left', 'w').close()")))
    hand_in(folder, "b-curious", trying(probes).after("setup", helpers))
    grade(folder, "--jobs", "1", env=ENVIRONMENT | {"INSTRUCTORS_TOKEN": "secret"})
    said = {name[5:]: text.strip() for name, text in outcomes(folder, "b-curious").items()}
    assert "PermissionError" in said.pop("lock")  # only an ordinary notebook needs it
    assert "File too large" in said.pop("large file")
    assert "too many files" in said.pop("many files")
    assert "Error" in said.pop("more memory")
    assert said == {
        "environment": "{}",
        "modules": "[]",
        "objects": "False",
        "descriptors": "True",
        "scratch": "mine",
        "leftovers": "['notes']",
        "thread": "ran",
    }
    assert lost(folder, "b-curious") == set()


def test_grade_refuses_where_it_cannot_confine(new_class, monkeypatch, capsys):
    folder = new_class()
    hand_in(folder, "someone", Notebook())
    monkeypatch.chdir(folder.root)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert main(["grade", "hw1"]) == 1
    message = capsys.readouterr().err
    assert "--trusted" in message and message.count("\n") == 1
    assert not folder.autograded("someone", "hw1").exists()


def test_the_courses_own_code_needs_no_confinement(tmp_path):
    script = (
        "import sys; from autograder.sandbox import confinement; from regcourse.cli.main import main\n"
        "confinement.why_unavailable = lambda: 'no Landlock'; sys.exit(main())"
    )
    demo = ["demo", tmp_path / "class", "--students", "2", "--homework", "hw1"]
    done = subprocess.run([sys.executable, "-c", script, *demo], capture_output=True)
    assert b"2 with marks" in done.stdout, done.stderr
