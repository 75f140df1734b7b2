"""Typeset maths with KaTeX while building: bad TeX is a warning, and readers load no script."""

import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from regcourse.book.npm import node_modules

logger = logging.getLogger(__name__)

PIECE = '<span class="katex-base">'
MOST_UNBROKEN_SYMBOLS = 26  # more may not fit across a phone


@cache
def _katex() -> subprocess.Popen[str]:
    """One Node process for the whole build. It ends when this process closes the pipe."""
    command = ["node", Path(__file__).with_name("katex.cjs"), node_modules() / "katex"]
    pipe = subprocess.PIPE
    return subprocess.Popen(list(map(str, command)), stdin=pipe, stdout=pipe, encoding="utf-8")


def ask_katex(tex: str, display: bool) -> dict[str, str]:
    """Either {"html": ...} or {"error": ...}."""
    katex = _katex()
    assert katex.stdin and katex.stdout
    print(json.dumps({"tex": tex, "display": display}), file=katex.stdin, flush=True)
    return json.loads(katex.stdout.readline())


def _typeset(tex: str, node: nodes.Element, display: bool) -> str:
    answer = ask_katex(tex, display)
    if "error" in answer:
        logger.warning("bad TeX in %r: %s", tex, answer["error"], location=node)
    return answer.get("html", "")


def with_brackets_whole(html: str) -> str:
    """KaTeX starts a new piece after every sign, and a line may break between any two pieces."""
    start, *pieces = html.split(PIECE)
    runs: list[list[str]] = []
    for piece in pieces:
        if runs and _is_open("".join(runs[-1])):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return start + "".join(PIECE + _joined(run) for run in runs)


def _is_open(html: str) -> bool:
    bars = html.count('"mord">∣')
    return html.count('class="mopen') > html.count('class="mclose') or bars % 2 == 1


def _joined(run: list[str]) -> str:
    if len(re.sub(r"<[^>]*>|\u200b", "", "".join(run))) > MOST_UNBROKEN_SYMBOLS:
        return PIECE.join(run)
    return "".join(piece.removesuffix("</span>") for piece in run[:-1]) + run[-1]


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    html = _typeset(node.astext(), node, display=False)
    html = with_brackets_whole(html)
    writer.body.append(f'<span class="math notranslate">{html}</span>')
    raise nodes.SkipNode


def visit_display(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", "", CLASS="math notranslate"))
    writer.body.append(_typeset(with_lines_aligned(node), node, display=True))
    if node.get("number"):
        number = get_node_equation_number(writer, node)
        writer.body.append(f'<span class="eqno">({number})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def with_lines_aligned(node: nodes.math_block) -> str:
    """The formula, in `aligned` if it breaks lines outside any environment, as in the PDF."""
    tex = node.astext().strip()
    outside = re.sub(r"\\begin\{([\w*]+)\}.*?\\end\{\1\}", "", tex, flags=re.DOTALL)
    return rf"\begin{{aligned}}{tex}\end{{aligned}}" if r"\\" in outside else tex


def hold_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A browser would gladly start a line with the full stop that follows a formula."""
    if app.builder.format != "html":
        return
    for formula in list(doctree.findall(nodes.math)):
        line = formula.parent
        after = line.index(formula) + 1
        text = line[after] if after < len(line) else None
        if isinstance(text, nodes.Text) and (mark := re.match(r"[-.,;:?!)\]”’]+", text)):
            held = nodes.inline("", "", formula, nodes.Text(mark[0]), classes=["unbroken"])
            line[after - 1 : after + 1] = [held, nodes.Text(text[mark.end() :])]


def copy_fonts(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    dist, target = node_modules() / "katex" / "dist", Path(app.outdir, "_static", "katex")
    older_formats = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(dist / "fonts", target / "fonts", ignore=older_formats, dirs_exist_ok=True)
    shutil.copyfile(dist / "katex.min.css", target / "katex.min.css")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (visit_inline, None), (visit_display, None))
    app.add_css_file("katex/katex.min.css")
    app.connect("builder-inited", copy_fonts)
    app.connect("doctree-resolved", hold_punctuation)
