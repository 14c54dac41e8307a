"""Configures one suite of tests, for one implementation's mpi.h."""

import os
import shlex
import shutil

import lit.formats

config = globals()["config"]

config.name = config.mpi
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Fuzz", "Inputs", "Unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test", config.mpi)
config.available_features.add(config.mpi)
if config.has_fortran:
    config.available_features.add("fortran")
if config.has_clangd:
    config.available_features.add("clangd")
if config.llvm_major != "19":
    config.available_features.add("server")
if config.sanitizers:
    config.available_features.add("sanitizers")
    # LLVM's libraries are not instrumented, but share its inline allocators.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:exitcode=9"
    config.environment["UBSAN_OPTIONS"] = "exitcode=9"
    # Nor can TSan see the atomics with which they guard their own objects.
    config.environment["TSAN_OPTIONS"] = "ignore_noninstrumented_modules=1"
if os.path.exists(os.path.join(config.source_dir, ".git")):
    config.available_features.add("git-checkout")

# utils/setup puts it there, and Julia too.
cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
sarif_schema = os.path.join(cache, "mpi-tidy-tests", "sarif-schema.json")
if os.path.exists(sarif_schema):
    config.available_features.add("sarif-schema")

mpi_flags = " ".join("-isystem" + folder for folder in config.mpi_includes)
plugin = os.path.join(config.build_dir, "lib", "libMPITidy.so")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        os.path.join(config.test_source_root, "Inputs", "bin"),
        os.path.join(config.build_dir, "test", "bin"),
        config.llvm_tools_dir,
        # Where conda-forge has FileCheck.
        os.path.join(config.llvm_tools_dir, "..", "libexec", "llvm"),
        config.environment["PATH"],
    ]
)
config.environment["PATH"] += os.pathsep + os.path.join(
    cache, "mpi-tidy-tests", "julia", "only"
)
languages = ["C", "C++"] + ["Fortran"] * config.has_fortran
if shutil.which("julia", path=config.environment["PATH"]):
    config.available_features.add("julia")
    languages.append("Julia")
config.environment["MPI_FLAGS"] = mpi_flags
config.environment["XDG_CACHE_HOME"] = os.path.join(
    config.test_exec_root, "cache"
)
config.environment["MPI_TIDY_PLUGIN"] = plugin
config.environment["LLVM_VERSION"] = config.llvm_major
config.substitutions += [
    # A small CMake project with one defect in C and one in C++.
    (
        "%enter_project",
        "%enter_scratch && cp -r %root/test/Inputs/two-defects/. ."
        " && cmake -B build > /dev/null",
    ),
    # The files that the test embeds.
    ("%enter_parts", '%enter_scratch && split-file "%s" parts && cd parts'),
    # Out of reach of our own .clang-tidy and compile_commands.json, and of
    # the user's settings. lit removes the folder.
    ("%enter_scratch", 'cd "$(mktemp -d)" && export HOME="$PWD"'),
    ("%other_llvm", "22" if config.llvm_major == "19" else "19"),
    ("%languages", ", ".join(languages[:-1]) + " or " + languages[-1]),
    ("%mpi_flags", mpi_flags),
    ("%mpicc", config.mpicc),
    ("%sarif_schema", shlex.quote(sarif_schema)),
    ("%plugin", shlex.quote(plugin)),
    ("%root", shlex.quote(config.source_dir)),
    ("%build", shlex.quote(config.build_dir)),
]
