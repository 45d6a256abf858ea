#!/bin/sh
# The project's own static checks must pass what is allowed and refuse what is not.
set -u
# shellcheck source=tests/scripts/harness.sh
. "$(dirname "$0")/harness.sh"

including() {
    mkdir -p "$(dirname "$1")"
    echo "#include $2" >"$1"
    awk -f "$scripts/check-includes.awk" "$1"
}

expect 0 '' including src/logic/a.h '"base/text.h"'
expect 0 '' including src/logic/a.c '"a.h"'
expect 0 '' including src/logic/a.c '<string.h>'
expect 0 '' including src/engines/posh/a.c '"engines/posh/b.h"'
expect 0 '' including src/engines/goap/a.c '"planner/a.h"'
expect 0 '' including src/engines/table.c '"engines/posh/a.h"'
expect 0 '' including src/diagram/a.c '<expat.h>'
expect 0 '' including src/arena/games/ctf/a.c '"replay/a.h"'
expect 0 '' including src/cli/a.c '"base/text.h"'
expect 0 '' including src/cli/a.c '<wits/arena.h>'
expect 0 '' including src/replay/a.c '<wits/arena.h>'
expect 0 '' including src/cli/a.c '<jansson.h>'
expect 0 '' including include/wits/arena.h '<wits/nav.h>'
expect 0 '' including tests/logic/a.c '"logic/a.h"'
expect 1 'src/base/a.c:1: error: logic/a.h is not below base' including src/base/a.c '"logic/a.h"'
expect 1 '*not below*' including src/base/a.c '<logic/a.h>'
expect 1 '*not below*' including src/nav/a.c '"planner/a.h"'
expect 1 '*not below*' including src/engines/posh/a.c '"engines/bdi/a.h"'
expect 1 '*not below*' including src/replay/a.c '"arena/a.h"'
expect 1 '*path from src*' including src/engines/posh/a.c '"../bdi/a.h"'
expect 1 '*is above*' including src/agent/a.c '<wits/arena.h>'
expect 1 '*private*' including src/arena/a.c '"nav/a.h"'
expect 1 '*private*' including examples/a.c '"base/text.h"'
expect 1 '*may use' including src/agent/a.c '<jansson.h>'
expect 1 '*may use' including src/agent/a.c '"zstd.h"'
expect 1 '*may use' including src/engines/posh/a.c '<expat.h>'
expect 1 '*neither*' including include/wits/a.h '"base/text.h"'
expect 1 '*a tool*' including include/wits/wits.h '<wits/arena.h>'
expect 1 '*no room*' including src/attic/a.c '<string.h>'

library_of() {
    echo "$1" >a.c
    ${CC:-cc} -fPIC -fcommon -c a.c && ar rc lib.a a.o && "$scripts/check-symbols.sh" lib.a
}

expect 0 '' library_of 'const char *const names[] = {"a"}; const int one = 1;'
expect 0 '' library_of 'double sqrt(double); double f(double x) { return sqrt(x); }'
expect 1 'lib.a:a.o: error: count is a writable global' library_of 'int count = 1;'
expect 1 '*writable*' library_of 'int count;'
expect 1 '*writable*' library_of 'const char *names[] = {"a"};'
expect 1 '*writable*' library_of 'int f(void) { static int count; return ++count; }'
expect 1 '*writable*' library_of '_Thread_local int count;'
expect 1 '*may not use sin' library_of 'double sin(double); double f(double x) { return sin(x); }'
expect 1 '*no symbols*' library_of ''
expect 1 '*absent.a*' "$scripts/check-symbols.sh" absent.a

header_of() {
    mkdir -p public/wits
    echo "$1" >public/wits/a.h
    "$scripts/check-headers.sh" public
}

expect 0 '' header_of 'int f(void);'
expect 1 '*-std=c11*' header_of 'size_t f(void);'
expect 1 '*-std=c11*' header_of 'struct unguarded { int a; };'
expect 1 '*-std=c++11' header_of 'int f(int class);'

finish
