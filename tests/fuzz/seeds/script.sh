#!/bin/sh
# The examples' tests and scripts, with their brains named as the target finds them.
set -eu
for test in assets/new/*/*.test examples/*/*.test; do
    folder=$(dirname "${test#assets/}")
    sed "s|^brain |brain $folder/|" "$test" >"$1/$(echo "$test" | tr / -)"
done
for script in examples/*/*.txt; do
    for brain in "${script%.txt}".*; do
        [ "$brain" = "$script" ] ||
            { echo "brain $brain" && cat "$script"; } >"$1/$(echo "$brain" | tr / -)"
    done
done
