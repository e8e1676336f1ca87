"""Compile the core to WebAssembly, as a module that Pyodide can load."""

import re
import shutil
import sys
from pathlib import Path

import nanobind
from tools import HERE, PREFIX, PYTHON_VERSION, ROOT, TOOLS, digest, install, refresh, run

MODULE = TOOLS / "_generic.so"

_NATIVE = ROOT / "native"
_HEADERS = TOOLS / "include"
_NANOBIND = Path(nanobind.__file__).parent
_TARGET = ("-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm", "-msimd128")
# As in module.cpp.
_LEFT_OUT = ("bind_batch", "bind_proofs", "bind_self_play", "bind_training")

# Pyodide ships no headers, so this computer's are told what differs in WebAssembly.
_SIZES = {
    r"SIZEOF_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)": 4,
    r"ALIGNOF_MAX_ALIGN_T": 8,
}
_ABSENT = r"HAVE_GCC_ASM_FOR_\w+|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC|WITH_PYMALLOC"


def build() -> None:
    """Install the tools, and compile, as far as that has not been done."""
    install()
    refresh("core", [*_sources(), HERE / "core.py", HERE / "tools.py"], _compile)


def _sources() -> list[Path]:
    return list(_NATIVE.rglob("*.[ch]pp"))


def _compile() -> None:
    print("Compiling the core to WebAssembly. It takes a minute or two.", file=sys.stderr)
    _write_headers()
    # As one unit, the headers that the bindings share are read once.
    names = ["module", *sorted(file.stem for file in _NATIVE.glob("bindings/bind_*.cpp"))]
    unit = TOOLS / "core.cpp"
    lines = (f'#include "bindings/{name}.cpp"\n' for name in names if name not in _LEFT_OUT)
    unit.write_text("".join(lines))
    folders = (_NATIVE, _HEADERS, _NANOBIND / "include", _NANOBIND / "ext/robin_map/include")
    flags = (
        *_TARGET,
        *("-std=c++20", "-fvisibility=hidden", "-fno-math-errno", "-include", "cstdio"),
        *("-DNDEBUG", "-DNB_COMPACT_ASSERTIONS", "-DCLOBBER_MODULE=_generic"),
        f'-DCLOBBER_SOURCE_DIGEST="{digest(_sources())}"',
        *(f"-I{folder}" for folder in folders),
    )
    run("em++", *flags, "-O3", "-c", unit, "-o", "core.o")
    library = _NANOBIND / "src" / "nb_combined.cpp"
    run("em++", *flags, "-Os", "-fno-strict-aliasing", "-c", library, "-o", "nanobind.o")
    # Above -O1 the link needs a newer Binaryen than conda-forge pairs with this Emscripten.
    exports = ("-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__generic")
    run("em++", *_TARGET, "-O1", *exports, "core.o", "nanobind.o", "-o", MODULE)


def _write_headers() -> None:
    shutil.copytree(PREFIX / "include" / f"python{PYTHON_VERSION}", _HEADERS, dirs_exist_ok=True)
    file = _HEADERS / "pyconfig.h"
    text = re.sub(rf"#define (?:{_ABSENT}) .*", "", file.read_text())
    for names, size in _SIZES.items():
        text = re.sub(rf"#define ({names}) \d+", rf"#define \1 {size}", text)
    file.write_text(text)


if __name__ == "__main__":
    build()
