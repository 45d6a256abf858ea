#!/bin/sh
# Usage: check-symbols.sh LIBRARY.a
# The library may hold no writable global, and call nothing that varies by host or ends it.
# Give it an ELF build without sanitizers, which add globals of their own.
set -eu
symbols=$(LC_ALL=C nm --format=sysv --print-file-name "$1")

echo "$symbols" | awk -F ' *[|] *' '
BEGIN {
    banned = "^(__)?((a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot)[fl]?" \
             "|strto(d|f|ld)|atof|setlocale|s?rand|time|clock" \
             "|abort|exit|_?longjmp|v?printf|puts|putchar|perror|stdout|stderr)(_chk)?$"
}
NF == 7 {
    seen = 1
    name = $1
    sub(/.*:/, "", name)
    place = substr($1, 1, length($1) - length(name))
    # .data.rel.ro holds constant tables of pointers: only the loader writes to it.
    if ($7 ~ /^(\.[tsl]?(data|bss)|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/) {
        print place " error: " name " is a writable global"
        failed = 1
    } else if ($7 == "*UND*" && name ~ banned) {
        print place " error: the library may not use " name
        failed = 1
    }
}
END {
    if (!seen) {
        print "error: there are no symbols to check"
    }
    exit failed || !seen
}'
