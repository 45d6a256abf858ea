#!/bin/sh
# Prints the path of each C and C++ file under the current project root.
set -eu
for folder in include src tests bench examples bindings assets; do
    [ ! -d $folder ] || find $folder -name '*.[ch]' -o -name '*.[ch]pp'
done | LC_ALL=C sort
