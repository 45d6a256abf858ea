#!/bin/sh
# Joins each domain.pddl in the caller's folders to each small problem beside it.
seeds=$1
shift
[ $# -eq 0 ] || find "$@" -name '*.pddl' ! -name domain.pddl -size -4 | while read -r problem; do
    domain=$(dirname "$problem")/domain.pddl
    [ ! -f "$domain" ] || { cat "$domain" && printf '\n==problem.pddl\n' && cat "$problem"; } \
        >"$seeds/joined$(echo "$problem" | tr / -)"
done
