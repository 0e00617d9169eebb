#!/usr/bin/env bash
# By the build's own record of what each object read, a change to an instrument rebuilds nothing beneath that layer.
#
#   rebuilds.sh NINJA BUILD-FOLDER
set -euo pipefail

"$1" -C "$2" -t deps | awk '
  /^[^ ]/ { object = $1; is_core = object ~ /peep_core\.dir/; handlers += is_core && object ~ /interp\/handlers/ }
  /^ / && is_core && /vm\/instruments\// { print object, "reads", $1; faults++ }
  END {
    if (handlers == 0) print "found no record of the handlers"
    exit faults > 0 || handlers == 0
  }'
