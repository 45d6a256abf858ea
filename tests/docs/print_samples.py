"""Prints a page's samples in one language, for the tests that run them elsewhere.

Usage: print_samples.py PAGE LANGUAGE [FIRST [LAST]], where the samples are counted from 1.
"""

import sys

from pages import ROOT, samples_of


def main(page, language, first=1, last=None):
    samples = [each for each in samples_of(ROOT / "docs" / page) if each.info[:1] == [language]]
    chosen = samples[int(first) - 1:last and int(last)]
    if not chosen:
        sys.exit(f"{page} has no such sample in {language}")
    print("".join(sample.text for sample in chosen), end="")


main(*sys.argv[1:])
