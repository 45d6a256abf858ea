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


def samples_of(page):
    source = page.read_text(encoding="utf-8")
    heading = ""
    for part in PART.finditer(source):
        if part["heading"]:
            heading = re.sub(r"\W+", "-", part["heading"].lower()).strip("-")
        else:
            line = source.count("\n", 0, part.start("text")) + 1
            yield Sample(page, line, heading, part["info"].split(), textwrap.dedent(part["text"]))
