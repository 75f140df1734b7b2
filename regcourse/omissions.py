"""A page's text as it reads when _toc.yml leaves out some of the pages that it refers to.

docs/writing-chapters.md gives the rules, as an author needs to know them.
"""

import re
from collections.abc import Container, Mapping
from functools import cache

from regcourse.contents import Contents, contents
from regcourse.references import REFERENCE, Target, parse_reference, targets_in, targets_named
from regcourse.sections import homework_title, omitted_homework

ENTRIES = "<!-- each entry leaves with the pages that it refers to -->\n"
_PASSAGE = re.compile(r"<!-- (with|without) ([\w: -]+?) -->(.*?)<!-- end -->", re.S)
_LIST = rf"(?:{REFERENCE})(?:(?:,|,?\s+and|,?\s+or)\s+(?:{REFERENCE}))*"
_GAP = r"[ \t]*(?:\n[ \t]*)?"
_ASIDE = rf"\((?:(?:[a-z ]+,\s+)?see\s+(?:also\s+)?)?{_LIST}\)"
_SENTENCE = rf"(?:For\s[^.:`]*?,\s+see|See|Compare)\s+(?:also\s+)?{_LIST}\."
POINTER = re.compile(rf"{_GAP}{_ASIDE}|(?<=[^\s-]){_GAP}{_SENTENCE}|{_SENTENCE}[ \t]*")
_SENTENCE_START = re.compile(r"(?:\A|\n\n|[.?!]\**\s|\| |^\s*[-*] |^\w+: )\s*\Z", re.M)
_GLOSSARY = re.compile(r"^```\{glossary\}.*?^```$", re.M | re.S)
_TERM = re.compile(r"^([^\s:`].*)\n(?:  .*\n)+\n?", re.M)
_SECTION = re.compile(r"^(?:\(.*\)=\n)*## .*\n(?:(?!\(.*\)=\n|## ).*\n)*", re.M)
_TABLE = re.compile(r"(?:^\|.*\n)+", re.M)
_ROW = re.compile(r"^\|.*\n", re.M)
_PARAGRAPH = re.compile(r"(?<=\n\n)(?![|#(`]).+\n(?:.+\n)*(?:\n\$\$\n(?:.+\n)+)*")


def as_selected(text: str, book: Contents) -> str:
    omitted = omitted_targets(book)
    text = _PASSAGE.sub(lambda found: _passage(found, omitted), text)
    if omitted:
        text = _GLOSSARY.sub(lambda found: _without(_TERM, found[0], omitted), text)
        if ENTRIES in text:
            for entry in (_SECTION, _TABLE, _ROW, _PARAGRAPH):
                text = _without(entry, text, omitted)
        text = POINTER.sub(lambda found: _pointer(found[0], omitted), text)
        text = re.sub(REFERENCE, lambda found: _reworded(found, omitted), text)
    return text.replace(ENTRIES, "")


def in_plain_words(text: str) -> str:
    """A master's prose, with the words that the book shows for each chapter and homework."""
    if not re.search(rf"{REFERENCE}|<!-- with", text):
        return text
    book = contents()
    numbers = {page.label: page.number for page in book.chapters}

    def numbered(found: re.Match[str]) -> str:
        return found[1].replace("%s", str(numbers[found[2]])) if found[2] in numbers else found[0]

    text = re.sub(r"\{numref\}`([^`<]*?)\s*<([\w-]+)>`", numbered, as_selected(text, book))
    return re.sub(r"\{homework\}`([^`]+)`", lambda found: homework_title(found[1]), text)


@cache
def omitted_targets(book: Contents) -> dict[str, str]:
    """All that cannot be linked to, with the words that stand for it."""
    if not book.omitted:
        return {}
    kept = {name for page in book.pages for name in targets_in(page)}
    omitted = {
        name: _described(target)
        for page in book.omitted
        for name, target in targets_in(page).items()
        if name not in kept
    }
    omitted |= {
        name: f"the full course's {homework_title(name)}" for name in omitted_homework(book)
    }
    terms = [
        (page, term)
        for page in [*book.pages, *book.omitted]
        for glossary in _GLOSSARY.findall(page.text)
        for term in _TERM.finditer(glossary)
    ]
    for page, term in terms * 2:  # twice, since an entry may refer only to a later one
        if page in book.omitted or _leaves(term[0], omitted):
            omitted[f"term:{term[1].lower()}"] = term[1]
    return omitted


def _described(target: Target) -> str:
    if target.title:
        return f"the full book's {target.kind} “{target.title}”"
    article = "an" if target.kind[0] in "aeiou" else "a"
    return f"{article} {target.kind} under “{target.page.title}” in the full book"


def _passage(found: re.Match[str], omitted: Container[str]) -> str:
    word, targets, text = found.groups()
    is_lacking = any(target in omitted for target in targets.split())
    return text if is_lacking == (word == "without") else ""


def _leaves(entry: str, omitted: Container[str]) -> bool:
    """Whether all that it refers to is omitted. Terms count only where it has no other link."""
    targets = targets_named(entry)
    targets = [target for target in targets if not target.startswith("term:")] or targets
    return bool(targets) and all(target in omitted for target in targets)


def _without(entry: re.Pattern[str], text: str, omitted: Container[str]) -> str:
    return entry.sub(lambda found: "" if _leaves(found[0], omitted) else found[0], text)


def _pointer(pointer: str, omitted: Container[str]) -> str:
    """Words whose one job is to send the reader somewhere keep only the places that exist."""
    listed = re.findall(REFERENCE, pointer)
    kept = [markup for markup in listed if parse_reference(markup).target not in omitted]
    if kept == listed:
        return pointer
    joined = " and ".join(filter(None, [", ".join(kept[:-1]), *kept[-1:]]))
    return re.sub(_LIST, lambda _: joined, pointer) if kept else ""


def _reworded(found: re.Match[str], omitted: Mapping[str, str]) -> str:
    target, words = parse_reference(found[0])
    if target not in omitted:
        return found[0]
    if words:
        return words
    words = omitted[target]
    starts_sentence = _SENTENCE_START.search(found.string[: found.start()][-80:])
    return words[0].upper() + words[1:] if starts_sentence else words
