#!/bin/sh
# Runs the commands and brains that the manual shows. Other tests have its C, C# and Python.
exec python3 -B "$(dirname "$0")/../docs/run_pages.py" "$1"
