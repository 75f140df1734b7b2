"""Simpler inputs, made by changing an input's draws, so that they are as valid as it was."""

from typing import Any

from autograder.homework.kit.calls import _as_result
from autograder.homework.kit.inputs import _PUBLIC_SIZES, _call_locally, _cases, _Draw
from autograder.homework.kit.source_text import _as_code

_TRIED = 16  # simpler inputs in one round
_PLAIN_DRAW = 0.45  # gives a small whole number with no sign


class _Replay(_Draw):
    """Notes its draws, and takes them from `waiting` while any are left."""

    def make(self, inputs: Any, turn: int, n: int, draws: Any = ()) -> tuple[Any, Any]:
        """An input, and the recipe that makes it again."""
        self.begin(turn, n, True)
        self.waiting = [*draws][::-1]
        self.drawn: list[float] = []
        case = inputs(self)
        return case if isinstance(case, tuple) else (case,), (turn, n, (*self.drawn,))

    def random(self) -> float:
        self.drawn.append(self.waiting.pop() if self.waiting else super().random())
        return self.drawn[-1]


def _changed_recipes(turn: int, n: int, draws: Any) -> list[Any]:
    """Shorter, in whole numbers and lists, or with one draw dropped or made plain."""
    turns = dict.fromkeys([turn - turn % 4, turn])
    found = [(t, k, draws[skip:]) for t in turns for k in range(1, n + 1)[:4] for skip in range(4)]
    for at in range(len(draws))[:12]:
        found.append((turn, max(n - 1, 1), draws[:at] + draws[at + 1 :]))
        found.append((turn, n, (*draws[:at], _PLAIN_DRAW, *draws[at + 1 :])))
    return found


def _simpler(solution: Any, inputs: Any, case: Any) -> tuple[list[Any], list[Any]]:
    """Inputs that are shorter to write than this public one, shortest first, with their results."""
    public = _cases(solution, inputs, True)[0]
    recipes, made = solution.__dict__.setdefault("shrunk", {}).setdefault(id(public), ({}, {}))
    seed, text = f"{solution.__name__}/{inputs.__name__}/True", _as_code(case)
    if not recipes:
        draw = _Replay(seed)
        drawn = (draw.make(inputs, turn, n) for turn, n in enumerate(_PUBLIC_SIZES))
        recipes.update((_as_code(each), recipe) for each, recipe in drawn)
    if text not in made:
        hidden = {_as_code(each) for each in _cases(solution, inputs, False)[0]}
        draw, found = _Replay(seed + text), {}
        for changed in _changed_recipes(*recipes[text]):
            other, recipe = draw.make(inputs, *changed)
            if len(written := _as_code(other)) < len(text) and written not in hidden:
                found[written] = other
                recipes.setdefault(written, recipe)
        ordered = sorted(found, key=len)
        cases = [found[each] for each in ordered[:: 1 + len(ordered) // _TRIED]]
        made[text] = cases, [_as_result(*each) for each in _call_locally(solution, cases)]
    return made[text]
