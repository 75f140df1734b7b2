"""Makes a worker's folder behave like the one in which nbgrader runs an ordinary notebook."""

import mimetypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from autograder.sandbox.libraries import OnlyAllowed

mimetypes.knownfiles.clear()  # a worker can see that these exist, but not read them


class LocalModules:
    """Those beside the notebook. Made once the student's files are in place."""

    def __init__(self) -> None:
        self.folder = str(Path.cwd())
        self.reloads = False
        self._texts: dict[str, bytes] = {}
        # All that is installed may be imported, and a notebook may add to `sys.path`.
        sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, OnlyAllowed)]
        for finder in filter(None, map(sys.path_importer_cache.get, sys.path)):
            vars(finder)["invalidate_caches"] = lambda: None  # it could not list its folder again
        installed = (i for i, entry in enumerate(sys.path) if entry.endswith("-packages"))
        sys.path.insert(next(installed, 0), "")  # where IPython puts it
        sys.dont_write_bytecode = True
        self._forget_shadowed()
        self._preloaded = len(sys.modules)

    def _forget_shadowed(self) -> None:
        """A helper called `autograder.py`, say, comes before what happens to be loaded here."""
        loaded = {
            path.stem
            for path in Path().iterdir()
            if path.stem in sys.modules
            and (path.suffix == ".py" or (path / "__init__.py").exists())
        }
        for package in loaded - sys.stdlib_module_names - {"__main__"}:
            for name in [name for name in sys.modules if name.partition(".")[0] == package]:
                del sys.modules[name]

    def refresh(self) -> None:
        """Before each cell. Cells follow each other faster than the times of files change."""
        for entry, finder in list(sys.path_importer_cache.items()):
            if finder is None or str(entry).startswith(self.folder) or str(entry)[:1] != "/":
                del sys.path_importer_cache[entry]
        if self.reloads:
            self._reload_edited()

    def _reload_edited(self) -> None:
        """IPython's own `%autoreload` would read the file of every loaded module."""
        for module in list(islice(sys.modules.values(), self._preloaded, None)):
            with suppress(Exception):
                if (file := vars(module)["__file__"]).startswith(self.folder):
                    text = Path(file).read_bytes()
                    before, self._texts[file] = self._texts.get(file, text), text
                    if text != before:
                        from IPython.extensions.autoreload import superreload

                        superreload(module)


def pass_over_file_attributes() -> None:
    """A confined worker cannot set modes or times, which copying or unpacking a file tries to."""

    def lenient(call: Callable[..., Any], result: object) -> Callable[..., Any]:
        def attempt(path: Any, *args: Any, **options: Any) -> Any:
            try:
                return call(path, *args, **options)
            except PermissionError:
                os.stat(path, dir_fd=options.get("dir_fd"))  # still an error if it is missing
                return result

        return attempt

    for name, result in {"chmod": None, "chown": None, "utime": None, "listxattr": ()}.items():
        if hasattr(os, name):
            setattr(os, name, lenient(getattr(os, name), result))
