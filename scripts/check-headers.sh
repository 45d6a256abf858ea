#!/bin/sh
# Usage: check-headers.sh INCLUDE_DIR
# Each public header must compile alone, and twice over, as C11 and as C++11.
set -eu
status=0
for header in "$1"/wits/*.h; do
    for compiler in "${CC:-cc} -x c -std=c11" "${CXX:-c++} -x c++ -std=c++11"; do
        name=wits/${header##*/}
        printf '#include <%s>\n#include <%s>\nextern int not_empty;\n' "$name" "$name" |
            $compiler -I "$1" -fsyntax-only -Wall -Wextra -Wpedantic -Werror - || {
            echo "$header: error: does not compile alone with $compiler"
            status=1
        }
    done
done
exit $status
