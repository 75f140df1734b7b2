"""What a whole lecture should have. A shortfall is advice to its author, and fails no build."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from regcourse.book.chapter import EVAL, MAGIC
from regcourse.slides.deck import Deck, Shown
from regcourse.slides.lecture import TEXT, Slide
from regcourse.slides.questions import Poll, are_close

MINUTES = (47, 53)
LONGEST_SLIDE = 5
QUESTIONS, FEWEST_OPTIONS, FEWEST_FIGURES, FEWEST_STEPS = 3, 3, 2, 3
FEWEST_WORDS_OF_NOTES, MOST_WORDS = 12, 60

CONSTANTS = {"0", "1", "2", "100"}  # as in formulas: n − 1, a square, a percentage
_NOT_TYPED = re.compile(r"\{[\w:]+\}`[^`]*`|hw\d+/\S+|^ *\d+\. |[_^]\{?\(?\d\b", re.M)
_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:\.\d+)?")
_MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.S)
_QUANTITY = re.compile(r"(-?\d+(?:\.\d+)?)[^\d]{0,15}")
_FOR_A_READER = re.compile(r"\b(?:tick|click|this chapter|this section)\b", re.I)


def shortfalls(deck: Deck) -> list[str]:
    path = deck.lecture.path
    return [f"{path}: {each}" for each in _of_lecture(deck)] + [
        f"{path}:{shown.slide.line}: {each}" for shown in deck.slides for each in _of_slide(shown)
    ]


def _of_lecture(deck: Deck) -> Iterator[str]:
    slides = deck.lecture.slides
    if not MINUTES[0] <= deck.lecture.minutes <= MINUTES[1]:
        yield f"it takes {deck.lecture.minutes:g} minutes: aim for {MINUTES[0]} to {MINUTES[1]}."
    if [slide.kind for slide in slides[1:2]] != ["opening"]:
        yield "start with the opening question, marked `:kind: opening`."
    if not any(slide.kind == "result" for slide in slides):
        yield "mark the main result with `:kind: result`."
    examples = [shown for shown in deck.slides if shown.slide.kind == "example"]
    if sum(shown.body.count('class="fragment"') for shown in examples) < FEWEST_STEPS:
        yield f"work the hand example in {FEWEST_STEPS} or more steps, marked `:kind: example`."
    if (asked := sum(len(shown.polls) for shown in deck.slides)) != QUESTIONS:
        yield f"it has {asked} questions for a show of hands, not {QUESTIONS}."
    figures = {part.text for slide in slides for part in slide.parts if part.kind == "figure"}
    if len(figures) < FEWEST_FIGURES:
        yield f"show {FEWEST_FIGURES} or more of the chapter's figures."
    can_move = re.search(r"(slider|drag)_figure\(", deck.source.page.text)
    if can_move and not any('class="movable"' in shown.body for shown in deck.slides):
        yield "show one of the chapter's movable figures."


def _of_slide(shown: Shown) -> Iterator[str]:
    slide = shown.slide
    if not 0 < slide.minutes <= LONGEST_SLIDE:
        yield f"give it `:minutes:`, up to {LONGEST_SLIDE}."
    if len(slide.notes.split()) < FEWEST_WORDS_OF_NOTES:
        yield "say what the speaker should do, after `Notes:`."
    written = " ".join(part.text for part in slide.parts if part.kind == TEXT)
    words = re.findall(r"[^\W\d_]{2,}", _MATHS.sub("", _NOT_TYPED.sub("", written)))
    if len(words) > MOST_WORDS:
        yield f"it has {len(words)} words: keep to one idea, in {MOST_WORDS} or fewer."
    typed = {n for text in slide.texts for n in _NUMBER.findall(_NOT_TYPED.sub("", text))}
    if typed := typed - CONSTANTS:
        yield f"{', '.join(sorted(typed))} typed by hand: use {{eval}} or {{quote}}."
    # A question of the lecture's own is meant to have numbers that the chapter lacks.
    if not slide.has("choices") and (typed := _typed_in_python(slide) - CONSTANTS):
        yield f"{', '.join(sorted(typed))} typed in Python: use a chapter's variable or quoted()."
    for poll in shown.polls:
        yield from _of_poll(poll)


def _typed_in_python(slide: Slide) -> set[str]:
    """In code that the room does not see. An index or key only picks what the chapter has."""
    hidden = [MAGIC.sub("", part.text) for part in slide.parts if part.kind in ("setup", "output")]
    fields = [" ".join(field.split()) for text in slide.texts for field in EVAL.findall(text)]
    trees = map(ast.parse, [*hidden, *(f'f"""{{ {field}}}"""' for field in fields)])
    return {number for tree in trees for number in _literals(tree)}


def _literals(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield str(node.value)
    for child in [node.value] if isinstance(node, ast.Subscript) else ast.iter_child_nodes(node):
        yield from _literals(child)


def _of_poll(poll: Poll) -> Iterator[str]:
    texts = [option.text for option in poll.options]
    if len(set(texts)) < max(FEWEST_OPTIONS, len(texts)):
        yield f"give its question {FEWEST_OPTIONS} or more options, all different."
    plain = (text.replace("−", "-").replace(",", "") for text in texts)
    numbers = [float(found[1]) for found in map(_QUANTITY.fullmatch, plain) if found]
    for one, other in combinations(numbers, 2):
        if are_close(one, other):
            yield f"its options {one:g} and {other:g} are too close to tell apart."
    if not all(option.right or option.why for option in poll.options):
        yield "give each wrong option a `why:`."
    if found := _FOR_A_READER.search(poll.text):
        yield f"its question says {found[0]!r}, which suits the book and not a room."
