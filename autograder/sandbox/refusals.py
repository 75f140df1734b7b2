"""What a test tried that cannot cross the channel, kept so that its author can be told.

Many such attempts raise nothing: `==` is just false. So they are noted as they happen.
"""

_noted: dict[str, None] = {}

PLAIN_OPERAND = (
    "a student's `==`, `<`, `in` and arithmetic run only between two of the student's objects, "
    "and never on a value of the test's"
)
CHANGE = "a change to this library's object does not reach the test; have the answer return it"
BUILT_IN_METHOD = "a text or number keeps its built-in methods, though its class replaces them"
INTERNALS = "a student's class or function cannot be inspected, as by `issubclass` or `inspect`"
PICKLE = "a student's object cannot cross the channel to be pickled, as `n_jobs` needs"
TESTS_OBJECT = "student code can call this object of the test's, and do nothing else with it"
WITH = "a student's object cannot be used in a `with` statement"


def note(refusal: str) -> str:
    _noted[refusal] = None
    return refusal


def take() -> list[str]:
    """Those noted since the last call."""
    taken = list(_noted)
    _noted.clear()
    return taken
