"""Writes the library as two files, wits.h and wits.c.

Usage: python3 scripts/amalgamate OUTPUT_DIR SOURCE...
"""

import re
import sys
from pathlib import Path

from private_names import prefix_private_names

ROOT = Path(__file__).resolve().parents[2]
PUBLIC_HEADERS = ("wits.h", "agentspeak.h", "inspect.h", "nav.h", "planner.h")
INCLUDE = re.compile(r'^#include (?:"(.+)"|<(wits/.+)>).*\n', re.MULTILINE)
DEFINE = re.compile(r"^#define (\w+)", re.MULTILINE)
TAG = re.compile(r"\bstruct (\w+)( \{)?")

# The sources that depend on how the library is built, each with its condition.
CONDITIONS = {"diagram/xml_expat.c": "defined(WITS_XML)",
              "diagram/xmi.c": "defined(WITS_XML)",
              "diagram/xml_absent.c": "!defined(WITS_XML)",
              "engines/chart/scxml_actions.c": "defined(WITS_XML)",
              "engines/chart/scxml_states.c": "defined(WITS_XML)",
              "engines/chart/scxml_absent.c": "!defined(WITS_XML)",
              "engines/chart/sandbox_absent.c": ""}
# It includes <windows.h>, whose macros must reach no other file.
LAST = "base/pool.c"

NOTICE = """\
/* Wits in two files, generated from its sources. Compile wits.c as C11, and include wits.h.
 *
 * Define WITS_XML and link with expat to read SCXML and XMI. Define WITS_NO_THREADS where there are
 * none. Never use -ffast-math or /fp:fast, which would change decisions from machine to machine.
 *
{licence} */
"""

PROLOGUE = """
/* A fused multiply-add rounds differently, so it would change decisions between machines. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Replacing a file safely takes POSIX, which -std=c11 would hide. */
#if defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE) && !defined(_WIN32)
#define _POSIX_C_SOURCE 200809L
#endif

#include "wits.h"
"""


class Joiner:
    """Puts each of the project's headers in place of its first #include."""

    def __init__(self) -> None:
        self.seen: set[str] = set()

    def header(self, name: str) -> str:
        if name in self.seen:
            return ""
        self.seen.add(name)
        folder = "include" if name.startswith("wits/") else "src"
        return self.expand((ROOT / folder / name).read_text(encoding="utf-8"))

    def expand(self, text: str) -> str:
        return INCLUDE.sub(lambda match: self.header(match[1] or match[2]), text)

    def source(self, name: str, shared_tags: set[str]) -> str:
        text = (ROOT / "src" / name).read_text(encoding="utf-8")
        # They go first, since the file itself may be left out by its condition.
        headers = "".join(self.header(match[0] or match[1]) for match in INCLUDE.findall(text))
        prefix = "_".join(Path(name).with_suffix("").parts[-2:]) + "__"
        body = prefix_private_names(INCLUDE.sub("", text), prefix, shared_tags)
        body += "".join(f"#undef {macro}\n" for macro in DEFINE.findall(text))
        if CONDITIONS.get(name):
            body = f"#if {CONDITIONS[name]}\n{body}#endif\n"
        return f"\n/* ---- {name} ---- */\n{headers}{body}"


def choose_sources(paths: list[str]) -> list[str]:
    """Duktape is left out: a host that wants it builds with CMake."""
    names = {Path(path).resolve().relative_to(ROOT / "src").as_posix() for path in paths}
    chosen = {name for name in names if "/duktape/" not in name} | set(CONDITIONS)
    return sorted(chosen, key=lambda name: (name == LAST, name))


def opaque_tags() -> set[str]:
    """The structs that headers name, and leave to a source file to define."""
    paths = [*ROOT.glob("include/wits/*.h"), *ROOT.glob("src/**/*.h")]
    tags = [tag for path in paths for tag in TAG.findall(path.read_text(encoding="utf-8"))]
    return {name for name, _ in tags} - {name for name, brace in tags if brace}


def main(output: Path, paths: list[str]) -> None:
    lines = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    notice = NOTICE.format(licence="".join(f" * {line}".rstrip() + "\n" for line in lines))
    shared_tags = opaque_tags()
    joiner = Joiner()
    interface = "".join(joiner.header("wits/" + name) for name in PUBLIC_HEADERS)
    code = "".join(joiner.source(name, shared_tags) for name in choose_sources(paths))
    output.mkdir(parents=True, exist_ok=True)
    (output / "wits.h").write_text(notice + interface, encoding="utf-8")
    (output / "wits.c").write_text(notice + PROLOGUE + code, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
