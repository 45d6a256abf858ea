#!/bin/sh
# Usage: setup.sh [GROUP...]
# Installs what the groups (by default, build; or all) need and this system lacks, if anything.
set -eu

# A group, a Debian package, and the command, header or path that shows it is there.
needs="
build   gcc              ${CC:-cc}
build   libc6-dev        stdio.h
build   make             make
build   cmake            cmake
build   libjansson-dev   jansson.h
build   libzstd-dev      zstd.h
build   zlib1g-dev       zlib.h
build   libcivetweb-dev  civetweb.h
build   libexpat1-dev    expat.h
build   duktape-dev      duktape.h
build   libsqlite3-dev   sqlite3.h
build   libarchive-dev   archive.h
mpi     mpich            mpirun
mpi     libmpich-dev     /usr/share/doc/libmpich-dev
mpi     iproute2         ip
studio  nodejs           node
studio  npm              npm
browser chromium-headless-shell chromium-headless-shell
test    libcmocka-dev    cmocka.h
window  freeglut3-dev    GL/freeglut.h
xvfb    xvfb             xvfb-run
xvfb    libgl1-mesa-dri  /usr/share/bug/libgl1-mesa-dri
xvfb    xauth            xauth
xvfb    libx11-dev       X11/Xlib.h
c++     g++              ${CXX:-c++}
format  clang-format     clang-format
lint    clang-format     clang-format
lint    clang-tidy       clang-tidy
lint    shellcheck       shellcheck
lint    binutils         nm
lint    flake8           flake8
lint    mypy             mypy
python  python3-dev      /usr/share/doc/python3-dev
python  python3-pip      /usr/lib/python3/dist-packages/pip
python  python3-pytest   /usr/lib/python3/dist-packages/pytest
python  mypy             mypy
package python3          python3
package doxygen          doxygen
package dpkg-dev         dpkg-shlibdeps
package file             file
ship    groff-base       groff
ship    mono-mcs         mcs
ship    mono-runtime     mono
ship    gendarme         gendarme
ship    git              git
ship    pkg-config       pkg-config
ship    python3          python3
ship    binutils         readelf
cross   gcc-mingw-w64-x86-64-win32   x86_64-w64-mingw32-gcc
cross   libz-mingw-w64-dev           /usr/x86_64-w64-mingw32/lib/libz.a
cross   wine                         wine
cross   wine64                       /usr/lib/wine/wine64
cross   clang                        clang
cross   lld                          wasm-ld
cross   llvm                         llvm-ar
cross   wasi-libc                    /usr/include/wasm32-wasi
cross   libclang-rt-dev-wasm32       /usr/share/doc/libclang-rt-dev-wasm32
cross   nodejs                       node
lint    gcc-mingw-w64-x86-64-win32   x86_64-w64-mingw32-gcc
fuzz    clang            clang
fuzz    libclang-rt-dev  /usr/share/doc/libclang-rt-dev
fuzz    python3          python3
ci      gcc              gcc
ci      clang            clang
ci      libclang-rt-dev  /usr/share/doc/libclang-rt-dev
ci      ninja-build      ninja
ci      locales          /usr/share/i18n/locales/de_DE
ci      python3          python3
"

has_command() {
    command -v "$1" >/dev/null 2>&1
}

has_header() {
    # CMake looks in these, even where the compiler does not.
    for prefix in /usr /usr/local /opt/homebrew /opt/local "${CMAKE_PREFIX_PATH:-/usr}"; do
        [ ! -f "$prefix/include/$1" ] || return 0
    done
    # shellcheck disable=SC2086 # CC may hold a launcher or flags.
    echo "#include <$1>" | ${CC:-cc} -E - >/dev/null 2>&1
}

is_present() {
    case $1 in
    *.h) has_header "$1" ;;
    /*) [ -e "$1" ] ;;
    *) has_command "$1" ;;
    esac
}

# Prints each package with a space before it.
list_missing() {
    echo "$needs" | while read -r group package sign _; do
        case " $* " in
        *" ${group:-none} "*) is_present "$sign" || echo "$package" ;;
        esac
    done | awk '!seen[$0]++ { printf " %s", $0 }'
}

give_up() {
    echo "$1" >&2
    exit 1
}

[ $# -gt 0 ] || set -- build
# shellcheck disable=SC2046 # One word for each group.
[ "$1" != all ] || set -- $(echo "$needs" | awk '{ print $1 }')
for group; do
    echo "$needs" | grep -q "^$group " || give_up "setup.sh: there is no group '$group'."
done

missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0

if ! has_command apt-get || ! has_command dpkg; then
    give_up "Wits needs these packages (by their Debian names):$missing
Install them with this system's package manager, then try again."
fi

sudo=
if [ "$(id -u)" -ne 0 ]; then
    has_command sudo || give_up "Wits needs some packages. As root, run:
    apt-get update && apt-get install$missing"
    sudo=sudo
fi

echo "Installing with ${sudo:+sudo }apt-get:$missing" >&2
# One unreachable source fails the update, though the others may have all we need.
$sudo apt-get -qq update >&2 || echo "Going on with the package lists as they are." >&2
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y -o DPkg::Lock::Timeout=120 --no-install-recommends install $missing >&2 ||
    give_up "apt-get could not install:$missing"

missing=$(list_missing "$@")
[ -z "$missing" ] || give_up "Still missing after installing (are CC and PATH right?):$missing"
