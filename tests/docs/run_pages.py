"""Follows each page of the manual as a reader would, in a folder of its own.

Usage: run_pages.py BUILD_FOLDER [PAGE...]

The words after a sample's opening fence say what it is:

    sh            commands, which must succeed
    console       the same after "$ ", each with what it prints. "..." stands for anything
    LANGUAGE FILE a file, or with +FILE more of one. A brain must load, and run without a fault
    text          no code: a grammar, a layout or a message

The commands in a table's last column are run too, if that is headed "run".

context/PAGE.sh first makes the files that the page takes for granted. Where one holds @SAMPLE@, the
samples that name it go there, one in each place. Other tests run the languages in ELSEWHERE.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import PAGES, ROOT, commands_of, samples_of

HERE = Path(__file__).resolve().parent
ELSEWHERE = {"c", "cmake", "csharp", "python"}
BRAINS = {".lap", ".scxml", ".puml", ".mmd", ".rules", ".goap", ".asl", ".mas2j"}
SLOT = "@SAMPLE@"

# Other steps of .ci/run build, install and show the frogs. The rest need what is not ours to ship.
NOT_RUN = re.compile(r"^(make|cmake|ctest|sudo|git|python3 -m venv|env/bin/pip)\b(?!.*&&)"
                     r"|_frogs\b|jgomas/bin|jgomas_manager|src/test/jason|\| dot "
                     r"|\b(mpirun|srun|sbatch|wine)\b|setup\.sh cross|guard\.wasm")


class Reader:
    def __init__(self, page, folder, build):
        self.folder = folder
        self.problems = []
        self.files = {}
        self.unchecked = {}
        self.environment = {**os.environ, "WITS": str(build / "wits"), "ROOT": str(ROOT),
                            "SLURM_ARRAY_TASK_ID": "1",
                            "PATH": f"{HERE / 'impatient'}{os.pathsep}{os.environ['PATH']}"}
        (folder / "build").mkdir()
        (folder / "build/wits").symlink_to(HERE / "impatient/wits")
        (folder / "build/examples").symlink_to(build / "examples")
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "anything.txt").write_text("sense * 1\naction * RUNNING\ntick 3\n")
        context = HERE / "context" / f"{page.stem}.sh"
        if context.exists():
            subprocess.run(["sh", "-e", context], cwd=folder, env=self.environment, check=True,
                           stdout=subprocess.DEVNULL)

    def complain(self, sample, problem):
        self.problems.append(f"{sample.page.relative_to(ROOT)}:{sample.line}: {problem}")

    def run(self, sample, command, expected=None):
        if NOT_RUN.search(command):
            return
        done = subprocess.run(["sh", "-e", "-c", re.sub(r"^make \w+ && ", "", command)],
                              cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                              timeout=120)
        pattern = ".*".join(re.escape(" ".join(part.split()))
                            for part in (expected or "...").split("..."))
        printed = " ".join(done.stdout.split())
        # A page may show a command that fails, but then it shows the failure too.
        if not re.fullmatch(pattern, printed) or (done.returncode and not expected):
            self.complain(sample, f"'{command}' gave status {done.returncode} and:\n{done.stdout}")

    def write(self, sample, name):
        path = self.folder / name.lstrip("+")
        path.parent.mkdir(parents=True, exist_ok=True)
        before = self.files.get(path) or (path.read_text() if path.exists() else "")
        if SLOT in before:
            text = before.replace(SLOT, sample.text, 1)
        elif name.startswith("+"):
            # More of a diagram goes within its first chart.
            head, end, tail = before.partition("@enduml")
            text = before + sample.text if "@startuml" in sample.text else (
                head + sample.text + end + tail)
        else:
            text = sample.text
        self.files[path] = text
        path.write_text(text.replace(SLOT, ""))
        if path.suffix in BRAINS:
            self.unchecked[name.lstrip("+")] = sample

    def check_brains(self):
        for name, sample in self.unchecked.items():
            if not name.startswith("myteam/"):  # Those run only in a match, which their pages play.
                self.run(sample, f"wits check {name} && wits run {name} --script anything.txt")
        self.unchecked.clear()

    def follow(self, sample):
        language, *names = sample.info or [""]
        if names:
            self.write(sample, names[0])
        elif language == "sh":
            self.check_brains()
            for command in sample.text.replace("\\\n", " ").splitlines():
                self.run(sample, command)
        elif language == "console":
            self.check_brains()
            for exchange in re.split(r"^\$ ", sample.text, flags=re.MULTILINE)[1:]:
                self.run(sample, *exchange.split("\n", 1))
        elif language != "text" and language not in ELSEWHERE:
            self.complain(sample, "say after the fence what this is: see tests/docs/run_pages.py")


def main(build, names):
    problems = []
    for page in (each for each in PAGES if not names or each.stem in names):
        with tempfile.TemporaryDirectory() as folder:
            reader = Reader(page, Path(folder), build)
            for sample in (*samples_of(page), *commands_of(page)):
                reader.follow(sample)
            reader.check_brains()
            problems += reader.problems
    sys.exit("\n".join(problems) or 0)


main(Path(sys.argv[1]).resolve(), sys.argv[2:])
