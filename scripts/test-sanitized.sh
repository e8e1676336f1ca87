#!/bin/sh
# Runs pytest on the core that `make sanitize` or `make races` built; the first argument says which.
# Any report aborts the run.
set -eu

build=build/$1
case $1 in
sanitize) library=libasan.so symbols="__asan_report __ubsan_handle" ;;
races) library=libtsan.so symbols=__tsan_read ;;
esac
shift

site=$PWD/$build/site
rm -rf "$site"
mkdir -p "$site"
cp -R src/clobber "$site"
rm -f "$site"/clobber/_native/*.so
.venv/bin/cmake --install $build --prefix "$site" >/dev/null

# This environment sees the tools in .venv but not its editable install, which has the usual core.
# So the processes that tests start get the sanitized core too.
python=$build/venv/bin/python
packages='import sysconfig; print(sysconfig.get_path("purelib"))'
.venv/bin/python -m venv --clear --without-pip $build/venv
{
  echo "$site"
  .venv/bin/python -c "$packages"
} >"$($python -c "$packages")/sanitized.pth"
unset PYTHONPATH CLOBBER_CPU

# Python does not link the C++ runtime, and ASan must find it at start-up to let exceptions through.
runtime="$(${CXX:-c++} -print-file-name=$library) $(${CXX:-c++} -print-file-name=libstdc++.so)"

# Python keeps memory until it exits, so leaks are not checked.
export ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1
export TSAN_OPTIONS=halt_on_error=1:abort_on_error=1

core=$(LD_PRELOAD=$runtime $python -c 'from clobber._native import core; print(core.__file__)')
for symbol in $symbols; do
  grep -q $symbol "$core" || { echo "$core was built without $symbol" >&2; exit 1; }
done

LD_PRELOAD=$runtime $python -m clobber bench >$build/signature

# Capturing file descriptors would swallow the report.
LD_PRELOAD=$runtime exec $python -m pytest --capture=sys -p no:cacheprovider "$@"
