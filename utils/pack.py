"""Packs an installed prefix as an archive and as a Python wheel."""

import argparse
import base64
import hashlib
import stat
import subprocess
import tarfile
import zipfile
from pathlib import Path

# The programs are static, so they ask nothing of the C library.
PLATFORMS = ["manylinux2014_x86_64", "manylinux_2_17_x86_64"]


def mode_of(path: Path) -> int:
    return 0o755 if path.is_dir() or path.parent.name == "bin" else 0o644


def write_archive(prefix: Path, version: str, folder: Path) -> Path:
    name = f"mpi-tidy-{version}-linux-x86_64"
    target = folder / f"{name}.tar.gz"
    with tarfile.open(target, "w:gz", compresslevel=6) as archive:
        for path in sorted(prefix.rglob("*")):
            entry = tarfile.TarInfo(f"{name}/{path.relative_to(prefix)}")
            entry.mode, entry.mtime = mode_of(path), int(path.stat().st_mtime)
            if path.is_dir():
                entry.type = tarfile.DIRTYPE
                archive.addfile(entry)
                continue
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(entry, content)
    return target


def write_wheel(prefix: Path, version: str, folder: Path) -> Path:
    """Installers put scripts in bin/ and data beside it, as in the prefix."""
    name = f"mpi_tidy-{version}"
    target = folder / f"{name}-py3-none-{'.'.join(PLATFORMS)}.whl"
    records = []
    with zipfile.ZipFile(target, "w") as wheel:
        def add(path: str, content: bytes, mode: int = 0o644) -> None:
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | mode) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
            records.append(
                f"{path},sha256={digest.decode().rstrip('=')},{len(content)}")

        for path in sorted(filter(Path.is_file, prefix.rglob("*"))):
            place = (f"scripts/{path.name}" if path.parent == prefix / "bin"
                     else f"data/{path.relative_to(prefix)}")
            add(f"{name}.data/{place}", path.read_bytes(), mode_of(path))
        info = f"{name}.dist-info"
        add(f"{info}/METADATA", (
            f"Metadata-Version: 2.1\nName: mpi-tidy\nVersion: {version}\n"
            "Summary: Finds defects in MPI programs without running them\n"
            "License: Apache-2.0 WITH LLVM-exception\n").encode())
        add(f"{info}/WHEEL", (
            "Wheel-Version: 1.0\nGenerator: mpi-tidy\nRoot-Is-Purelib: false\n"
            + "".join(f"Tag: py3-none-{tag}\n" for tag in PLATFORMS)).encode())
        add(f"{info}/RECORD",
            "\n".join([*records, f"{info}/RECORD,,", ""]).encode())
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    version = subprocess.check_output(
        [args.prefix / "bin/mpi-tidy", "--version"], text=True).split()[1]
    args.folder.mkdir(parents=True, exist_ok=True)
    for write in write_archive, write_wheel:
        written = write(args.prefix, version, args.folder)
        print(f"{written}: {written.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
