"""This course, as the grader needs to know it."""

from autograder.course import Course
from autograder.sandbox.libraries import Libraries
from regcourse.omissions import in_plain_words
from regcourse.paths import COURSE, EXERCISES
from regcourse.sections import book_sections, homework_chapters, omitted_homework

REGRESSION = Course(
    program="regcourse",
    root=COURSE,
    exercises=EXERCISES,
    libraries=Libraries(
        preloaded=(
            "numpy.random",
            "numpy.ma",
            "numpy.polynomial",
            "numpy.testing",
            "matplotlib.pyplot",
        ),
        on_demand=("mpl_toolkits", "pylab", "fontTools"),
        distributions=("numpy", "matplotlib"),
    ),
    homework_words=("hw", "home work"),
    sections=book_sections,
    chapters=homework_chapters,
    omitted_homework=omitted_homework,
    fill_references=in_plain_words,
    feedback_exporter="regcourse.stock.Feedback",
)
