"""Builds the package for pip, as PEP 517 lays down. It needs only CMake and a C compiler."""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(wits VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"wits_ai-{VERSION}"
SOURCES = ("pyproject.toml", "CMakeLists.txt", "LICENSE", "README.md", "assets", "bindings/python",
           "cmake", "docs", "examples", "include", "src")

Settings = dict[str, str] | None


def metadata() -> bytes:
    return (f"Metadata-Version: 2.1\nName: wits-ai\nVersion: {VERSION}\n"
            "Summary: Minds for game characters\nLicense: MIT\nRequires-Python: >=3.10\n"
            "Description-Content-Type: text/markdown\n\n"
            ).encode() + (ROOT / "docs/python.md").read_bytes()


def compile_package(folder: Path, settings: Settings) -> dict[str, bytes]:
    """Each setting is a CMake variable, as in `pip install --config-settings WITS_XML=OFF`."""
    variables = {"WITS_PYTHON": "ON", "WITS_TOOLS": "OFF", "WITS_TESTS": "OFF",
                 "WITS_INSTALL": "OFF", "Python3_EXECUTABLE": sys.executable, **(settings or {})}
    options = [f"-D{name}={value}" for name, value in variables.items()]
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, *options], check=True)
    subprocess.run(["cmake", "--build", folder, "--config", "Release", "--target", "wits_python",
                    "--parallel", str(os.cpu_count() or 1)], check=True)
    return {f"wits/{path.name}": path.read_bytes()
            for path in sorted((folder / "python/wits").iterdir())}


def record(files: dict[str, bytes], own_name: str) -> bytes:
    def line(name: str, data: bytes) -> str:
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        return f"{name},sha256={digest},{len(data)}\n"

    return ("".join(line(*each) for each in files.items()) + f"{own_name},,\n").encode()


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    return [] if shutil.which("cmake") else ["cmake>=3.21"]


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    tag = "cp310-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    with tempfile.TemporaryDirectory() as folder:
        files = compile_package(Path(folder), config_settings)
    info = f"{STEM}.dist-info"
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: wits\nRoot-Is-Purelib: false\nTag: {tag}\n").encode()
    files[f"{info}/RECORD"] = record(files, f"{info}/RECORD")
    name = f"{STEM}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, data in files.items():
            wheel.writestr(path, data)
    return name


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: Settings = None) -> str:
    """Without this, pip would compile everything just to learn the package's name."""
    info = Path(metadata_directory, f"{STEM}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(metadata())
    return info.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    name = f"{STEM}.tar.gz"
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{STEM}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        info = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        info.size = len(metadata())
        archive.addfile(info, io.BytesIO(metadata()))
    return name
