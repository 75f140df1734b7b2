"""What a course's nbgrader_config.py says, read without importing nbgrader."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.errors import CourseError

if TYPE_CHECKING:
    from traitlets.config import Config

CONFIG_FILE = "nbgrader_config.py"
_STEPS = ("source", "release", "submitted", "autograded", "feedback")
_STRUCTURE = "{nbgrader_step}/{student_id}/{assignment_id}"
_SQLITE = "sqlite:///"


@dataclass(frozen=True)
class Layout:
    """nbgrader's names for its folders and its gradebook, relative to the course's root."""

    steps: dict[str, str]
    structure: str = _STRUCTURE
    gradebook: str = "gradebook.db"
    excluded: tuple[str, ...] = ()  # students whose folders are passed over

    def path(self, step: str, student: str, homework: str) -> str:
        return self.structure.format(
            nbgrader_step=self.steps[step], student_id=student, assignment_id=homework
        )


USUAL_LAYOUT = Layout({step: step for step in _STEPS})


@contextmanager
def inside_course(root: Path) -> Iterator[None]:
    """nbgrader works from the course's folder, and finds the instructor's modules there."""
    before = list(sys.path)
    sys.path.insert(0, str(root))
    try:
        with chdir(root):
            yield
    finally:
        sys.path[:] = before


def read_config(root: Path) -> "Config":
    """The files that nbgrader reads when it is run in `root`; the one in `root` comes last."""
    from jupyter_core.paths import jupyter_config_path
    from traitlets.config import Config, JSONFileConfigLoader, PyFileConfigLoader

    config = Config()
    for folder in (*map(Path, reversed(jupyter_config_path())), root):
        for loader, suffix in ((PyFileConfigLoader, ".py"), (JSONFileConfigLoader, ".json")):
            if (path := (folder / CONFIG_FILE).with_suffix(suffix)).is_file():
                try:
                    with inside_course(root):
                        config.merge(loader(path.name, str(folder)).load_config())
                except Exception as error:
                    raise CourseError(f"{path} cannot be read: {error!r}.") from None
    for section, values in list(config.items()):
        if section in ("NbGrader", "BaseApp") and isinstance(values, dict):  # an older spelling
            config.CourseDirectory.merge(Config(values))
    return config


def option(config: "Config", classes: Iterable[str], name: str, default: Any = None) -> Any:
    """As the first of `classes` has it. The others are the classes that it inherits from."""
    from traitlets.config.loader import LazyConfigValue

    for section in reversed(list(classes)):
        if name in config[section]:
            value = config[section][name]
            # Left by a line such as `c.CourseDirectory.ignore.append(...)`.
            default = value.get_value(default) if isinstance(value, LazyConfigValue) else value
    return default


def read_layout(config: "Config", root: Path) -> Layout:
    """A course that was copied or moved keeps to its own folder, whatever root it names."""
    options = config.CourseDirectory
    stated_root = Path(options.get("root") or root)

    def relative(path: str) -> str:
        is_inside = Path(path).is_absolute() and Path(path).is_relative_to(stated_root)
        return str(Path(path).relative_to(stated_root)) if is_inside else path

    url = options.get("db_url") or _SQLITE + USUAL_LAYOUT.gradebook
    if not url.startswith(_SQLITE):
        raise CourseError(
            f"CourseDirectory.db_url names a {url.partition(':')[0]} database, and only "
            "gradebooks in SQLite files are supported."
        )
    return Layout(
        {step: relative(options.get(f"{step}_directory", step)) for step in _STEPS},
        relative(options.get("directory_structure", _STRUCTURE)),
        relative(url.removeprefix(_SQLITE)),
        tuple(filter(None, options.get("student_id_exclude", "").split(","))),
    )
