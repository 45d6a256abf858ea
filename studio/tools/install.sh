#!/bin/sh
# Installs the studio's npm packages, unless those of the lock file are there already.
set -eu
cd "$(dirname "$0")/.."

stamp=node_modules/.installed-lock.json
cmp -s package-lock.json $stamp && exit 0

echo "Installing the studio's packages with npm" >&2
npm ci --loglevel=error >&2
cp package-lock.json $stamp
