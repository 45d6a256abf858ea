#!/bin/sh
# Usage, from the project's root: lint.sh BUILD_DIR JOBS
# Runs every static check on a finished build, and names those that failed.
set -u
build=$1
jobs=$2
failed=

check() {
    name=$1
    shift
    echo "Checking $name"
    "$@" || failed="$failed $name"
}

on_sources() {
    scripts/list-sources.sh | xargs "$@"
}

shell_scripts() {
    find scripts studio/tools tests bench examples -name '*.sh' -exec shellcheck -x .ci/run {} +
}

# Files that need a peer's headers, or a window's, are checked only where the build compiles them.
tidy_files() {
    scripts/list-sources.sh | while read -r file; do
        case $file in
        *.cpp | bindings/*.c | bench/rules_clips.c | examples/frogs/*.c | tests/examples/*.c | \
            tests/docs/*.c)
            ! grep -qF "/$file\"" "$build/compile_commands.json" || echo "$file"
            ;;
        *_windows.c) ;;
        *.c) echo "$file" ;;
        esac
    done
}

# Without carets, clang stops counting the findings that it hid in system headers.
tidy() {
    tidy_files | xargs -n 1 -P "$jobs" \
        clang-tidy -p "$build" --quiet --extra-arg=-fno-caret-diagnostics
}

tidy_windows() {
    scripts/list-sources.sh | grep '_windows\.c$' | xargs -I FILE -P "$jobs" clang-tidy --quiet FILE \
        -- --target=x86_64-w64-mingw32 -std=c11 -Iinclude -Isrc -fno-caret-diagnostics
}

python_code() {
    flake8 && mypy --cache-dir "$build/mypy"
}

long_paths() {
    grep -rnw --include='*.[ch]' --exclude=files.h FILENAME_MAX src || return 0
    echo "FILENAME_MAX is only 260 on Windows. Use WT_PATH_CAPACITY."
    return 1
}

recorded_api() {
    scripts/list-api.sh | diff api.txt - && return
    echo "The API has changed. If no program can break by it, run: scripts/list-api.sh >api.txt"
    return 1
}

check checks tests/scripts/test_checks.sh
check format on_sources clang-format --dry-run --Werror
check shell shell_scripts
check includes on_sources awk -f scripts/check-includes.awk
check paths long_paths
check headers scripts/check-headers.sh include
check api recorded_api
check python python_code
check symbols scripts/check-symbols.sh "$build/libwits.a"
check studio npm --prefix studio run --silent lint
check clang-tidy tidy
check windows tidy_windows

if [ -n "$failed" ]; then
    echo "Failed:$failed" >&2
    exit 1
fi
