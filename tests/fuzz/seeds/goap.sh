#!/bin/sh
# Joins each agent to the domain that it names, without their comments.
find assets examples bench -name '*.goap' | while read -r agent; do
    domain=$(sed -n 's/.*(:domain "\(.*\)").*/\1/p' "$agent")
    [ -z "$domain" ] ||
        { cat "$agent" && echo "==${domain##*/}" && cat "$(dirname "$agent")/$domain"; } |
        sed 's/;.*//; s/^ *//' >"$1/$(echo "$agent" | tr / -)"
done
