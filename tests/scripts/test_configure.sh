#!/bin/sh
# A folder that was first configured without a compiler must end up optimised all the same.
set -u
# shellcheck source=tests/scripts/harness.sh
. "$(dirname "$0")/harness.sh"

printf 'cmake_minimum_required(VERSION 3.21)\nproject(sample C)\n' >CMakeLists.txt
mkdir build
printf '%s\n' 'CMAKE_C_COMPILER:FILEPATH=CMAKE_C_COMPILER-NOTFOUND' \
    'CMAKE_C_FLAGS_RELEASE:STRING=' >build/CMakeCache.txt
touch build/cmake_install.cmake

expect 0 '' "$scripts/configure.sh" build -DKEPT=yes
expect 0 '*=-O*' grep '^CMAKE_C_FLAGS_RELEASE:' build/CMakeCache.txt
expect 0 '' "$scripts/configure.sh" build
expect 0 '*=yes' grep '^KEPT:' build/CMakeCache.txt

finish
