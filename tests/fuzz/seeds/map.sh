#!/bin/sh
# Each built-in map, with its game.
set -eu
for map in assets/*/maps/*.map; do
    game=$(echo "$map" | cut -d/ -f2)
    printf '%s\n==> game\n%s\n' "$(cat "$map")" "$game" >"$1/$game-$(basename "$map")"
done
