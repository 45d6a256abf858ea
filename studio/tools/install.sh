#!/bin/sh
# Installs the studio's npm packages, unless those of the lock file are there already.
set -eu
cd "$(dirname "$0")/.."

stamp=node_modules/.installed-lock.json
cmp -s package-lock.json $stamp && exit 0

echo "Installing the studio's packages with npm" >&2
if ! npm ci --loglevel=error >&2; then
    echo "npm could not install them. 'make STUDIO=OFF' builds all but the studio's page." >&2
    exit 1
fi
cp package-lock.json $stamp
