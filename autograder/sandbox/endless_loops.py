"""Noticing that a `while` loop will never end, so that nobody waits out its time limit.

A loop is endless once it is back at its top with all that can decide its course unchanged, or once
its counter can only move away from its limit. Where that cannot be told (its course depends on
chance, the clock, or an object that is not plain data), the time limit decides.
"""

import ast
import dis
import signal
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from autograder.sandbox.loop_analysis import (
    HIDDEN_STATE,
    CannotTell,
    counts_the_wrong_way,
    deciding_names,
    is_pure,
    values_of,
)

_EVERY = 0.1  # seconds of computing between looks
_BUDGET = 0.004  # seconds that one look may cost
_FOR_ITER = dis.opmap["FOR_ITER"]
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class LoopWatcher:
    def __init__(self, on_endless: Callable[[], object]) -> None:
        self.on_endless = on_endless
        self.cells: dict[str, list[ast.stmt]] = {}  # the student's code, by its file name
        self._left = 0.0

    def start(self) -> None:
        signal.signal(signal.SIGVTALRM, self._look)
        signal.setitimer(signal.ITIMER_VIRTUAL, _EVERY, _EVERY)

    def _look(self, _: int, frame: FrameType | None) -> None:
        frames = []
        while frame:
            frames += [frame] if frame.f_code.co_filename in self.cells else []
            frame = frame.f_back
        if len(sys._current_frames()) > 1 or callable(signal.getsignal(signal.SIGALRM)):
            return
        self._left = _BUDGET
        may_catch = any(each.f_code.co_exceptiontable for each in frames)
        for each in frames[:5]:
            if each.f_code.co_code[each.f_lasti :].startswith(_JUMP_TO_ITSELF):
                self.on_endless()  # `while True: pass`, of which a tracer is never told
            if not each.f_trace and (loops := self._loops_around(each)):
                each.f_trace = self._tracer(loops, may_catch)
                sys.settrace(self._on_call)

    def _loops_around(self, frame: FrameType) -> list[ast.While]:
        def holds(node: Any) -> bool:
            return node.lineno <= (frame.f_lineno or 0) <= node.end_lineno

        statements = filter(holds, self.cells[frame.f_code.co_filename])
        nodes = (node for statement in statements for node in ast.walk(statement))
        return [node for node in nodes if isinstance(node, ast.While) and holds(node)]

    def _on_call(self, *_: object) -> None:
        self._spend(1e-6)

    def _spend(self, seconds: float) -> None:
        self._left -= seconds
        if self._left < 0:
            sys.settrace(None)
            frame: FrameType | None = sys._getframe()
            while frame:
                frame.f_trace, frame = None, frame.f_back

    def _tracer(self, loops: list[ast.While], may_catch: bool) -> Callable[..., None]:
        seen: dict[ast.While, set[object]] = {loop: set() for loop in loops}
        deciding: dict[ast.While, set[str]] = {}

        def on_line(frame: FrameType, event: str, _: object) -> None:
            start = time.process_time()
            for loop in list(seen):
                if event == "return" or not loop.lineno <= frame.f_lineno <= (loop.end_lineno or 0):
                    del seen[loop]
                elif event == "line" and _is_at_top(frame, loop):
                    try:
                        if loop not in deciding:
                            if not may_catch and counts_the_wrong_way(loop, frame):
                                self.on_endless()
                            deciding[loop] = deciding_names(loop, frame, may_catch)
                        state = frame.f_lasti, self._state(values_of(deciding[loop], frame), set())
                    except (CannotTell, RecursionError, ValueError):
                        del seen[loop]
                        continue
                    if state in seen[loop]:
                        self.on_endless()
                    seen[loop].add(state)
            self._spend(time.process_time() - start + 2e-6)

        return on_line

    def _state(self, value: Any, entered: set[int]) -> object:
        """Equal for two values only if no code could tell them apart."""
        kind = type(value)
        if kind in (int, bool, str, type(None)):
            return kind, value
        if kind in (float, complex, range) or isinstance(value, np.number | np.bool_):
            return kind, repr(value)
        if kind is np.ndarray and value.dtype != object and value.nbytes < 10**6:
            return value.dtype, value.shape, hash(value.tobytes())
        if kind in (list, tuple, set, frozenset, dict) and len(value) < 5000:
            items = value.items() if kind is dict else value
            return kind, tuple(self._state(item, entered) for item in items)
        if kind is FunctionType and value.__code__.co_filename in self.cells:
            if id(value) in entered:
                return value
            entered.add(id(value))
            return value, self._state(_reached_by(value), entered)
        if is_pure(value):
            return id(value)
        raise CannotTell


def _is_at_top(frame: FrameType, loop: ast.While) -> bool:
    # A `for` on the same line keeps its place where no variable shows it.
    return frame.f_lineno == loop.lineno and frame.f_code.co_code[frame.f_lasti] != _FOR_ITER


def _reached_by(function: FunctionType) -> list[Any]:
    codes = [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        imports = dis.opmap["IMPORT_NAME"] in code.co_code[::2]
        if imports or any(map(HIDDEN_STATE.search, code.co_names)):
            raise CannotTell
    names = [name for code in codes for name in code.co_names]
    shared = [cell.cell_contents for cell in function.__closure__ or ()]
    own = function.__defaults__, function.__kwdefaults__, vars(function)
    return [*map(function.__globals__.get, names), *shared, *own]
