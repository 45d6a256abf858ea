#!/bin/sh
# The set-up script, on a PATH that holds only stand-ins, so that nothing is really installed.
set -u
# shellcheck source=tests/scripts/harness.sh
. "$(dirname "$0")/harness.sh"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

setup() {
    PATH=$PWD/bin "$scripts/setup.sh" "$@"
}

mkdir bin
for tool in awk grep env ln; do
    ln -s "$(command -v $tool)" bin/
done
stand_in nm ''
stand_in clang-tidy ''
stand_in flake8 ''
stand_in mypy ''
stand_in x86_64-w64-mingw32-gcc ''

expect 1 "*no group 'lnit'*" setup lnit
expect 1 '*names): clang-format shellcheck?Install them*' setup format lint

stand_in dpkg ''
stand_in apt-get 'exit 100'
stand_in id 'echo 1000'
expect 1 '*As root, run:*install clang-format' setup format

stand_in id 'echo 0'
expect 1 'Installing with apt-get: clang-format*could not install*' setup format

stand_in apt-get ''
expect 1 '*Still missing*clang-format' setup format

stand_in id 'echo 1000'
stand_in sudo 'echo by sudo; "$@"'
stand_in apt-get 'echo "$*"; case $* in *install*) ln -s nm bin/clang-format ;; esac'
expect 0 'Installing with sudo apt-get: clang-format?by sudo*update?by sudo*install clang-format' \
    setup format
expect 0 '' setup format

finish
