"""Does each job of jobs.txt at its size and at ten times that, and says how the costs grew.

usage: compare.py WITS BENCH_SCALING [PART_OF_A_TITLE...]
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from stencils import Stencil, expand, read_stencils

TIMES = 10
# Sorting, and data that outgrows the caches, cost more than in proportion. A square costs 100.
ALLOWANCE = 2.5
# A cost under this is mostly noise, so it counts as this much.
LEAST_MILLISECONDS = 0.25
LEAST_MEGABYTES = 0.1

BRAIN_COMMANDS = [
    ("graph", "wits graph BRAIN"),
    ("record", "wits run BRAIN --script scene.txt --record run.trace"),
    ("why", "wits why run.trace --not act_last"),
]
SCENE = "sense * 0\naction act_last RUNNING\naction * RUNNING\ntick 5\n"


@dataclass
class Cost:
    milliseconds: float
    megabytes: float


def commands_of(job: Stencil) -> list[tuple[str, str]]:
    brain = job.setting("brain")
    usual = [(stage, line.replace("BRAIN", brain)) for stage, line in BRAIN_COMMANDS]
    own = [(key[2:], line) for key, line in job.settings if key.startswith("$ ")]
    return own or (usual if brain and not job.setting("agents") else [])


def measure(job: Stencil, size: int, meter: Path) -> dict[str, Cost]:
    runs = [["command", stage, expand(line, size)] for stage, line in commands_of(job)]
    if job.setting("brain"):
        runs.insert(0, ["brain", job.setting("brain"), expand(job.setting("agents", "1"), size)])
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "scene.txt").write_text(SCENE)
        job.write(Path(folder), size)
        for run in runs:
            done = subprocess.run([meter, *run], cwd=folder, capture_output=True, text=True)
            if done.returncode != 0:
                sys.exit(f"{job.title}: {' '.join(run)} failed:\n{done.stderr[-2000:]}")
            for stage, milliseconds, megabytes in map(str.split, done.stdout.splitlines()):
                costs[stage] = Cost(float(milliseconds), float(megabytes))
    return costs


def compare(job: Stencil, meter: Path) -> list[bool]:
    """Prints a line for each stage, and says of each whether it grew as it should."""
    size = int(job.setting("size"))
    allowed = ALLOWANCE * float(job.setting("growth", str(TIMES)))
    small, large = measure(job, size, meter), measure(job, size * TIMES, meter)
    print(f"{job.title}: {size:,} and {size * TIMES:,}")
    verdicts = []
    for stage, cost in large.items():
        time = cost.milliseconds / max(small[stage].milliseconds, LEAST_MILLISECONDS)
        memory = cost.megabytes / max(small[stage].megabytes, LEAST_MEGABYTES)
        verdicts.append(max(time, memory) <= allowed)
        print(f"  {stage:10} {small[stage].milliseconds:8.1f} {cost.milliseconds:9.1f} ms"
              f" (x{time:5.1f}) {small[stage].megabytes:8.1f} {cost.megabytes:7.1f} MB"
              f" (x{memory:5.1f}){'' if verdicts[-1] else '  MISSED'}", flush=True)
    return verdicts


def main(program: str, meter: str, *wanted: str) -> None:
    os.environ["PATH"] = f"{Path(program).resolve().parent}{os.pathsep}{os.environ['PATH']}"
    print(f"Processor time and peak memory at {TIMES} times the size")
    verdicts = []
    for job in read_stencils(Path(__file__).with_name("jobs.txt")):
        if not wanted or any(part in job.title for part in wanted):
            verdicts += compare(job, Path(meter).resolve())
    print(f"{sum(verdicts)} of {len(verdicts)} stages grew within {ALLOWANCE} times their job")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
