# shellcheck shell=sh
# What the tests of the ways to get Wits share. Each takes a finished build folder, and starts in an
# empty one.
build=$(cd "${1:?give the folder of a finished build}" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)
export build root jobs
# shellcheck source=tests/scripts/harness.sh
. "$root/tests/scripts/harness.sh"

# samples PAGE LANGUAGE [FIRST [LAST]]: those of the manual.
samples() {
    python3 -B "$root/tests/docs/print_samples.py" "$@"
}

# Installs the build and then moves it, so that no path of the first place can work.
install_into() {
    cmake --install "$build" --prefix "$PWD/first place" >/dev/null && mv "first place" "$1"
}

# Commits the tree as it stands to a new repository, for routes that clone.
publish_into() {
    git init -q -b main "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C "$1" -xf -
    git -C "$1" add -A
    git -C "$1" -c user.name=test -c user.email=test@localhost commit -qm "The tree under test"
}
