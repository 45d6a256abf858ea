"""Holds the table of docs/limits.md to the program. limits.txt says how, for each row.

usage: check_limits.py WITS [PART_OF_A_TITLE...]
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import ROOT

sys.path.insert(0, str(ROOT / "bench/scaling"))
from stencils import expand, read_stencils  # noqa: E402

ROW = re.compile(r"^\| (.+?) \| (.+?) \| ([\d,]+)(?: [KMG]B)? \| (.+?) \|$", re.MULTILINE)
SANITIZER_STATUS = 99


def run_at(stencil, figure):
    size = figure - int(stencil.setting("less", "0"))
    with tempfile.TemporaryDirectory() as folder:
        stencil.write(Path(folder), size)
        done = subprocess.run(expand(stencil.setting("run"), size), shell=True, cwd=folder,
                              capture_output=True, text=True, timeout=120)
    assert 0 <= done.returncode < SANITIZER_STATUS, f"it crashed at {figure}:\n{done.stderr[:2000]}"
    return done.returncode, done.stderr + done.stdout


def check_by_running(stencil, figure, outcome):
    code = re.search(r"`([a-z-]+)`", outcome)
    refusal = stencil.setting("says") or rf"^\S+:\d+:\d+: error: .*\b{figure}\b.* \[{code[1]}\]$"
    refusal = re.compile(refusal.replace("FIGURE", str(figure)), re.MULTILINE)
    status, said = run_at(stencil, figure)
    assert status == int(stencil.setting("status", "0")) and not refusal.search(said), \
        f"{figure} is refused:\n{said[:600]}"
    _, said = run_at(stencil, figure + 1)
    assert refusal.search(said), f"one more does not give '{refusal.pattern}':\n{said[:600]}"
    assert not code or code[1] in said, f"one more does not give {code[1]}"


def check_by_reading(stencil, figure):
    """For limits that take too long to reach. The figure must be the one in the source."""
    path, name, *unit = stencil.setting("constant").split()
    value = re.search(rf"\b{name}(?: =)? +([^,/\n]+)", (ROOT / path).read_text(encoding="utf-8"))
    assert value, f"{path} has no {name}"
    parts = [int(number, 0) for number in re.findall(r"0x[0-9A-F]+|\d+", value[1])]
    found = parts[0] << parts[1] if "<<" in value[1] else parts[0]
    assert round(found / int(unit[0] if unit else 1)) == figure, f"{name} is {value[1]}"


def main(program, *wanted):
    os.environ["PATH"] = f"{Path(program).resolve().parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}"
    table = ROW.findall((ROOT / "docs/limits.md").read_text(encoding="utf-8"))
    rows = {f"{where}: {what}": (int(figure.replace(",", "")), outcome)
            for where, what, figure, outcome in table}
    stencils = {each.title: each for each in read_stencils(Path(__file__).with_name("limits.txt"))}
    failures = [f"{title}: it is in only one of limits.md and limits.txt"
                for title in rows.keys() ^ stencils.keys()]
    for title, (figure, outcome) in rows.items():
        if title not in stencils or (wanted and not any(part in title for part in wanted)):
            continue
        try:
            if stencils[title].setting("run"):
                check_by_running(stencils[title], figure, outcome)
            else:
                check_by_reading(stencils[title], figure)
        except AssertionError as failure:
            failures.append(f"{title}: {failure}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
