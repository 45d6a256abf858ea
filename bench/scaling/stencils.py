"""Reads stencils: sets of files that can be written at any size.

    == TITLE        begins a stencil
    -- PATH         begins a file. With %i in PATH there is one for each number
    `TEXT`          in a file, is repeated: %i counts from 0, %j is one more, %h is half of %i
    %n              is the size, and %m one less
    KEY: VALUE      before the first file, is a setting
"""

import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Stencil:
    title: str
    settings: list[tuple[str, str]] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)

    def setting(self, key: str, default: str = "") -> str:
        return dict(self.settings).get(key, default)

    def write(self, folder: Path, size: int) -> None:
        for name, pattern in self.files.items():
            text = expand(pattern, size)
            for number in range(size if "%i" in name else 1):
                path = folder / numbered(name, number)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(numbered(text, number), encoding="utf-8")


def numbered(text: str, number: int) -> str:
    return (text.replace("%i", str(number)).replace("%j", str(number + 1))
            .replace("%h", str(number // 2)))


def expand(pattern: str, size: int) -> str:
    pattern = pattern.replace("%n", str(size)).replace("%m", str(size - 1))
    return re.sub(r"`([^`]*)`", lambda part: "".join(numbered(part[1], i) for i in range(size)),
                  pattern)


def read_stencils(path: Path) -> list[Stencil]:
    """Text before the first stencil is a comment."""
    stencils = []
    for block in re.split(r"^== ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        head, *files = re.split(r"^-- ", block, flags=re.MULTILINE)
        title, *lines = head.strip().splitlines()
        stencil = Stencil(title)
        for line in lines:
            key, value = line.split(": ", 1)
            stencil.settings.append((key, value))
        for file in files:
            name, text = file.split("\n", 1)
            stencil.files[name] = text.rstrip("\n") + "\n"
        stencils.append(stencil)
    return stencils
