#!/usr/bin/env bash
# Gives check-includes.sh a small tree that is right, and then one fault of each kind.
# shellcheck disable=SC2016  # The backticks are Markdown's.
set -euo pipefail
check=$(realpath "$(dirname "$0")/check-includes.sh")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

folders=(stats/low stats/high gc vm/runtime/low vm/runtime/high interp vm/host tools)
mkdir -p docs "${folders[@]}"
printf '| `%s/` | A job |\n' "${folders[@]}" >docs/folders.md
for folder in "${folders[@]}"; do
  printf '#include %s\n' '<vector>' '<fmt/core.h>' '"stats/low/a.h"' "\"$folder/b.h\"" >"$folder/a.h"
done
echo '#include "vm/runtime/high/a.h"' >vm/runtime/low/a.cpp
"$check" .

# refuses FILE HEADER MESSAGE
refuses() {
  mkdir -p "$(dirname "$1")"
  echo "#include $2" >"$1"
  if "$check" . 2>err || [[ $(<err) != "$3" ]]; then
    echo "$1 with $2: expected '$3', got '$(<err)'"
    exit 1
  fi
  rm "$1"
}
refuses stats/low/x.cpp '"stats/high/a.h"' 'stats/low/x.cpp:1: stats/low/ may not include stats/high/a.h'
refuses vm/runtime/low/x.h '"vm/runtime/high/a.h"' 'vm/runtime/low/x.h:1: vm/runtime/low/ may not include vm/runtime/high/a.h'
refuses vm/runtime/high/x.cpp '<vm/host/a.h>' 'vm/runtime/high/x.cpp:1: vm/runtime/high/ may not include vm/host/a.h'
refuses interp/x.cpp '"../vm/host/a.h"' 'interp/x.cpp:1: interp/ may not include ../vm/host/a.h'
refuses tools/x.cpp '"gc/a.h"' 'tools/x.cpp:1: tools/ may not include gc/a.h'
refuses gc/x.cpp '"tests/support/a.h"' 'gc/x.cpp:1: gc/ may not include tests/support/a.h'
refuses vm/new/x.cpp '<vector>' 'docs/folders.md: vm/new/ is missing'
rm gc/a.h
refuses tools/x.cpp '<vector>' 'docs/folders.md: gc/ has no C++ file'
