"""Code that a worker runs after the set-up cell, so that one message can do much.

It holds no secret, and whatever it returns is trusted no more than the student's own results.
"""

import builtins
import pickle
import types
from typing import Any


def _helpers(notebook: dict[str, Any]) -> Any:
    # Copies of the kit's functions, out of reach of a student who reuses a name such as `sum`.
    kit = dict(notebook)
    for name, value in notebook.items():
        if isinstance(value, types.FunctionType) and value.__globals__ is notebook:
            kit[name] = types.FunctionType(value.__code__, kit, name, value.__defaults__)
    shell = vars(builtins)["get_ipython"]()
    kit["_note_error"] = shell.note_error

    def uses(names: list[str], sources: list[str]) -> list[str]:
        """The global names that these functions and cells may reach."""
        seen: set[str] = set()
        codes = [getattr(notebook.get(name), "__code__", None) for name in names]
        codes += [shell.compile_cell(source) for source in sources]
        for code in codes:
            if isinstance(code, types.CodeType):
                codes += code.co_consts
                for name in set(code.co_names) - seen:
                    seen.add(name)
                    if getattr(notebook.get(name), "__globals__", None) is notebook:
                        codes.append(notebook[name].__code__)
        return sorted(seen)

    def replace(functions: dict[str, Any], sources: list[str], names: list[str]) -> dict[str, Any]:
        """Put other functions in place of the student's, and run some cells again."""
        notebook.update(functions)
        for source in sources:
            exec(shell.compile_cell(source), notebook)
        return {name: notebook[name] for name in names if name in notebook}

    def unpacked(given: Any) -> Any:
        # Pickles are quick, and a worker can trust its judge.
        return pickle.loads(given) if type(given) is bytes else given

    def call_each(function: Any, cases: Any) -> Any:
        """In columns, since a few long lists cross the channel faster than many short ones."""
        return [*zip(*kit["_call_each"](function, unpacked(cases)), strict=True)]

    def picture(function: Any, arguments: Any) -> Any:
        return kit["_picture"](function, unpacked(arguments))

    return {"_call_each": call_each, "_picture": picture, "uses": uses, "replace": replace}
