"""Reading _toc.yml as people edit it, with a message for each slip that would lose a page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from autograder.errors import CourseError

_ADVICE = "Write each page as `- file: chapters/NAME`, indented like its neighbours, with spaces."


class Entry(NamedTuple):
    file: str
    title: str = ""  # in place of the page's own
    part: str = ""
    numbered: bool = False


def read_entries(toc: Path, text: str) -> Iterator[Entry]:
    """The front page, and then every page that is listed."""
    import yaml

    try:
        _refuse_repeated_keys(toc, yaml.compose(text, yaml.SafeLoader))
        listed = yaml.safe_load(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        raise CourseError(f"{toc} cannot be read{place}. {_ADVICE}") from error
    if not isinstance(listed, dict) or not listed.get("root"):
        raise CourseError(f"{toc} needs the line `root: chapters/index`, for the front page.")
    _refuse_other_keys(toc, listed, "format root title defaults options parts chapters")
    yield Entry(str(listed["root"]))
    options = listed.get("options") or listed.get("defaults")
    numbered = isinstance(options, dict) and options.get("numbered")
    for part in [{"chapters": listed.get("chapters")}, *_as_list(listed.get("parts"))]:
        if not isinstance(part, dict) or "file" in part:  # its part's heading has been deleted
            part = {"chapters": [part]}
        _refuse_other_keys(toc, part, "caption numbered chapters maxdepth")
        for entry in _as_list(part.get("chapters")):
            entry = entry if isinstance(entry, dict) else {"file": entry}
            _refuse_other_keys(toc, entry, "file title")
            if file := str(entry.get("file") or "").strip():
                title, caption = str(entry.get("title") or ""), str(part.get("caption") or "")
                yield Entry(file, title, caption, bool(part.get("numbered", numbered)))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] * bool(value)


def _refuse_other_keys(toc: Path, mapping: dict[str, Any], known: str) -> None:
    for key in mapping:
        if key not in known.split():
            choices = ", ".join(f"`{each}:`" for each in known.split())
            raise CourseError(f"{toc} has `{key}:` where only {choices} can stand. {_ADVICE}")


def _refuse_repeated_keys(toc: Path, node: Any) -> None:
    """YAML keeps only the last, so a part that lost its first line would replace the one above."""
    if node is not None and node.id == "sequence":
        for item in node.value:
            _refuse_repeated_keys(toc, item)
    elif node is not None and node.id == "mapping":
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise CourseError(
                    f"{toc} has a second `{key.value}:` at line {key.start_mark.line + 1}. "
                    "Each part starts with `- caption:`, and each page with `- file:`."
                )
            seen.add(str(key.value))
            _refuse_repeated_keys(toc, value)
