#!/bin/sh
# Configuring on a machine that lacks something.
set -u
# shellcheck source=tests/scripts/harness.sh
. "$(dirname "$0")/harness.sh"

# A folder that was first configured without a compiler must end up optimised all the same.
printf 'cmake_minimum_required(VERSION 3.21)\nproject(sample C)\n' >CMakeLists.txt
mkdir build
printf '%s\n' 'CMAKE_C_COMPILER:FILEPATH=CMAKE_C_COMPILER-NOTFOUND' \
    'CMAKE_C_FLAGS_RELEASE:STRING=' >build/CMakeCache.txt
touch build/cmake_install.cmake

expect 0 '' "$scripts/configure.sh" build -DKEPT=yes
expect 0 '*=-O*' grep '^CMAKE_C_FLAGS_RELEASE:' build/CMakeCache.txt
expect 0 '' "$scripts/configure.sh" build
expect 0 '*=yes' grep '^KEPT:' build/CMakeCache.txt

# Without MPI, nothing that needs it may be built. These options hide one that is installed.
expect 0 '*' cmake -S "$scripts/.." -B bare -DWITS_TESTS=OFF -DWITS_INSTALL=OFF -DWITS_STUDIO=OFF \
    -DMPI_SKIP_COMPILER_WRAPPER=ON -DMPI_SKIP_GUESSING=ON -DMPI_ASSUME_NO_BUILTIN_MPI=ON
expect 0 '' grep -q /src/cli/main.c bare/compile_commands.json
expect 1 '' grep mpi_module.c bare/compile_commands.json

finish
