"""Writes each C sample of the manual to FOLDER/PAGE/HEADING.h, for the tests here to include.

A second sample under one heading is HEADING-2.h. What must stand outside a function goes to
HEADING-top.h. With --check it fails if there is a sample that no test includes.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from pages import PAGES, samples_of

TOP = re.compile(r"(?:#include[^\n]*\n)*(?:.*^static [^\n=]*\) \{\n.*?^\}\n)?", re.M | re.S)


def parts_of(sample, name):
    top = TOP.match(sample.text).group()
    for suffix, text, line in (("-top", top, sample.line),
                               ("", sample.text[len(top):], sample.line + top.count("\n"))):
        if text.strip():
            yield f"{name}{suffix}.h", f'#line {line} "{sample.page.as_posix()}"\n{text}'


def main(folder):
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("*.c"))
    counts = Counter()
    untested = []
    for sample in (each for page in PAGES for each in samples_of(page) if each.info[:1] == ["c"]):
        name = f"{sample.page.stem}/{sample.heading}"
        counts[name] += 1
        for path, text in parts_of(sample, name + (f"-{counts[name]}" if counts[name] > 1 else "")):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
            if f"<manual/{path}>" not in tests:
                untested.append(f"{sample.page}:{sample.line}: no test includes <manual/{path}>")
    if untested and "--check" in sys.argv:
        sys.exit("\n".join(untested))


main(Path(sys.argv[1]))
