"""Finds the fenced samples in the README and the manual."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PART = re.compile(r"^#+ (?P<heading>[^\n]+)|^ *```(?P<info>[^\n]*)\n(?P<text>.*?)^ *```$",
                  re.MULTILINE | re.DOTALL)


@dataclass
class Sample:
    page: Path
    line: int
    heading: str
    info: list  # The words after the opening fence.
    text: str


def prose_of(page):
    """The page with its samples blanked, so that lines keep their numbers."""
    return PART.sub(lambda part: part[0] if part["heading"] else "\n" * part[0].count("\n"),
                    page.read_text(encoding="utf-8"))


def commands_of(page):
    """The code in the last column of each table where that is headed "run"."""
    is_run = False
    for line, row in enumerate(prose_of(page).splitlines(), 1):
        is_run = row.endswith("| run |") or (is_run and row.startswith("|"))
        for command in re.findall("`(.+?)`", row.split("|")[-2]) if is_run else []:
            yield Sample(page, line, "", ["sh"], command)


def samples_of(page):
    source = page.read_text(encoding="utf-8")
    heading = ""
    for part in PART.finditer(source):
        if part["heading"]:
            heading = re.sub(r"\W+", "-", part["heading"].lower()).strip("-")
        else:
            line = source.count("\n", 0, part.start("text")) + 1
            yield Sample(page, line, heading, part["info"].split(), textwrap.dedent(part["text"]))
