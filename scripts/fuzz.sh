#!/bin/sh
# Usage, from the project's root: fuzz.sh NAME [SECONDS [SEED_FOLDER...]]
# Builds tests/fuzz/fuzz_NAME.c and fuzzes it. docs/contributing.md has the rest.
set -eu
if [ $# -eq 0 ] || [ ! -f "tests/fuzz/fuzz_$1.c" ]; then
    echo "Usage: scripts/fuzz.sh NAME [SECONDS [SEED_FOLDER...]], where NAME is one of:" >&2
    find tests/fuzz -name 'fuzz_*.c' | sed 's/.*fuzz_\(.*\)\.c/  \1/' | sort >&2
    exit 2
fi
name=$1
seconds=${2:-600}
shift $(($# < 2 ? $# : 2))
build="build-fuzz"
built=$build/tests/fuzz
corpus=${CORPUS:-$build/corpus/$name}
seeds=$build/seeds/$name
faults=$build/faults/$name

# Once it is configured, the build sees for itself when to do so again.
[ -f "$built/$name.seeds" ] ||
    CC=clang scripts/configure.sh $build -DWITS_FUZZ=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="-O1 -gline-tables-only" -DWITS_INSTALL=OFF -DWITS_STUDIO=OFF -DWITS_MPI=OFF
cmake --build $build --parallel "${JOBS:-2}" --target "fuzz_$name"

rm -rf "$seeds"
mkdir -p "$corpus" "$seeds" "$faults"
tests/fuzz/gather_seeds.py "$seeds" <"$built/$name.seeds"
[ ! -f "tests/fuzz/seeds/$name.sh" ] || sh "tests/fuzz/seeds/$name.sh" "$seeds" "$@"
set -- "$corpus" "$seeds" "$@"
[ ! -d "tests/fuzz/inputs/$name" ] || set -- "$@" "tests/fuzz/inputs/$name"
[ ! -f "tests/fuzz/words/$name.dict" ] || set -- "-dict=tests/fuzz/words/$name.dict" "$@"

export UBSAN_OPTIONS="${UBSAN_OPTIONS:-print_stacktrace=1}"
# Short histories of memory are much quicker. To see long ones, run the fuzzer on its fault.
export ASAN_OPTIONS="${ASAN_OPTIONS:-malloc_context_size=2:quarantine_size_mb=16}"
flags="$(cat "$built/$name.flags") ${FUZZ_FLAGS:-}"
# shellcheck disable=SC2086 # The flags are a list of words.
exec "$built/fuzz_$name" -max_total_time="$seconds" \
    -timeout=20 -rss_limit_mb=2048 -malloc_limit_mb=512 -print_final_stats=1 \
    -entropic_scale_per_exec_time=1 -artifact_prefix="$PWD/$faults/" $flags "$@"
