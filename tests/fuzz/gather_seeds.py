#!/usr/bin/env python3
"""Usage, from the project's root: gather_seeds.py FOLDER <PATTERNS

Writes into FOLDER a seed for each file that a pattern matches, in its folder or below.
A page gives its fenced blocks instead, and a C file its longer string literals.
"""
import hashlib
import re
import sys
from pathlib import Path
from typing import Iterator

FENCED = re.compile(rb"^```[^\n]*\n(.*?)^```", re.M | re.S)
LITERAL = rb'"((?:[^"\\\n]|\\.)*)"'
# Comments and characters are matched only so that a quote in one starts no string.
C_TOKEN = re.compile(rb"//[^\n]*|'(?:[^'\\]|\\.)+'|(?P<strings>(?:" + LITERAL + rb"[\s\\]*)+)")
SHORTEST_LITERAL = 24


def literals(code: bytes) -> Iterator[bytes]:
    for token in C_TOKEN.finditer(code):
        pieces = re.findall(LITERAL, token["strings"] or b"")
        text = b"".join(piece.decode("unicode_escape").encode("latin-1", "replace")
                        for piece in pieces)
        if len(text) >= SHORTEST_LITERAL:
            yield text


def seeds(path: Path) -> Iterator[bytes]:
    content = path.read_bytes()
    if path.suffix == ".md":
        yield from FENCED.findall(content)
    elif path.suffix == ".c":
        yield from literals(content)
    else:
        yield content


def main() -> None:
    folder = Path(sys.argv[1])
    for pattern in map(Path, sys.stdin.read().split()):
        files = [path for path in pattern.parent.rglob(pattern.name) if path.is_file()]
        if not files:
            sys.exit(f"No file matches the seed pattern {pattern}.")
        for path in files:
            for seed in seeds(path):
                (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main()
