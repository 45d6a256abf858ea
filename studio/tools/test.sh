#!/bin/sh
# Runs each file of browser tests in turn, so that only one browser is open.
set -u
cd "$(dirname "$0")/.." || exit

status=0
for file in tests/*.test.mjs; do
    node --test-reporter=spec "$file" || status=1
done
exit $status
