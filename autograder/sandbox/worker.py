"""The process that holds one student's notebook, and answers the judge's requests about it."""

import __future__

import ast
import errno
import inspect
import io
import linecache
import marshal
import os
import pickle
import random
import re
import resource
import sys
import types
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import TooLarge, encode
from autograder.sandbox.endless_loops import LoopWatcher
from autograder.sandbox.figures import close_figures
from autograder.sandbox.forgiving import ForgiveImports, forgive_annotations
from autograder.sandbox.ipython_stub import Shell, additions, parse
from autograder.sandbox.kept_arguments import seed_global_generators
from autograder.sandbox.libraries import KERNEL
from autograder.sandbox.library_copies import ReceivedCopies
from autograder.sandbox.limits import DISK_FAULT, ENDLESS_LOOP, OUT_OF_MEMORY
from autograder.sandbox.newer_python import feature_lacked, supply_functions
from autograder.sandbox.operations import run_special_method
from autograder.sandbox.rpc import Endpoint, describe, raises_warnings
from autograder.sandbox.running_tests import run_tests

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_MAY_ANNOTATE = re.compile(r"->|[\w)] *:[ (]*[A-Za-z_]")
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENFILE, errno.EROFS)
MAX_OUTPUT = 5000  # characters kept of each cell
_GIVEN: dict[str, types.CodeType] = {}


def compile_given(sources: Mapping[str, str]) -> None:
    """Before the fork, so that no worker has to be sent the long set-up cell."""
    for name, source in sources.items():
        _GIVEN[name] = compile(source, f"<{name}>", "exec", dont_inherit=True)


class Output(io.TextIOBase):
    """Standard output that keeps only its beginning."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_OUTPUT:
            self.text += text[: MAX_OUTPUT + 1]
        return len(text)

    def close(self) -> None:
        pass

    def reconfigure(self, **options: object) -> None:
        pass

    def take(self) -> str:
        text, self.text = self.text, ""
        return text if len(text) <= MAX_OUTPUT else f"{text[:MAX_OUTPUT]}\n[output cut]\n"


class Worker(Endpoint):
    def __init__(self, channel: Channel, memory_mb: int) -> None:
        super().__init__(channel)
        # Pickling and dataclasses look for a notebook's definitions in `__main__`.
        sys.modules["__main__"] = notebook = types.ModuleType("__main__")
        self.namespace = vars(notebook)
        self.snapshots: dict[int, dict[str, Any]] = {}
        self.functions: dict[str, Any] = {}
        self.received = ReceivedCopies()
        self.shell = Shell(self.namespace, self.before_reporting)
        self.loops = LoopWatcher(lambda: os._exit(ENDLESS_LOOP))
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._only_shows = False  # whether the statement now running can change no answer
        self.output = Output()
        self.nearly_full = _peak_memory_mb() + 0.9 * memory_mb
        self.handlers |= {
            "in turn": self.serve_in_turn,
            "given": self.run_given,
            "cell": self.run_cell,
            "snapshot": self.snapshot,
            "recall functions": self.recall_functions,
            "changed since": self.changed_since,
            "restore": self.restore,
            "share generators": self.kept.add_global_generators,
            "run tests": partial(run_tests, self.namespace, self.before_reporting),
            "raises warnings": raises_warnings,
            "attribute": getattr,
            "special": run_special_method,
        }

    def work(self) -> NoReturn:
        _fix_random_numbers()
        self.loops.start()
        if kernel := sys.modules.get(KERNEL):
            self.handlers = kernel.SHELL.start(self.loops, self.before_reporting)
        else:
            self.shell.install()
            supply_functions()
            sys.stdout = sys.stderr = self.output
        while True:
            self.serve(self.receive())

    def serve_in_turn(self, requests: list[Any]) -> None:
        for request in requests:
            self.serve(request)

    def before_reporting(self, error: BaseException) -> None:
        # What filled the memory may still hold it, so the judge must start again without it.
        if isinstance(error, MemoryError):
            os._exit(OUT_OF_MEMORY)
        for each in (error, error.__cause__, error.__context__):
            if isinstance(each, OSError) and each.errno in _DISK_FAULTS:
                os._exit(DISK_FAULT)
            self._note_lack(each)

    def _note_lack(self, error: BaseException | None) -> None:
        if error and not self._only_shows and (feature := feature_lacked(error)):
            self.send("tell", "lacks", feature)

    def resolve(self, owner: str, reference: Any, *traits: Any) -> Any:
        if owner != "copy":
            return super().resolve(owner, reference, *traits)
        copy = pickle.loads(bytes.fromhex(reference))  # a worker can trust its judge
        if not traits:
            return copy
        for part, original in zip(copy, traits, strict=True):  # the object, then those inside it
            self.received.add(part, original)
        return copy[0]

    def refer(self, value: Any) -> list[Any]:
        reference = super().refer(value)
        if self.is_copy(value):
            return ["copy of", self.received.original_of(value), *reference[1:]]
        return reference

    def is_copy(self, value: object) -> bool:
        return self.received.original_of(value) is not None

    def serve_call(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        # A function that draws on "the current figure" must not find the last call's there.
        if getattr(function, "__globals__", None) is self.namespace:
            close_figures()
        try:
            return super().serve_call(function, args, kwargs)
        finally:
            for copy in self.received.changed():
                self.send("tell", "changed copy", copy)

    def run_given(self, code: str | bytes) -> str:
        """Run the master's code: compiled, or by the name that `compile_given` knows."""
        exec(_GIVEN[code] if isinstance(code, str) else marshal.loads(code), self.namespace)
        close_figures()
        return self.output.take()

    def run_cell(
        self, source: str, skipped: list[int], known: tuple[list[str], list[str]] | None
    ) -> tuple[str, list[str], bool]:
        """Run each top-level statement even if an earlier one failed.

        For a locked cell, `known` holds its texts and the given names: see `additions`.
        Returns the output, the errors, and whether the cell is Python at all.
        """
        errors, is_python = [], True
        try:
            statements = parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            statements, is_python = [], False
            errors.append(f"{type(error).__name__}: {describe(error)}")
        if known is not None:
            statements = additions(statements, *known)
        name = f"<cell {len(self.loops.cells) + 1}>"
        self.loops.cells[name] = statements
        linecache.cache[name] = len(source), None, source.splitlines(True), name  # for `inspect`
        for number, statement in enumerate(statements):
            if number in skipped:
                continue
            self.send("tell", "statement", number, statement.lineno)
            self._only_shows = _only_shows(statement)
            try:
                self._run(statement, source, name, show=number == len(statements) - 1)
            except BaseException as error:
                self.before_reporting(error)
                errors.append(f"line {statement.lineno}: {type(error).__name__}: {describe(error)}")
            if _peak_memory_mb() > self.nearly_full:
                os._exit(OUT_OF_MEMORY)
        self._only_shows = False
        close_figures()
        errors += [f"the grader has no package {name}" for name in self.shell.missing_packages]
        self.shell.missing_packages.clear()
        return self.output.take(), errors, is_python

    def _run(self, statement: ast.stmt, source: str, name: str, show: bool) -> None:
        if show and isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), name, "eval", self._flags, True)
        else:
            tree = ast.Module([statement], [])
            if "import" in source and not _imports_what_is_loaded(statement):
                tree = ForgiveImports().visit(tree)
            if _MAY_ANNOTATE.search(source) and not self._flags & _LAZY_ANNOTATIONS:
                forgive_annotations(tree)
            code = compile(tree, name, "exec", self._flags, True)
        self._flags |= code.co_flags & _LAZY_ANNOTATIONS
        value = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            value = self._event_loop.run_until_complete(value)
        if value is not None:
            self.namespace["_"] = value
            self.output.write(f"{value!r}\n")
        if isinstance(statement, ast.FunctionDef):
            self.functions[statement.name] = self.namespace[statement.name]

    @cached_property
    def _event_loop(self) -> Any:
        import asyncio

        return asyncio.new_event_loop()

    def recall_functions(self) -> None:
        """Undo lines such as `mae = mae(y, p)`, which reuse a function's name for a result."""
        for name, function in self.functions.items():
            if not callable(self.namespace.get(name)):
                self.namespace[name] = function

    def changed_since(self, key: int, names: list[str]) -> bool:
        then, now = self.snapshots[key], self.namespace
        watched = set(names)
        for name in names:
            watched |= _names_used(now.get(name), now, set())
        return any(then.get(name) is not now.get(name) for name in watched)

    def snapshot(self, key: int, names: list[str]) -> dict[str, Any]:
        """Remember what every name means now, and return the values of the wanted ones."""
        self.snapshots[key] = dict(self.namespace)
        values = {}
        for name in self.namespace.keys() & names:
            values[name] = value = self.namespace[name]
            try:
                if type(value) not in (types.FunctionType, float):
                    encode(value, self.refer, self.link)
            except TooLarge:
                values[name] = object()
        return values

    def restore(self, key: int) -> None:
        self.kept.clear()
        self.originals.watched.clear()
        self.received = ReceivedCopies()
        self.namespace.clear()
        self.namespace.update(self.snapshots[key])


def _only_shows(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print" | "display"))):
            return True
    return False


def _imports_what_is_loaded(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import) and all(a.name in sys.modules for a in statement.names)


def _names_used(function: Any, namespace: dict[str, Any], seen: set[str]) -> set[str]:
    """The global names that a function of the notebook may reach, through its helpers too."""
    if isinstance(function, types.FunctionType) and function.__globals__ is namespace:
        codes = [function.__code__]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, types.CodeType)]
            for name in set(code.co_names) - seen:
                seen.add(name)
                _names_used(namespace.get(name), namespace, seen)
    return seen


def _peak_memory_mb() -> float:
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def _fix_random_numbers() -> None:
    """Unseeded code must earn the same mark on every run."""
    seed_global_generators()
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]
