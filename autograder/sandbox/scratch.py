"""The one folder in which a worker may write. It starts with the homework's data files."""

import mmap
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryFile

_LONG_AGO = 10**9


class Scratch:
    def __init__(self, path: Path, data: str | None, owner: int | None) -> None:
        self.path, self.owner = path, owner
        found = sorted(Path(data).rglob("*")) if data else []
        self.data = {path / each.relative_to(str(data)): each for each in found}
        self.data_bytes = sum(each.stat().st_size for each in found)
        # Each copy gets a time of its own, long ago. A write or a renaming then shows.
        self._times = {copy: _LONG_AGO + 2 * count for count, copy in enumerate(self.data)}
        path.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o711)
        self._compares = bool(self.data) and not _times_show_mapped_writes(path)
        self._hand_over(path)

    def reset(self) -> None:
        """The folder itself stays, because the Landlock rule is tied to it."""
        self._clear(self.path)
        lacking = [copy for copy in self.data if not copy.exists()]
        for copy in lacking:
            copy.mkdir() if self.data[copy].is_dir() else shutil.copyfile(self.data[copy], copy)
            self._hand_over(copy)
        for copy in self.data if lacking else ():
            os.utime(copy, (self._times[copy], self._times[copy]))

    def _clear(self, folder: Path) -> None:
        for path in folder.iterdir():
            is_folder = path.is_dir() and not path.is_symlink()
            if self._times.get(path) == path.lstat().st_mtime:
                if is_folder:
                    self._clear(path)
                elif self._compares and path.read_bytes() != self.data[path].read_bytes():
                    path.unlink()
            elif is_folder:
                remove_tree(path)
            else:
                path.unlink()

    def _hand_over(self, path: Path) -> None:
        if self.owner is not None:
            os.chown(path, self.owner, self.owner)


def is_as_copied(data_file: Path) -> bool:
    """By its time, which a write would have brought into the present."""
    return data_file.is_file() and data_file.stat().st_mtime < 1.1 * _LONG_AGO


def _times_show_mapped_writes(folder: Path) -> bool:
    """On tmpfs they do not, if the page was read first."""
    with TemporaryFile(dir=folder, buffering=0) as file:
        file.write(b"0")
        os.utime(file.fileno(), (0, 0))
        with mmap.mmap(file.fileno(), 0) as mapped:
            mapped[0] += 1
        return os.fstat(file.fileno()).st_mtime != 0


def remove_tree(folder: Path) -> None:
    # Unlike shutil, these cope with any depth and with folders made unreadable.
    if subprocess.run(["rm", "-rf", folder], stderr=subprocess.DEVNULL).returncode:
        subprocess.run(["chmod", "-R", "u+rwx", folder], check=False)
        subprocess.run(["rm", "-rf", folder], check=False)
