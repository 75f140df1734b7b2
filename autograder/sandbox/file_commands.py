"""The shell commands with which notebooks tend their folder, such as `!mkdir -p out`, in Python.

A confined worker cannot start a shell. A line is run only if all of it is understood.
"""

import glob
import re
import shutil
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess
from typing import NamedTuple

_PIECE = r"""'[^'\\]*'|"[^"$`\\]*"|[\w@%+=:,./*?-]+"""
_TOKEN = re.compile(rf"\s*(&&|\|\||;|2> */dev/null|>>|>|#.*|(?:(?!2>)(?:{_PIECE}))+)\s*")


class _NotUnderstood(Exception):
    pass


class _Command(NamedTuple):
    after: str  # the operator before it
    name: str
    words: list[str]  # as typed, since an earlier command may change what a pattern matches
    output: tuple[str, str] | None  # the file that it goes to, and the mode
    is_quiet: bool


def run_file_commands(line: str) -> CompletedProcess[str] | None:
    """None if it needs a real shell, or a file outside the folder. Then nothing has been done."""
    try:
        commands = _parse(line)
    except _NotUnderstood:
        return None
    status, printed = 0, ""
    for command in commands:
        if command.after == ";" or (command.after == "&&") == (status == 0):
            status, text = _run(command)
            printed += text
    return CompletedProcess(line, status, printed)


def _parse(line: str) -> list[_Command]:
    if _TOKEN.sub("", line):
        raise _NotUnderstood
    commands, after, tokens = [], ";", list[str]()
    for token in [*(t for t in _TOKEN.findall(line) if not t.startswith("#")), ";"]:
        if token not in ("&&", "||", ";"):
            tokens.append(token)
        elif tokens:
            commands.append(_command(after, tokens))
            after, tokens = token, []
    return commands


def _command(after: str, tokens: list[str]) -> _Command:
    kept = [token for token in tokens if not token.startswith("2>")]
    is_quiet, output = kept != tokens, None
    if len(kept) > 2 and kept[-2] in (">", ">>"):
        *kept, operator, target = kept
        output = _unquoted(target), "w" if operator == ">" else "a"
    name, *words = kept or [""]
    if name not in _PROGRAMS or {">", ">>"} & {*words}:
        raise _NotUnderstood
    flags, paths = _flags_and_paths(name, [*map(_unquoted, words)])
    places = [*(() if name == "echo" else paths), *(output or ())[:1]]
    is_outside = any(_is_outside(place) for place in places if place != "/dev/null")
    if is_outside or not re.fullmatch(_PROGRAMS[name][1], f"{flags} {len(paths)}"):
        raise _NotUnderstood
    return _Command(after, name, words, output, is_quiet)


def _is_outside(path: str) -> bool:
    return not Path(path).resolve().is_relative_to(Path.cwd())


def _flags_and_paths(name: str, words: list[str]) -> tuple[str, list[str]]:
    if name == "echo":  # its words are text, unless they come first
        return (words[0][1:], words[1:]) if words[:1] in (["-n"], ["-e"]) else ("", words)
    flags = "".join(word[1:] for word in words if word.startswith("-"))
    return flags, [word for word in words if not word.startswith("-")]


def _unquoted(word: str, quoted: Callable[[str], str] = str) -> str:
    return "".join(quoted(p[1:-1]) if p[0] in "'\"" else p for p in re.findall(_PIECE, word))


def _run(command: _Command) -> tuple[int, str]:
    matches = (sorted(glob.glob(_unquoted(word, glob.escape))) for word in command.words)  # noqa: PTH207
    pairs = zip(matches, command.words, strict=True)
    words = [word for found, typed in pairs for word in found or [_unquoted(typed)]]
    program, _, failure = _PROGRAMS[command.name]
    flags, paths = _flags_and_paths(command.name, words)
    status, text, errors = 0, "", ""
    # These go on with the next file after one that fails.
    for some in [[path] for path in paths] if command.name in _FILE_BY_FILE else [paths]:
        try:
            text += program(flags, some) or ""
        except (OSError, tarfile.TarError, zipfile.BadZipFile) as error:
            status, errors = failure, f"{errors}{command.name}: {error}\n"
    target, mode = command.output or ("/dev/null", "")
    if target != "/dev/null":
        try:
            with Path(target).open(mode, errors=_AS_BYTES, newline="") as file:
                file.write(text)
        except OSError as error:
            return 2, f"{error}\n"
    return status, ("" if command.output else text) + ("" if command.is_quiet else errors)


def _remove(flags: str, paths: list[str]) -> None:
    path = Path(paths[0])
    if "r" in flags.lower() and path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok="f" in flags)


def _sources_and_targets(paths: list[str]) -> list[tuple[Path, Path]]:
    *sources, target = paths
    if sources[1:] or target.endswith("/") or Path(target).is_dir():
        return [(Path(each), Path(target, each.rstrip("/").rpartition("/")[2])) for each in sources]
    return [(Path(sources[0]), Path(target))]


def _copy(flags: str, paths: list[str]) -> None:
    for source, target in _sources_and_targets(paths):
        if "r" in flags.lower() and source.is_dir():
            shutil.copytree(source, target, copy_function=shutil.copyfile, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, target)


def _move(_: str, paths: list[str]) -> None:
    for source, target in _sources_and_targets(paths):
        source.replace(target)


def _make_folder(flags: str, paths: list[str]) -> None:
    Path(paths[0]).mkdir(parents="p" in flags, exist_ok="p" in flags)


def _list(_: str, paths: list[str]) -> str:
    if len(paths) < 2 and Path(*paths).is_dir():
        paths = [path.name for path in Path(*paths).iterdir() if not path.name.startswith(".")]
    else:
        for path in paths:
            Path(path).stat()
    return "".join(f"{path}\n" for path in sorted(paths))


def _unzip(flags: str, paths: list[str]) -> None:
    name, *folder = sorted(paths, key=lambda path: not Path(path).is_file())  # -d may come first
    with zipfile.ZipFile(name) as archive:
        new = (m for m in archive.namelist() if "o" in flags or not Path(*folder, m).exists())
        archive.extractall(Path(*folder), new)


def _untar(_: str, paths: list[str]) -> None:
    name, *folder = paths
    with tarfile.open(name) as archive:
        archive.extractall(Path(*folder), filter="data")


_AS_BYTES = "surrogateescape"
_SOME, _SEVERAL = r"[1-9]\d*", r"([2-9]|\d\d+)"
_FILE_BY_FILE = ("cat", "mkdir", "rm", "rmdir", "touch")
# With the flags and the number of paths that are understood, and the status of a failure.
_PROGRAMS: dict[str, tuple[Callable[[str, list[str]], str | None], str, int]] = {
    "cat": (lambda _, p: Path(p[0]).read_bytes().decode(errors=_AS_BYTES), f" {_SOME}", 1),
    "cp": (_copy, f"[rRf]* {_SEVERAL}", 1),
    "echo": (lambda flags, words: " ".join(words) + "\n" * (not flags), r"n? \d+", 1),
    "ls": (_list, "1? [01]", 2),
    "mkdir": (_make_folder, f"p? {_SOME}", 1),
    "mv": (_move, f"f? {_SEVERAL}", 1),
    "pwd": (lambda *_: f"{Path.cwd()}\n", " 0", 1),
    "rm": (_remove, f"[rRf]* {_SOME}", 1),
    "rmdir": (lambda _, paths: Path(paths[0]).rmdir(), f" {_SOME}", 1),
    "tar": (_untar, "[zjv]*x[zjv]*f( 1|C 2)", 2),
    "touch": (lambda _, paths: Path(paths[0]).open("a").close(), f" {_SOME}", 1),
    "true": (lambda *_: None, " 0", 1),
    "unzip": (_unzip, "[qon]*( 1|d[qon]* 2)", 9),
}
