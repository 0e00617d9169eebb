#!/usr/bin/env bash
# Checks that includes run one way between all folders. The order and the rules are those of docs/folders.md.
#
#   check-includes.sh [ROOT]
# shellcheck disable=SC2016  # The backticks are Markdown's.
set -euo pipefail
cd "${1:-$(dirname "$0")/../..}"

mapfile -t order < <(sed -En 's/^\| `([a-z0-9_\/]+)\/` \|.*/\1/p' docs/folders.md)
mapfile -t files < <(find stats gc vm interp tools -name node_modules -prune -o \( -name '*.h' -o -name '*.cpp' \) -print | sort)

awk -v order="${order[*]}" '
  function folder_of(path) { sub(/\/[^\/]*$/, "", path); return path }
  function complain(message) { print message > "/dev/stderr"; status = 1 }
  function is_allowed(from, to) {
    if (from ~ /^tools/ && to !~ /^(stats|tools)/) return 0
    if (from ~ /^vm\/runtime/ && to ~ /^vm\/runtime/ && FILENAME ~ /\.cpp$/) return 1
    return (to in rank) && rank[to] <= rank[from]
  }

  BEGIN { for (n = split(order, folders, " "); n > 0; n--) rank[folders[n]] = n }
  FNR == 1 {
    from = folder_of(FILENAME)
    if (!(from in rank) && !(from in seen)) complain("docs/folders.md: " from "/ is missing")
    seen[from]
  }
  (from in rank) && /^[ \t]*#[ \t]*include[ \t]*("|<(stats|gc|vm|interp|tools|tests)\/)/ {
    split($0, parts, /["<>]/)
    # Only a path from the root has a rank, so a relative one is refused too.
    if (!is_allowed(from, folder_of(parts[2]))) complain(FILENAME ":" FNR ": " from "/ may not include " parts[2])
  }
  END {
    for (folder in rank) if (!(folder in seen)) complain("docs/folders.md: " folder "/ has no C++ file")
    exit status
  }' "${files[@]}"
