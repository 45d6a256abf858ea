#!/bin/sh
# Installs the Python package with pip, from the checkout and from a git URL, and tests it.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

# The system's own Python has the system's pytest.
python=/usr/bin/python3
[ -x $python ] || python=python3
export PYTHONDONTWRITEBYTECODE=1

# install_as NAME ARGUMENT... Optimizing, or a copy of pip, would only take longer.
install_as() {
    name=$1
    shift
    $python -m venv --system-site-packages --without-pip "$name" &&
        "$name/bin/python" -m pip install --quiet --no-index --disable-pip-version-check \
            --config-settings CMAKE_BUILD_TYPE=None "$@"
}

publish_into repository
expect 0 '' install_as from_git "git+file://$PWD/repository"
expect 0 '' install_as from_folder ./repository --config-settings WITS_DUKTAPE=OFF
rm -rf repository

expect 0 '*Name: wits-ai*wits/py.typed*' from_git/bin/python -m pip show --files wits-ai
expect 0 '* passed*' from_git/bin/python -X dev -m pytest -q -p no:cacheprovider \
    "$root/bindings/python/tests"

hash=$("$build/wits" match ctf default:3 mixed:3 --minutes 1 --json | grep -oE '"hash": ?"[0-9a-f]+')
expect 0 "${hash##*\"}" from_folder/bin/python -c \
    'import wits; print(wits.Match("ctf", "default:3", "mixed:3", minutes=1).play().hash)'

# The manual's samples, one after another, are a program that is also soundly typed.
cp "$root/examples/guard.lap" .
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```python/,/^```$/{/^```/!p}' "$root/docs/python.md" >manual.py
expect 0 "$(cat "$root/examples/guard.txt")*" from_folder/bin/python manual.py
expect 0 'Success*' mypy --strict --python-executable from_folder/bin/python manual.py

finish
