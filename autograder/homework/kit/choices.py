"""Reading and judging a choice among options."""

import contextlib
import io
import re
from typing import Any

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.credit import _SLIP, _holds, _same, _Unmet, require


def as_choice(value: Any) -> Any:
    """The option that was typed, in lower case: "C." and "C, because it is" both give "c".

    "True" and "False" give booleans. Text that offers several options is left whole.
    """
    if isinstance(value, (list, tuple)) and len(value) == 1:
        value = value[0]
    if callable(value):  # the class or function that an option names, typed without quotes
        value = getattr(value, "__name__", value)
    if not isinstance(value, str):
        return value
    text = " ".join(value.casefold().split())
    reason = r"(?:[.,:;)]+ | [-\u2013\u2014]+ | (?=because |since ))(?!or |and )(?=.*\w \w).*"
    remark = r" ?\((?!or |and ).*\)\.?"
    typed = re.fullmatch(rf"(?:option )?\(?([\w-]+)(?:[.)]*|{reason}|{remark})", text)
    option = typed[1] if typed else text
    return {"true": True, "false": False}.get(option, option)


def printed_case(name: str, show: Any, *arguments: Any) -> str:
    """What `show(*arguments)` prints from "name:" up to the next line that is not indented."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        show(*arguments)
    found = re.findall(rf"(?m)^{name}:(.*(?:\n .*)*)", printed.getvalue())
    return " ".join(found[0].split())


def _meant(typed: Any, options: dict[str, str]) -> "str | None":
    """The option that was typed, misspelt, or called by the first word of its description."""
    import difflib  # here, since only a wrong answer needs it

    spellings = {text.split()[0].casefold(): key for key, text in options.items() if len(key) == 1}
    spellings |= {as_choice(key): key for key in options}
    if not isinstance(typed, str) or re.search(" or |/|,", typed):
        return None
    nearest = difflib.get_close_matches(typed, spellings, 1, 0.7 if len(typed) > 4 else 1)
    return spellings[nearest[0]] if nearest else None


def assert_choice(
    value: Any,
    expected: Any,
    why: str,
    *,
    among: Any = tuple,
    options: "dict[str, str] | None" = None,
    case: Any = None,
) -> None:
    """A choice is right, as `as_choice` reads it. `why` is the fact that decides it.

    `among()` gives all the choices of a question, whose right answers must not all be the same.
    `options` says of each option what it does, and `case()` gives the student's own case.
    """

    def is_chosen(other: Any) -> bool:
        return _same(as_choice(value), as_choice(other))

    is_constant = _holds(lambda: len(among()) > 2 and all(map(is_chosen, among())))
    if is_chosen(expected):
        require(not is_constant, "You gave one answer to every case, which earns nothing.")
        return
    said = f"You chose {_in_words(value)}."
    if options:
        meant = _meant(as_choice(value), options)
        misspelt = f"{said} That is nearest to the right option, which is written {meant!r}."
        require(meant != expected, misspelt, _SLIP * (not is_constant))
        listed = f"That is not one of the options, which are {', '.join(map(repr, options))}."
        said += f" {options[meant] if meant else listed}"
    if case:
        said = f"Your case: {case()}\n{said}"
    raise _Unmet(f"{said}\n{why}")
