# shellcheck shell=sh
# What the tests of the scripts share. Each runs in an empty folder, and ends with `finish`.
scripts=$(cd "$(dirname "$0")/../../scripts" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
export scripts
failures=0

# expect STATUS PATTERN COMMAND...: all that the command prints must match the shell pattern.
expect() {
    wanted_status=$1
    pattern=$2
    shift 2
    output=$("$@" 2>&1)
    status=$?
    # shellcheck disable=SC2254 # It is meant as a pattern.
    case $status:$output in
    $wanted_status:$pattern) ;;
    *)
        printf 'FAILED: %s\n  wanted %s: %s\n  got %s: %s\n' \
            "$*" "$wanted_status" "$pattern" "$status" "$output"
        failures=$((failures + 1))
        ;;
    esac
}

finish() {
    [ "$failures" -eq 0 ]
}
