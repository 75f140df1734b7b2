"""Reading and judging a choice among options."""

import re
from typing import Any

from autograder.homework.kit.calls import _in_words
from autograder.homework.kit.credit import _holds, _same, require


def as_choice(value: Any) -> Any:
    """The option that was typed, in lower case: "C." and "C, because it is" both give "c".

    "True" and "False" give booleans. Text that offers several options is left whole.
    """
    if not isinstance(value, str):
        return value
    text = " ".join(value.casefold().split())
    reason = r"(?:[.,:;)]+ | [-\u2013\u2014]+ | (?=because |since ))(?!or |and )(?=.*\w \w).*"
    remark = r" ?\((?!or |and ).*\)\.?"
    typed = re.fullmatch(rf"(?:option )?\(?([\w-]+)(?:[.)]*|{reason}|{remark})", text)
    option = typed[1] if typed else text
    return {"true": True, "false": False}.get(option, option)


def assert_choice(value: Any, expected: Any, why: str, *, among: Any = tuple) -> None:
    """A choice is right, as `as_choice` reads it. `why` is what a wrong one overlooks.

    `among()` gives all the choices of a question, whose right answers must not all be the same.
    """

    def is_chosen(other: Any) -> bool:
        return _same(as_choice(value), as_choice(other))

    is_constant = _holds(lambda: len(among()) > 2 and all(map(is_chosen, among())))
    require(is_chosen(expected), f"You chose {_in_words(value)}. {why}")
    require(not is_constant, "You gave one answer to every case, which earns nothing.")
