#!/bin/sh
# Says in one sentence when there is no C++20 compiler. $CXX, if set, chooses the compiler.

advice="on Debian or Ubuntu, apt install g++; on macOS, xcode-select --install"

compiler=$CXX
if [ -z "$compiler" ]; then
  compiler=$(command -v c++ || command -v g++ || command -v clang++)
fi

# $compiler is split into words, since it may be "ccache g++".
if [ -z "$compiler" ] || ! $compiler --version >/dev/null 2>&1; then
  echo "Clobber needs a C++ compiler, and ${CXX:-c++} was not found: install one ($advice)." >&2
  exit 1
fi

if ! $compiler -std=c++20 -fsyntax-only -x c++ - >/dev/null 2>&1 <<'END'; then
#include <bit>
#include <span>
static_assert(std::popcount(3U) == 2);
END
  echo "Clobber needs a compiler for C++20, and $compiler cannot compile it: install a newer one, or name it with CXX=/path/to/g++." >&2
  exit 1
fi
