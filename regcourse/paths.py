"""Where the course's own sources lie: inside an installed package, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
CHAPTERS = COURSE / "chapters"
EXERCISES = COURSE / "exercises"
LECTURES = COURSE / "lectures"


def other_course(folder: Path) -> Path | None:
    """The checkout that holds `folder`, if it is not the one whose course this program reads."""
    for place in [folder, *folder.parents]:
        if all((place / name).exists() for name in ("_toc.yml", "chapters", "exercises")):
            return None if place.samefile(COURSE) else place
    return None
