"""How much work a variant is, so that every student's numbers can be held to the same amount."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from regcourse.practice.bank.variant import Variant
from regcourse.practice.bank.wording import NUMBER

LEEWAY = 0.12  # of the usual count of digits, and never less than one digit


class Form(NamedTuple):
    steps: int
    minus_signs: int  # in the question
    is_negative: bool  # the answer
    needs_rounding: bool

    @classmethod
    def of(cls, variant: Variant) -> "Form":
        answer = variant.answer
        return cls(
            len(variant.steps), variant.text.count("−"), answer < 0, round(answer, 6) != answer
        )


def digits_written(variant: Variant) -> int:
    """The significant digits in the worked solution: 0.25 and 2500 are as much work as 25."""
    numbers = NUMBER.findall(" ".join(variant.steps))
    return sum(len(number.replace(".", "").strip("−0")) or 1 for number in numbers)


@dataclass(frozen=True)
class Difficulty:
    form: Form
    digits: int

    @classmethod
    def usual_in(cls, variants: Sequence[Variant]) -> "Difficulty":
        form = Counter(map(Form.of, variants)).most_common(1)[0][0]
        return cls(form, median_low(digits_written(v) for v in variants if Form.of(v) == form))

    def fits(self, variant: Variant) -> bool:
        leeway = max(1, round(LEEWAY * self.digits))
        return (
            Form.of(variant) == self.form and abs(digits_written(variant) - self.digits) <= leeway
        )
