#!/bin/sh
# Usage, from the project's root: list-api.sh >api.txt
# Prints the public headers without their comments, and with each function on one line. `make lint`
# compares this with api.txt, so that a change to the API is always a choice.
set -eu
export LC_ALL=C

awk '
FNR == 1 { print (NR > 1 ? "\n" : "") "== " FILENAME }
{
    text = ""
    for (rest = $0; rest != "";) {
        at = index(rest, in_comment ? "*/" : "/*")
        if (!in_comment) {
            text = text (at ? substr(rest, 1, at - 1) : rest)
        }
        rest = at ? substr(rest, at + 2) : ""
        in_comment = at ? !in_comment : in_comment
    }
    sub(/ +$/, "", text)
    if (held != "") {
        sub(/^ +/, "", text)
        text = held (held ~ /\($/ ? "" : " ") text
    }
    held = text ~ /^WITS_API / && text !~ /;$/ ? text : ""
    if (text != "" && held == "") {
        print text
    }
}' include/wits/*.h
