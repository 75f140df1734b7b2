"""Reading a handed-in notebook leniently: editors add, drop and bend most of the format."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.errors import NotGradable
from autograder.files import digest_of
from autograder.results import printable

MAX_MB = 50
MAX_CELLS = 2000
MAX_SOURCE_MB = 2
MAX_NESTING = 100

_PICTURE_TYPES = ("image/png", "image/jpeg")
_INLINE_PICTURE = re.compile(r"(?<=\]\()data:(image/(?:png|jpeg));base64,([\w+/=]+)")
_FENCED = re.compile(r"^```\w*\n((?:(?!```).*\n)*)```", re.M)
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive or Word file", b"<": "a web page"}


@dataclass(eq=False)
class HandedCell:
    kind: str  # code, markdown or raw
    source: str
    grade_id: str = ""
    ids: tuple[str, ...] = ()
    pictures: list[dict[str, str]] = field(default_factory=list)  # as the student saved them
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def as_code(self) -> str:
        fenced = _FENCED.findall(self.source) if self.kind != "code" else []
        return "\n".join(fenced) or self.source


@dataclass
class HandedNotebook:
    cells: list[HandedCell]
    homework: str = ""  # what its metadata says, if that survived


def read_notebook(path: Path) -> HandedNotebook:
    if path.stat().st_size > MAX_MB << 20:
        raise NotGradable(f"{path.name} is larger than {MAX_MB} MB")
    content = path.read_bytes()
    try:
        return notebook_from(json.loads(content, strict=False))
    except RecursionError:
        raise NotGradable(f"{path.name} is nested more than {MAX_NESTING} deep") from None
    except ValueError as error:
        raise NotGradable(f"{path.name} {_what_it_is(content, error)}") from None
    except NotGradable as cause:
        raise NotGradable(f"{path.name} {cause}") from None


def notebook_from(document: Any) -> HandedNotebook:
    cells = _at(document, "cells")
    if not isinstance(cells, list):
        raise NotGradable("is not a notebook of format 4: it has no list of cells")
    if len(cells) > MAX_CELLS:
        raise NotGradable(f"has more than {MAX_CELLS} cells")
    _check_nesting(document)
    handed = [_cell(cell) for cell in cells if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in handed) > MAX_SOURCE_MB << 20:
        raise NotGradable(f"has more than {MAX_SOURCE_MB} MB of code and text")
    return HandedNotebook(handed, _text(_at(document, "metadata", "homework")))


def _what_it_is(content: bytes, error: ValueError) -> str:
    if not content.strip():
        return "is empty"
    for start, kind in _OTHER_FORMATS.items():
        if content.lstrip().startswith(start):
            return f"is {kind}, not a notebook"
    return f"is damaged or is not a notebook ({error})"


def _check_nesting(document: Any) -> None:
    level = [document]
    for _ in range(MAX_NESTING):
        inside = (node.values() if isinstance(node, dict) else node for node in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise NotGradable(f"is nested more than {MAX_NESTING} deep")


def _cell(cell: dict[str, Any]) -> HandedCell:
    ids = cell.get("id"), _at(cell, "metadata", "id"), _at(cell, "metadata", "cell_id")
    outputs, attached = cell.get("outputs"), cell.get("attachments")
    shown = [pictures_in(_at(out, "data")) for out in outputs] if isinstance(outputs, list) else []
    attached = attached if isinstance(attached, dict) else {}
    attachments = {_text(name): pictures_in(data) for name, data in attached.items()}

    def attach(picture: re.Match[str]) -> str:
        name = digest_of(picture[2].encode())
        attachments[name] = {picture[1]: picture[2]}
        return f"attachment:{name}"

    kind, source = _text(cell.get("cell_type")), _text(cell.get("source")).replace("\r\n", "\n")
    return HandedCell(
        kind=kind,
        # Some editors paste a photograph, say of a proof, into the text itself.
        source=source if kind == "code" else _INLINE_PICTURE.sub(attach, source),
        grade_id=_text(_at(cell, "metadata", "nbgrader", "grade_id")),
        ids=tuple(filter(None, map(_text, ids))),
        pictures=list(filter(None, shown))[:10],
        attachments=attachments,
    )


def pictures_in(bundle: Any) -> dict[str, str]:
    return {kind: data for kind in _PICTURE_TYPES if (data := _text(_at(bundle, kind)))}


def _at(node: Any, *keys: str) -> Any:
    for key in keys:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def _text(value: Any) -> str:
    if value is None:
        return ""
    parts = value if isinstance(value, list) else [value]
    text = "".join([part for part in parts if type(part) is str])
    return text if text.isascii() else printable(text, None)
