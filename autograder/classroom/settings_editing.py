"""Writing into class.toml, leaving the instructor's comments and layout as they are."""

import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

import tomlkit

from autograder.classroom.folder import ClassFolder
from autograder.classroom.settings import parse_settings, read_settings_text
from autograder.files import write_whole


def write_hand_in_times(
    folder: ClassFolder,
    homework: str,
    times: Mapping[str, str | None],
    student_of: Callable[[str], str],
) -> None:
    """By student id; None removes the entry. Nothing is written unless the result is valid."""
    text = read_settings_text(folder)
    document = tomlkit.parse(text)
    section = document.setdefault("handed_in", tomlkit.table())
    typed = next((key for key in section if folder.homework_named(key) == homework), homework)
    stated = _paths(tomllib.loads(text).get("handed_in", {}).get(typed, {}))
    present = {student_of(".".join(path)): path for path in stated}
    for student, time in times.items():
        if path := present.get(student):
            table: MutableMapping[str, Any] = section[typed]
            for key in path[:-1]:
                table = table[key]
            if time:
                table[path[-1]] = time
            else:
                del table[path[-1]]
        elif time and typed in section:
            section[typed][student] = time
        elif time:
            section[tomlkit.key([typed, student])] = time
    _write(folder, document)


def write_resit(folder: ClassFolder, first: str, resit: str) -> None:
    """Unless it is there already."""
    text = read_settings_text(folder)
    if parse_settings(text, folder).term.resits.get(first) != resit:
        document = tomlkit.parse(text)
        term = document.setdefault("term", tomlkit.table())
        term.setdefault("resits", tomlkit.inline_table())[first] = resit
        _write(folder, document)


def _write(folder: ClassFolder, document: tomlkit.TOMLDocument) -> None:
    text = tomlkit.dumps(document)
    parse_settings(text, folder)
    is_crlf = b"\r\n" in folder.settings.read_bytes()
    write_whole(folder.settings, text.replace("\n", "\r\n") if is_crlf else text)


def _paths(table: dict[str, Any]) -> list[tuple[str, ...]]:
    return [
        (key, *rest)
        for key, value in table.items()
        for rest in (_paths(value) if isinstance(value, dict) else [()])
    ]
