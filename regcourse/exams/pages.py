"""Lines of text and maths on pages, and those pages as a PDF.

Everything stays within an area that both A4 and Letter have, so either prints on the other.
"""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from operator import methodcaller
from pathlib import Path

import matplotlib
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from regcourse.exams.maths import Maths, typeset

PAGE_SIZES = {"a4": A4, "letter": LETTER}
WIDTH, HEIGHT = 174 * mm, 236 * mm
LEADING = 1.35

rl_config.useA85 = False  # it makes files larger, and is slow

Drawing = Callable[[Canvas], object]


@cache
def _font(file: str) -> str:
    """Matplotlib's own fonts, which go into the PDF."""
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", file)
    pdfmetrics.registerFont(TTFont(path.stem, path))
    return path.stem


def _face(bold: bool) -> str:
    return _font("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


def can_print(text: str) -> bool:
    """The font lacks Chinese, for one, and lines are set from left to right only."""
    known = pdfmetrics.getFont(_face(True)).face.charToGlyph
    return all(ord(c) in known and unicodedata.bidirectional(c) not in ("R", "AL") for c in text)


@lru_cache(4096)
def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    return simpleSplit(text, _face(bold), size, width)


@dataclass
class Block:
    """What stays together on one page. Positions are down and right from its top left corner."""

    height: float = 0
    drawings: list[Drawing] = field(default_factory=list)

    def label(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        bold: bool = False,
        right: bool = False,
        within: float = WIDTH,
    ) -> None:
        """One line, whose baseline is at y. It shrinks if it is wider than `within`."""
        font = _face(bold)
        width = pdfmetrics.stringWidth(text, font, size)
        if width > within:
            size, width = size * within / width, within
        self.drawings.append(partial(_draw_text, text, font, size, x - width * right, -y))

    def write(
        self, text: str, size: float, x: float = 0, width: float = WIDTH, *, bold: bool = False
    ) -> None:
        """Add a paragraph at the bottom. Its text is never read as markup."""
        for line in wrapped(text, size, width, bold):
            self.drawings.append(
                partial(_draw_text, line, _face(bold), size, x, -self.height - size)
            )
            self.height += LEADING * size

    def write_with_maths(self, text: str, size: float) -> None:
        """Add a paragraph in which TeX stands between dollar signs."""
        lines, x = [list[tuple[float, Maths]]()], 0.0
        for found in re.finditer(r"(?:\$(.+?)\$|([^\s$]+))([.,:;]*)(\s*)", text, re.S):
            tex, word, stop, space = found.groups()
            pieces = [typeset(tex, size) if tex else _word(word, size)]
            pieces += [_word(stop, size)] * bool(stop)
            if x + sum(piece.width for piece in pieces) > WIDTH:
                lines, x = [*lines, []], 0
            for piece in pieces:
                lines[-1].append((x, piece))
                x += piece.width
            x += _word(" " * bool(space), size).width
        for line in filter(None, lines):
            self.height += max(piece.above for _, piece in line)
            self.drawings += [partial(_draw_maths, piece, x, -self.height) for x, piece in line]
            self.height += max(piece.below for _, piece in line)

    def maths(self, maths: Maths, x: float, y: float) -> None:
        self.drawings.append(partial(_draw_maths, maths, x, -y))

    def rule(self, y: float, x: float = 0, width: float = WIDTH) -> None:
        self.drawings.append(lambda canvas: canvas.line(x, -y, x + width, -y))

    def box(self, x: float, y: float, width: float, height: float) -> None:
        self.drawings.append(lambda canvas: canvas.rect(x, -y - height, width, height))


Page = list[Block]


def paginated(blocks: Iterable[Block]) -> list[Page]:
    pages: list[Page] = []
    for block in blocks:
        if not pages or sum(each.height for each in pages[-1]) + block.height > HEIGHT:
            pages.append([])
        pages[-1].append(block)
    return pages


@dataclass(frozen=True)
class Booklet:
    """One student's paper or key. Every page says whose it is, in case a staple gives way."""

    header: str
    pages: list[Page]
    common: Sequence[Page] = ()  # these follow, and are the same in every booklet of a file


def as_pdf(booklets: Sequence[Booklet], title: str, page_size: str) -> bytes:
    """The same booklets give the same bytes."""
    file, (width, height) = io.BytesIO(), PAGE_SIZES[page_size]
    canvas = Canvas(file, (width, height), invariant=True, initialFontName=_face(False), lang="en")
    canvas.setTitle(title)
    for at, page in enumerate(booklets[0].common):
        canvas.beginForm(f"common{at}", -mm, -HEIGHT - mm, WIDTH + mm, mm)
        _draw_page(page, canvas)
        canvas.endForm()
    common = [
        [Block(drawings=[methodcaller("doForm", f"common{at}")])]
        for at in range(len(booklets[0].common))
    ]
    for booklet in booklets:
        pages = booklet.pages + common
        for number, page in enumerate(pages, 1):
            top = Block(7 * mm)
            top.label(booklet.header, 0, 8, 8, within=WIDTH - 25 * mm)
            top.label(f"Page {number} of {len(pages)}", WIDTH, 8, 8, right=True)
            canvas.setLineWidth(0.5)
            canvas.translate((width - WIDTH) / 2, (height + HEIGHT + top.height) / 2)
            _draw_page([top, *page], canvas)
            canvas.showPage()
    canvas.save()
    return file.getvalue()


def _word(text: str, size: float) -> Maths:
    width = pdfmetrics.stringWidth(text, _face(False), size)
    return Maths(width, size, (LEADING - 1) * size, [("DejaVuSans.ttf", size, text, 0, 0)], [])


def _draw_page(page: Page, canvas: Canvas) -> None:
    for block in page:
        for drawing in block.drawings:
            drawing(canvas)
        canvas.translate(0, -block.height)


def _draw_text(text: str, font: str, size: float, x: float, y: float, canvas: Canvas) -> None:
    line = canvas.beginText(x, y)
    line.setFont(font, size)
    line.textLine(text)
    canvas.drawText(line)


def _draw_maths(maths: Maths, x: float, y: float, canvas: Canvas) -> None:
    for file, size, text, right, up in maths.glyphs:
        _draw_text(text, _font(file), size, x + right, y + up, canvas)
    for right, up, width, height in maths.rules:
        canvas.rect(x + right, y + up, width, height, stroke=0, fill=1)
