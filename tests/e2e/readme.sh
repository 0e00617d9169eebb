#!/usr/bin/env bash
# Runs the README's block of peep commands.
#
#   readme.sh PEEP ROOT
set -euo pipefail

PATH=$(dirname "$1"):$PATH
root=$2
# shellcheck source=tests/e2e/harness.sh
source "$root/tests/e2e/harness.sh"

# The README's file and port become ones that no other test or user has.
port=$((20000 + $$ % 10000))
ln -s "$root/programs" programs
sed -n '/^# Run a program/,/^```/p' "$root/README.md" | sed "\$d; s|/tmp/||; s|:7001|:$port|" >commands.sh
exits 0 bash -e commands.sh
has err '^objects_total_allocated +[1-9]'
has out 'idle'
has out '^Class:'
has out '^Leak.Session: '
