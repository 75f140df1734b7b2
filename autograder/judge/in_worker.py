"""Code that a worker runs after the set-up cell, so that one message can do much.

It holds no secret, and whatever it returns is trusted no more than the student's own results.
"""

import builtins
import marshal
import pickle
import traceback
import types
import warnings
from functools import partial
from typing import Any


def _helpers(notebook: dict[str, Any]) -> Any:
    # Copies of the kit's functions, out of reach of a student who reuses a name such as `sum`.
    kit = dict(notebook)
    for name, value in notebook.items():
        if isinstance(value, types.FunctionType) and value.__globals__ is notebook:
            kit[name] = types.FunctionType(value.__code__, kit, name, value.__defaults__)
    shell = vars(builtins)["get_ipython"]()
    kit["_note_error"], plain_share = shell.note_error, kit["_share"]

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

    def test_names(given: list[Any], needs: set[str]) -> dict[str, Any]:
        """What the set-up and data cells define, made anew, and the student's answers."""
        names: dict[str, Any] = {"__name__": "hidden_tests", "plt": kit["plt"]}
        for code in given:
            exec(code, names)
        vars(names["_class"]).update(vars(kit["_class"]))
        names.update({name: notebook[name] for name in needs & notebook.keys()})
        return names

    def run_tests(code: bytes, seed: dict[str, Any]) -> Any:
        """The cell's last value, and each test's share and fault. Under "" is the cell's own."""
        given, needs, steps, last, tests, needs_pytest = marshal.loads(code)
        names = test_names(given, needs) if given else notebook
        faults: dict[str | None, tuple[str, str, bool]] = {}

        def share_of(error: Any, test: str | None = None) -> Any:
            if error:
                codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
                inside = next((each.co_name for each in codes if each.co_name in tests), None)
                kind = next(k for k in type(error).__mro__ if k.__module__ == "builtins")
                is_students = any(each.co_filename.startswith("<cell ") for each in codes)
                faults[inside if test is None else test] = kind.__name__, f"{error}", is_students
                shell.note_error(error)
            return plain_share(error)

        def attempt(function: Any, test: str) -> Any:
            try:
                with warnings.catch_warnings(action="ignore"):
                    function()
            except BaseException as error:
                return share_of(error, test)
            return 1

        names.update(seed)
        score: list[str] = []
        script: list[Any] = [partial(exec, step, names) for step in steps]
        script.append(lambda: score.append(repr(eval(last or "None", names))))
        if any(attempt(step, "") < 1 for step in script) or last:
            return "".join(score), {}, faults
        if not needs_pytest:
            return "", {test: attempt(names[test], test) for test in tests}, faults
        kit["_share"] = share_of
        caller = types.SimpleNamespace(f_globals=names, f_code=steps[-1])
        return "", kit["_run_cell"](caller)[1], faults

    def raises_warnings() -> bool:
        return any(action == "error" and not module for action, _, _, module, _ in warnings.filters)

    helpers = {each.__name__: each for each in (uses, replace, run_tests, raises_warnings)}
    return helpers | {"_call_each": call_each, "_picture": picture}
