#!/bin/sh
# Each request of the kept sessions by itself, after any line that sets its session up.
set -eu
for session in tests/fuzz/inputs/protocol/*; do
    awk -v seed="$1/$(basename "$session")" '
        NR == 1 && /^(start|link)/ { first = $0 "\n"; next }
        { print first $0 >(seed NR); close(seed NR) }' "$session"
done
