#!/bin/sh
# Installs Wits from each package and from a git URL, then plays a match and opens the studio.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

match="match ctf mixed default --minutes 1"
# shellcheck disable=SC2086 # It is several words.
scoreboard=$("$build/wits" $match 2>/dev/null)

fetch_studio() {
    mkfifo address
    "$1" studio --port 0 --json >address &
    server=$!
    python3 - <<'END'
import json
import urllib.request

with open("address") as lines:
    address = json.loads(lines.readline())["address"]
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
page, script = (direct.open(address + name).read() for name in ("", "studio.js"))
print(b"studio.js" in page and len(script) > 100_000)
END
    kill $server
    wait $server
    rm address
}

play() {
    # shellcheck disable=SC2086 # It is several words.
    "$1" $match 2>/dev/null
}

# works_in PREFIX
works_in() {
    expect 0 "$scoreboard" play "$1/bin/wits"
    expect 0 '*True*' fetch_studio "$1/bin/wits"
    for file in include/wits/wits.h share/wits/games/ctf/maps/village.map \
        share/doc/wits/docs/posh.md share/doc/wits/examples/guard.c share/doc/wits/LICENSE \
        share/zsh/vendor-completions/_wits share/fish/vendor_completions.d/wits.fish; do
        expect 0 '' test -s "$1/$file"
    done
    expect 0 '*wits_agent_create*' cat "$1/share/doc/wits/reference/crowd_8h.html"
    expect 0 '*Duktape authors*preact*' cat "$1/share/doc/wits/third-party/library.txt" \
        "$1/share/doc/wits/third-party/studio.txt"
}

# What the loader would take from the system, beyond what every Debian has.
needs_from_system() {
    ldd "$@" | grep -F '=>' | grep -vE "=> $PWD/|lib(c|m|gcc_s|stdc\+\+)\.so"
}

mkdir "a tarball"
tar -xzf "$build"/packages/wits-*.tar.gz -C "a tarball" --strip-components 1
works_in "a tarball"
expect 1 '' needs_from_system "$PWD/a tarball/bin/wits" "$PWD/a tarball"/lib*/libwits*.so
expect 0 '*jansson*' ls "a tarball/share/doc/wits/third-party"

expect 0 '*wits match*--seed*EXIT STATUS*' groff -man -Tascii -P-cbou -ww \
    "a tarball/share/man/man1/wits.1"
expect 0 '' groff -man -ww -z "a tarball/share/man/man1/wits.1"

complete_in_bash() {
    bash -c '. "$0"; COMP_WORDS=(wits "$@"); COMP_CWORD=$#; _wits; echo "${COMPREPLY[@]}"' \
        "a tarball/share/bash-completion/completions/wits" "$@"
}

expect 0 match complete_in_bash ma
expect 0 deathmatch complete_in_bash match de
expect 0 --seed complete_in_bash match ctf --see
expect 0 workers complete_in_bash check bot.lap --game w
expect 0 '' complete_in_bash check bot

if [ -e /etc/debian_version ]; then
    # Into a root of its own, so that this system stays as it is.
    mkdir -p system/var/lib/dpkg
    expect 0 '*Unpacking wits*' dpkg --root="$PWD/system" --log=/dev/null \
        --force-not-root,bad-path --unpack "$build"/packages/wits_*.deb
    expect 0 '*Inst wits*' apt-get --simulate --reinstall install "$build"/packages/wits_*.deb
    expect 0 '*libjansson*' dpkg-deb --field "$build"/packages/wits_*.deb Depends
    works_in system/usr
fi

# Optimizing would only take longer.
install_from() {
    git clone -q "$1" clone &&
        MAKEFLAGS='' make -s -C clone install PREFIX="$PWD/from git" \
            CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=None -DWITS_TESTS=OFF" &&
        rm -rf clone
}

publish_into repository
expect 0 '*Installed into*' install_from "file://$PWD/repository"
works_in "from git"

finish
