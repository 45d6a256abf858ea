#!/bin/sh
# Brains without saves, which the target makes.
seeds=$1
found=$(mktemp -d)
trap 'rm -r "$found"' EXIT

# Moves what was found into the seeds, as files with this extension.
name_as() {
    for file in "$found"/*; do
        { echo "==main.$1" && cat "$file"; } >"$seeds/$1-${file##*/}"
    done
    rm "$found"/*
}

gather() {
    extension=$1
    shift
    echo "assets/*.$extension examples/*.$extension $*" | tests/fuzz/gather_seeds.py "$found"
    name_as "$extension"
}

gather lap tests/contract/posh.c tests/posh/*.c
gather asl tests/contract/bdi.c tests/bdi/*.c
gather scxml tests/contract/chart.c tests/chart/*.c
gather puml tests/contract/chart.c tests/contract/rules.c tests/chart/*.c tests/rules/*.c
gather rules tests/contract/rules.c tests/rules/*.c
sh tests/fuzz/seeds/goap.sh "$found"
gather goap tests/contract/goap.c tests/goap/*.c

# All five engines in one mind.
for file in bench/guards/*; do
    echo "==${file##*/}" && cat "$file"
done >"$seeds/guards"
