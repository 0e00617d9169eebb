#!/usr/bin/env bash
# Runs the README's block of peep commands.
#
#   readme.sh PEEP ROOT
set -euo pipefail

PATH=$(dirname "$1"):$PATH
root=$2
# shellcheck source=tests/e2e/harness.sh
source "$root/tests/e2e/harness.sh"

ln -s "$root/programs" programs
# A wait for the program takes the place of the pause, which a loaded machine could outlast.
sed -n '/^# Count what a program allocates/,/^```/p' "$root/README.md" |
  sed -E '$d; s/^sleep 3;/until grep -qs "Still leaking" out; do sleep 0.1; done;/; s/^peep explore .*/& || test $? = 1/' \
    >commands.sh
exits 0 bash -e commands.sh
has out 'ExceptionStorm.java:[0-9]+'
has out '^Within the budget: none of [1-9]'
has out 'static field Leak.openSessions'
has out ' run --seed .* programs/races/LostUpdate.java$'
has err '^objects_total_allocated +[1-9]'
has out 'idle'
