#!/bin/sh
# Builds the guard example in each way that docs/installing.md gives a C or C++ game.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

cp "$root/examples/guard.c" "$root/examples/guard.lap" .
story=$(cat "$root/examples/guard.txt")
install_into prefix
libraries=$(dirname "$(find "$PWD/prefix" -name libwits.a)")

symbols_of() {
    nm --defined-only --format=just-symbols "$@" | grep -v -e '^$' -e ':$' | LC_ALL=C sort
}

show_only_the_api() {
    grep -oE '^WITS_API [^(]*' "$root/api.txt" | grep -oE '\w+$' | LC_ALL=C sort >api
    symbols_of --dynamic "$libraries"/*.so | diff api - &&
        symbols_of --extern-only "$libraries"/*.a | diff api -
}

expect 0 '' show_only_the_api
expect 0 '*soname: ?libwits.so.1]*' readelf --dynamic "$libraries/libwits.so"
expect 1 '' grep -rlF -e "$root" -e "$build" -e "first place" "$libraries/cmake" "$libraries/pkgconfig"

# with_cmake NAME LINES [FLAG...]: builds and runs a game whose CMakeLists.txt gets Wits by LINES.
with_cmake() {
    name=$1
    mkdir "$name"
    cp guard.c "$name"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(game C)' "$2" \
        'if(NOT TARGET game)' 'add_executable(game guard.c)' \
        'target_link_libraries(game PRIVATE wits::wits)' 'endif()' >"$name/CMakeLists.txt"
    shift 2
    { cmake -S "$name" -B "$name/build" "$@" && cmake --build "$name/build" -j "$jobs"; } \
        >"$name.log" 2>&1 || cat "$name.log"
    "$name/build/game"
}

needs_wits() {
    readelf --dynamic "$1" | grep -c libwits
}

expect 0 "$story" with_cmake shared 'find_package(wits 0.1 REQUIRED)' -DCMAKE_PREFIX_PATH="$PWD/prefix"
expect 0 1 needs_wits shared/build/game
expect 0 "$story" with_cmake static "$(samples installing.md cmake)" \
    -DCMAKE_PREFIX_PATH="$PWD/prefix" -DWITS_STATIC=ON
expect 1 0 needs_wits static/build/game

publish_into wits
expect 0 "$story" with_cmake nested 'add_subdirectory(../wits wits)'
expect 0 "$story" with_cmake fetched "include(FetchContent)
FetchContent_Declare(wits GIT_REPOSITORY \"file://$PWD/wits\" GIT_TAG main)
FetchContent_MakeAvailable(wits)" -DBUILD_SHARED_LIBS=ON -DWITS_XML=OFF -DWITS_DUKTAPE=OFF
expect 0 1 needs_wits fetched/build/game
# They build the library, and none of the tools, tests or examples.
expect 1 '' grep -E 'src/(arena|cli|replay)|edit/|tests/|examples/' nested.log fetched.log

# with_new_host NAME FLAG: builds and runs what `wits new host` writes.
with_new_host() {
    { prefix/bin/wits new host "$1" && cmake -S "$1" -B "$1/build" "$2" &&
        cmake --build "$1/build" -j "$jobs"; } >"$1.log" 2>&1 || cat "$1.log"
    "$1/build/game"
}

expect 0 '*drives the thief off*' with_new_host installed -DCMAKE_PREFIX_PATH="$PWD/prefix"
# The checkout has just been compiled for "nested", so only the way to it is tried.
expect 0 '*Build files have been written*' cmake -S installed -B checkout -DWITS_CHECKOUT="$PWD/wits"

# A student's copy of the installed examples builds, and reads its own brains.
with_copied_examples() {
    cp -r prefix/share/doc/wits/examples copied
    { cmake -S copied -B copied/build -DCMAKE_PREFIX_PATH="$PWD/prefix" &&
        cmake --build copied/build -j "$jobs"; } >copied.log 2>&1 || cat copied.log
    sed -i 's/lamp/lantern/' copied/lamp/lamp.scxml
    echo look | copied/build/example_lamp
}

expect 0 '*lantern*' with_copied_examples

# with_pkg_config SOURCE PACKAGE [FLAG...]
with_pkg_config() {
    source=$1
    shift
    # shellcheck disable=SC2046 # It prints several words.
    cc "$source" $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "$@") \
        -o game && LD_LIBRARY_PATH=$libraries ./game
}

hashes=$(for team in default believer layered planner mixed; do
    prefix/bin/wits match deathmatch $team easy --minutes 1 --json | grep -oE '"hash": ?"[0-9a-f]+'
done | grep -oE '[0-9a-f]+$')
expect 0 5 grep -c . <<END
$hashes
END
expect 0 "$story" with_pkg_config guard.c wits
expect 0 "$hashes" with_pkg_config "$root/tests/shipping/matches.c" wits_arena
rm "$libraries"/*.so
expect 0 "$hashes" with_pkg_config "$root/tests/shipping/matches.c" wits_arena --static

# The two files make the same decisions in all five engines, and a C++ game can use them.
cp prefix/share/wits/two-files/* .
expect 0 '' cc -std=c11 -Wall -Wextra -Werror -DWITS_XML -c wits.c
expect 0 '' cc "$root/tests/shipping/matches.c" -Iprefix/include "$libraries/libwits_arena.a" \
    wits.o -lexpat -lm -o game
expect 0 "$hashes" ./game
cat >game.cpp <<'END'
#include "wits.h"
#include <iostream>
int main() { std::cout << wits_status_text(WITS_ERROR_MEMORY); }
END
expect 0 '' c++ -std=c++11 -Wall -Wextra -Werror game.cpp wits.o -lexpat -o game
expect 0 'out of memory' ./game

finish
