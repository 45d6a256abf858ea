#!/bin/sh
# Builds for Windows and WebAssembly as docs/platforms.md says, and compares them with this build.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

here=$root/tests/shipping/platforms
export LC_ALL=C.UTF-8 WINEPREFIX="$PWD/wine" WINEDEBUG=-all \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY
mkdir "$WINEPREFIX"
# It ends only the server of this prefix.
trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
wineserver --persistent
wineboot --init >wineboot.log 2>&1

# cross_build TOOLCHAIN [FLAG...]: unoptimised, which is quick and takes the most stack.
cross_build() {
    folder=$build/$1
    toolchain=$root/cmake/toolchains/$1.cmake
    shift
    {
        CC='' CFLAGS='' cmake -S "$root" -B "$folder" --toolchain "$toolchain" -DWITS_WERROR=ON \
            -DCMAKE_BUILD_TYPE=None -DWITS_TESTS=OFF -DWITS_XML=OFF -DWITS_DUKTAPE=OFF \
            -DCMAKE_DISABLE_FIND_PACKAGE_Doxygen=ON "$@" &&
            cmake --build "$folder" --target shipped -j "$jobs" &&
            cmake --install "$folder" --prefix "$PWD/$(basename "$folder")"
    } >cross.log 2>&1 || { cat cross.log && exit 1; }
}

cross_build mingw-w64 -DWITS_STUDIO=OFF
cross_build wasm32-wasi
install_into native

# compile OUTPUT PREFIX LIBRARY COMPILER [FLAG...]
compile() {
    program=$1 prefix=$2 library=$3
    shift 3
    "$@" -std=c11 -I"$prefix/include" -I"$root/src" -I"$root/bench" "$here/scenario.c" \
        "$root/bench/guards.c" "$root/src/base/hash.c" "$library" -lm -o "$program"
}

two_files=native/share/wits/two-files/wits.c
strict='-std=c11 -Wall -Wextra -pedantic -Werror -fsyntax-only'
mingw=x86_64-w64-mingw32
expect 0 '' compile gcc.out native "$(find "$PWD/native" -name libwits.so)" gcc \
    -Wl,-rpath,"$(dirname "$(find "$PWD/native" -name libwits.so)")"
expect 0 '' clang -std=c11 -c $two_files -o two_files.o
expect 0 '' objcopy --wildcard --keep-global-symbol='wits_*' two_files.o
expect 0 '' compile clang.out native two_files.o clang
expect 0 '' compile wasi.wasm wasm32-wasi wasm32-wasi/lib/libwits.a clang --target=wasm32-wasi \
    -Wl,-z,stack-size=1048576,--stack-first
# With the 1 MB of stack that MSVC gives a game.
expect 0 '' compile static.exe mingw-w64 mingw-w64/lib/libwits.a $mingw-gcc -Wl,--stack,1048576
expect 0 '' compile mingw-w64/bin/shared.exe mingw-w64 mingw-w64/lib/libwits.dll.a $mingw-gcc
# shellcheck disable=SC2086 # Several flags.
expect 0 '' $mingw-gcc $strict $two_files
# MSVC is not to be had. This takes its branches and its rules for types, with WASI's C headers.
# shellcheck disable=SC2086
expect 0 '' clang $strict --target=i686-pc-windows-msvc -fms-compatibility -ffreestanding -Wvla \
    -Wgnu -Wno-language-extension-token -Wno-literal-range -Wno-sign-compare -U_WIN32 -D__wasi__ \
    -D__wasm32__ -D__DEFINED_size_t -DWITS_NO_THREADS -isystem /usr/include/wasm32-wasi $two_files

dlls_show_only_the_api() {
    (cd "$root" && scripts/list-api.sh) | grep -oE '^WITS_API [^(]*' | grep -oE '\w+$' | sort >api
    $mingw-objdump -p mingw-w64/bin/*.dll | sed -nE 's/^\s+\[ *[0-9]+\] (\w+)$/\1/p' | sort |
        diff api -
}
expect 0 '' dlls_show_only_the_api

# on PLATFORM ARGUMENT...
on() {
    platform=$1
    shift
    case $platform in
    wasi)
        # Unoptimised code takes more of the engine's own stack than Node allows by default.
        node --stack-size=4000 --no-warnings --experimental-wasi-unstable-preview1 \
            "$here/wasi.mjs" wasi.wasm "$@"
        ;;
    windows) wine static.exe "$@" ;;
    dll) wine mingw-w64/bin/shared.exe "$@" ;;
    *) "./$platform.out" "$@" ;;
    esac >printed || return
    tr -d '\r' <printed
}

cp "$root/examples/guard.lap" .
expect 0 '' clang --target=wasm32-wasi -Wl,-z,stack-size=1048576,--stack-first \
    -Iwasm32-wasi/include "$root/examples/guard.c" wasm32-wasi/lib/libwits.a -o guard.wasm
expect 0 "$(cat "$root/examples/guard.txt")" node --no-warnings \
    --experimental-wasi-unstable-preview1 "$here/wasi.mjs" guard.wasm

cp -R "$root/bench/guards" "$here/edges" .
echo '{ include("déjà 見.asl") }' >edges/accents.asl
echo '!go. +!go <- .print("found").' >'edges/déjà 見.asl'
run_edges() {
    on "$1" run edges/[a-z][a-z]*.* >"$1.edges" && diff gcc.edges "$1.edges"
}

ending=$(on gcc play guards gcc.save)
echo "The guards end with: $ending"
expect 0 'deeds *, minds *' echo "$ending"
for maker in gcc clang wasi windows; do
    expect 0 "$ending" on $maker play guards $maker.save
    # The saves are the same bytes, so whoever loads one has loaded them all.
    expect 0 '' cmp gcc.save $maker.save
    expect 0 '' run_edges $maker
done
# A restored chart forgets which ended activity sent its last event, so only the deeds are as before.
resumed=$(on gcc resume guards wasi.save)
expect 0 "${ending%,*}, minds *" echo "$resumed"
expect 0 "$resumed" on clang resume guards windows.save
expect 0 "$resumed" on wasi resume guards gcc.save
expect 0 "$resumed" on windows resume guards wasi.save
expect 0 "$resumed" on dll resume guards clang.save
expect 0 '*found*990 deep*too deep*endless-function*memory-cap*0.30000000000000004*' cat gcc.edges

# shellcheck source=tests/shipping/platforms/program.sh
. "$here/program.sh"

finish
