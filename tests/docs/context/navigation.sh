# shellcheck shell=sh
cp "$ROOT/tests/nav/yard.map" .
