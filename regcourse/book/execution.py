"""Run chapters side by side, and keep their results until anything that they depend on changes."""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from sphinx.errors import SphinxError

from autograder.files import write_whole
from autograder.processes import usable_cores
from regcourse.book import fingerprint, worker
from regcourse.book.chapter import Step

SECONDS_PER_CHAPTER = 600


class ChapterError(SphinxError):
    category = "A chapter could not be run"


class Executor:
    def __init__(self, cache: Path, image_type: str) -> None:
        self.cache = cache / image_type
        self.image_type = image_type
        self.environment = fingerprint.of_computation()

    def results(self, chapters: dict[Path, list[Step]]) -> dict[Path, list[dict[str, Any]]]:
        """Each chapter's outputs and {eval} values, one entry per step."""
        missing = {path: steps for path, steps in chapters.items() if self._must_run(path, steps)}
        if missing:
            self._run_all(missing)
        return {path: self._load(path, steps) for path, steps in chapters.items()}

    def keep(self, path: Path, steps: list[Step], results: list[dict[str, Any]]) -> None:
        """Take results that another run has computed, so that the chapter need not run again."""
        if not (entry := self._entry(path, steps)).exists():
            for outdated in entry.parent.glob("*.json"):
                outdated.unlink()
            write_whole(entry, json.dumps({"results": results}))

    def _entry(self, path: Path, steps: list[Step]) -> Path:
        work = [(step.code, step.fields) for step in steps]
        key = fingerprint.digest([], self.environment, work)
        return self.cache / path.stem / f"{key}.json"

    def _must_run(self, path: Path, steps: list[Step]) -> bool:
        return _has_work(steps) and not self._entry(path, steps).exists()

    def _load(self, path: Path, steps: list[Step]) -> list[dict[str, Any]]:
        if not _has_work(steps):
            return [{"outputs": [], "values": {}} for _ in steps]
        return json.loads(self._entry(path, steps).read_text())["results"]

    def _run_all(self, chapters: dict[Path, list[Step]]) -> None:
        context = worker.warm_up()
        # Late chapters fit the most models; starting with them keeps every core busy to the end.
        queue = sorted(chapters, reverse=True)
        with ThreadPoolExecutor(usable_cores()) as pool:
            outcomes = pool.map(lambda path: self._run(context, path, chapters[path]), queue)
            if failures := sorted(filter(None, outcomes)):
                raise ChapterError("\n".join(failures))

    def _run(self, context: Any, path: Path, steps: list[Step]) -> str | None:
        """Put one chapter's results in the cache, or say why it failed."""
        entry = self._entry(path, steps)
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
            report = Path(scratch, "report.json").resolve()
            job = ([tuple(step) for step in steps], self.image_type, report)
            process = context.Process(target=worker.run_chapter, args=job)
            process.start()
            process.join(SECONDS_PER_CHAPTER)
            if process.is_alive():
                process.kill()
                return f"{path}: still running after {SECONDS_PER_CHAPTER} seconds."
            if not report.exists():
                return f"{path}: Python stopped with status {process.exitcode}."
            outcome = json.loads(report.read_text())
            if "error" in outcome:
                return f"{path}:{outcome['line']}: {outcome['error']}"
            for outdated in entry.parent.glob("*.json"):
                outdated.unlink()
            report.replace(entry)
        return None


def _has_work(steps: list[Step]) -> bool:
    return any(step.code or step.fields for step in steps)
