#!/bin/sh
# Makes .venv with a Python that can build the package, or says in one sentence what is missing.
# It touches .venv/ready only when the environment is new. $PYTHON, if set, chooses the Python.

fail() {
  echo "$1" >&2
  exit 1
}

new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

ask() {
  "$1" -c "import os, sys, sysconfig; print($2)" 2>/dev/null
}

# Prints nothing for a Python that has all its parts.
what_it_lacks() {
  debian=python$(ask "$1" 'sysconfig.get_python_version()')
  if ! "$1" -c 'import venv, ensurepip' 2>/dev/null; then
    echo "Clobber needs the venv module of $1: install it (on Debian or Ubuntu, apt install $debian-venv)."
  elif [ ! -f "$(ask "$1" 'sysconfig.get_path("include")')/Python.h" ]; then
    echo "Clobber needs the C headers of $1: install them (on Debian or Ubuntu, apt install $debian-dev)."
  fi
}

# Sets $python, or fails.
choose_python() {
  lack=
  for python in "$@"; do
    new_enough "$python" || continue
    this_lack=$(what_it_lacks "$python")
    [ -z "$this_lack" ] && return
    lack=${lack:-$this_lack}
  done
  [ -z "$lack" ] || fail "$lack"
  version=$(ask "$1" 'sys.version.split()[0]')
  found=${version:+is $version}
  fail "Clobber needs Python 3.11 or newer, but $1 ${found:-was not found}: install one, or name it with PYTHON=/path/to/python3."
}

origin() {
  ask "$1" 'os.path.realpath(sys.base_prefix) + " " + sys.version.split()[0]'
}

venv_suits() {
  new_enough .venv/bin/python &&
    { [ -z "$PYTHON" ] || [ "$(origin "$PYTHON")" = "$(origin .venv/bin/python)" ]; }
}

# An environment holds its own path, so it does not survive a move.
if [ "$(cat .venv/ready 2>/dev/null)" = "$(pwd -P)" ] && venv_suits; then
  exit 0
fi

if [ -d .venv ] && [ ! -f .venv/made-by-make ]; then
  # Somebody's own environment is used, but never removed.
  venv_suits && .venv/bin/python -c 'import pip' 2>/dev/null ||
    fail "The .venv here needs pip and Python 3.11 or newer${PYTHON:+ (from $PYTHON)}: remove it, and make will set up a new one."
  lack=$(what_it_lacks .venv/bin/python)
  [ -z "$lack" ] || fail "$lack"
else
  if [ -n "$PYTHON" ]; then
    choose_python "$PYTHON"
  else
    choose_python python3 python3.11 python3.12 python3.13 python3.14 python3.15 python
  fi
  sh "$(dirname "$0")/check-compiler.sh" || exit 1
  # The chosen name may lead into the environment that is about to go.
  python=$(ask "$python" 'sys._base_executable')
  echo "Setting up .venv with $python."
  rm -rf .venv build/release build/sanitize build/tidy
  mkdir .venv && touch .venv/made-by-make && "$python" -m venv .venv || exit 1
fi
pwd -P >.venv/ready
