"""What a quick check knows: public examples, what known mistakes give, and check digits.

The build writes these into the set-up cell. They hold results, and never a solution's code.
"""

import contextlib
import functools
import io
import itertools
import warnings
from typing import Any

import numpy as np

from autograder.homework.kit.calls import _as_typed, _in_words
from autograder.homework.kit.closeness import as_built_in
from autograder.homework.kit.comparison import _Comparison
from autograder.homework.kit.credit import _holds, _same
from autograder.homework.kit.evidence import _is_distinctive
from autograder.homework.kit.personal import _class, _version
from autograder.homework.kit.source_text import _from_code

_EXAMPLES = "{}"
_MARK_LENGTH = 6  # so that a wrong number hardly ever has the mark of a known one
_BEFORE_THE_ID = "Your answer fits the numbers shown before an id is typed, and not your own."
_MAY_PASS = "The check found no fault in the other numbers, though it misses about 1 in 16."
_FACTORS = {
    -1: "has the wrong sign",
    100: "is about 100 times too large, like a percentage for a fraction",
    0.01: "is about 100 times too small, like a fraction for a percentage",
}


@functools.cache
def _examples_in(text: str) -> dict[str, Any]:
    return _from_code(text)


def _check_digit(value: Any, salt: str, length: int = 1) -> str:
    """One number in 16 shares a digit: enough to catch a slip, too little to find the answer."""
    import hashlib  # here, since the grader has no use for it

    digits = np.rint(100 * np.asarray(as_built_in(value), dtype=float)).ravel() + 0
    return hashlib.sha256(f"{salt}{digits.tolist()}".encode()).hexdigest()[:length]


def _mistake_mark(value: Any, name: str) -> str:
    """Of three decimals, since two often agree by chance."""
    return _check_digit(10 * np.asarray(as_built_in(value), dtype=float), name, _MARK_LENGTH)


def _value_of(expression: str, names: dict[str, Any]) -> Any:
    try:
        with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
            warnings.simplefilter("ignore")
            return eval(expression, names)
    except Exception as error:
        return error


def _named(mistake: dict[str, str]) -> str:
    link = f" ({_class.book}{mistake['path']})" if _class.book and mistake["path"] else ""
    reading = f"{mistake['section']}{link}.".replace("?.", "?")
    told = f"{mistake['title']}. {mistake['explanation']} Reread {reading}"
    return (
        f"Your answer matches a known mistake, though you may have come to it another way: {told}"
    )


def _function_faults(known: dict[str, Any], names: dict[str, Any]) -> list[str]:
    theirs = functools.cache(lambda expression: _value_of(expression, names))
    for mistake, rows in known["mistakes"]:
        if all(_same(theirs(call), wrong) for call, wrong, _ in rows):
            call, _, right = next(row for row in rows if not _same(row[1], row[2]))
            call, yours = _as_typed(call, _in_words(theirs(call)))
            return [f"{call} → {yours}; expected: {_in_words(right)}.", _named(mistake)]
    for name, cases, rights in known["cases"]:
        comparison = _Comparison(eval(name, names), name)
        reason, share = comparison.credit(cases, rights)
        if share < 1 and (example := comparison.example(cases, rights)):
            return ["{} → {}; expected: {}.".format(*example), reason]
    for call, right in known["examples"]:
        if not _same(theirs(call), right):
            if isinstance(theirs(call), (NotImplementedError, NameError)):
                raise theirs(call)
            return [f"{call} → {_in_words(theirs(call))}; expected: {_in_words(right)}."]
    return []


def _value_form(entries: Any, name: str, mark: str, allowed: list[str]) -> str:
    """The right value has this `mark`, and its entries have the check digits `allowed`."""
    for factor, words in _FACTORS.items():
        undone = entries / factor
        # Two decimals say too little of a small number.
        if np.abs(undone).max() >= 0.05 and _check_digit(undone, name, _MARK_LENGTH) == mark:
            return words
    if _same(entries, np.round(entries, 1)) and not _same(entries, np.rint(entries)):
        longer = (
            [y for y in x + np.arange(-4, 5) / 100 if _check_digit(y, name) in digits]
            for x, digits in zip(entries, allowed, strict=False)
        )
        if any(_check_digit(row, name, _MARK_LENGTH) == mark for row in itertools.product(*longer)):
            return "is not right, though more decimals may mend it"
    return "is not right"


def _fits_blank_id(known: dict[str, Any], names: dict[str, Any]) -> bool:
    """Whether every number was worked out before an id was typed. One can fit by chance."""
    values = {name: eval(name, names) for name in known["values"]}
    for name, (_, label, _, _) in known["values"].items():
        marks, blank = known["marks"][name].split(), _version("", label) if label else 0
        mark = marks[blank]
        is_common = len(values) == 1 and marks.count(mark) > 1  # one of a few possible answers
        if is_common or _check_digit(values[name], name, _MARK_LENGTH) != mark:
            return False
        # Versions that share most of their data often share two decimals too.
        if _mistake_mark(values[name], name)[0] != known["finer"][name][blank]:
            return False
    return _is_distinctive(np.round(np.hstack([*map(np.ravel, values.values())]), 2))


def _value_faults(known: dict[str, Any], names: dict[str, Any]) -> list[str]:
    faults, passed = [], []
    for name, (seed, label, digits, mistakes) in known["values"].items():
        value = eval(name, names)
        version = _version(names[seed], label) if label else 0
        allowed = digits.split()[version].split(",")
        try:
            entries = np.asarray(value, dtype=float).ravel()
        except (TypeError, ValueError):
            entries = np.array([])
        if isinstance(value, str) or len(entries) != len(allowed):
            form = "one number" if len(allowed) == 1 else f"{len(allowed)} numbers"
            faults.append(f"{name} should be {form}.")
        elif off := [x for at, x in enumerate(entries) if _check_digit(x, name) not in allowed[at]]:
            if _holds(_fits_blank_id, known, names):
                return [_BEFORE_THE_ID]
            words = _value_form(entries, name, known["marks"][name].split()[version], allowed)
            faults.append(f"{name} = {_in_words(value)} {words}.")
            mark = _mistake_mark(value, name)
            named = {_named(words) for words, by in mistakes if by.split()[version] == mark}
            if len(named) == 1 and _is_distinctive(np.round(off, 2)):
                faults += named
        else:
            passed.append(name)
    return faults + [_MAY_PASS] * bool(faults and passed)


def _example_faults(what: str, names: dict[str, Any]) -> list[str]:
    """What the public examples of one quick check find wrong."""
    known = _examples_in(_EXAMPLES).get(what)
    if not known:
        return []
    return [
        fault for fault in _function_faults(known, names) + _value_faults(known, names) if fault
    ]
