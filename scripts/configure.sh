#!/bin/sh
# Usage: configure.sh BUILD_DIR [CMAKE_FLAG...]
# Runs CMake's configure step, showing only its warnings and errors.
set -eu
build=$1
shift

# A first run without a working compiler caches empty optimisation flags, which CMake would keep.
if grep -qs '^CMAKE_C_FLAGS_RELEASE:STRING=$' "$build/CMakeCache.txt" ||
    [ ! -f "$build/cmake_install.cmake" ]; then
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
fi
cmake -S . -B "$build" --no-warn-unused-cli -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null
