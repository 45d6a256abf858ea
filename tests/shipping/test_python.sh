#!/bin/sh
# Installs the Python package with pip, from a git URL, and tests it.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

# The system's own Python has the system's pytest.
python=/usr/bin/python3
[ -x $python ] || python=python3
export PYTHONDONTWRITEBYTECODE=1

# Optimizing, or a copy of pip, would only take longer.
install_from() {
    $python -m venv --system-site-packages --without-pip from_git &&
        from_git/bin/python -m pip install --quiet --no-index --disable-pip-version-check \
            --config-settings CMAKE_BUILD_TYPE=None "$1"
}

publish_into repository
expect 0 '' install_from "git+file://$PWD/repository"
# pip builds its clone as it would any folder, so only the way to a checkout is tried.
expect 0 '*Would install wits-ai*' from_git/bin/python -m pip install --dry-run --ignore-installed \
    --no-index --disable-pip-version-check ./repository
rm -rf repository

expect 0 '*Name: wits-ai*wits/py.typed*' from_git/bin/python -m pip show --files wits-ai
expect 0 '* passed*' from_git/bin/python -X dev -m pytest -q -p no:cacheprovider \
    "$root/bindings/python/tests"

hash=$("$build/wits" match ctf default:3 mixed:3 --minutes 1 --json | grep -oE '"hash": ?"[0-9a-f]+')
expect 0 "${hash##*\"}" from_git/bin/python -c \
    'import wits; print(wits.Match("ctf", "default:3", "mixed:3", minutes=1).play().hash)'

# The manual's samples, one after another, are a program that is also soundly typed.
cp "$root/examples/guard.lap" .
samples python.md python >manual.py
expect 0 "$(cat "$root/examples/guard.txt")*" from_git/bin/python manual.py
expect 0 'Success*' mypy --strict --python-executable from_git/bin/python manual.py

finish
