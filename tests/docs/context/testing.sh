# shellcheck shell=sh
# shellcheck source=tests/docs/context/why.sh
. "$ROOT/tests/docs/context/why.sh"
