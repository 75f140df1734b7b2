"""A table of the chapter, cut down to the rows and columns that a slide has room for."""

import re

from bs4 import BeautifulSoup

from regcourse.practice.bank.wording import HYPHEN_AS_MINUS
from regcourse.slides.lecture import picked

TABLE = re.compile(r"(?:^\|[^\n]*\n?)+|<table.*?</table>", re.M | re.S)


def trimmed(html: str, rows: list[int] | None = None, columns: list[int] | None = None) -> str:
    soup = BeautifulSoup(html, "html.parser")
    table, body = soup.table, soup.tbody
    assert table and body
    lines = list(body.find_all("tr"))
    # pandas spans a group's name over its rows, some of which may go.
    for at, line in enumerate(lines):
        for column, cell in enumerate(line.find_all("th")):
            for below in lines[at + 1 : at + int(str(cell.attrs.pop("rowspan", 1)))]:
                below.insert(2 * column, soup.new_tag("th", string=cell.get_text()))
    body.clear()
    body.extend(picked(lines, rows, "row"))
    for line in table.find_all("tr"):
        cells = picked(list(line.find_all(["th", "td"])), columns, "column")
        line.clear()
        line.extend(cells)
    if table.attrs.pop("border", None):
        for cell in table.find_all("td"):
            cell.string = HYPHEN_AS_MINUS.sub("−", cell.get_text())
    return str(table)
