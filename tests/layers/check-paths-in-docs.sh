#!/usr/bin/env bash
# Checks that each source file or folder that the manual names, by its path from the root, is there.
#
#   check-paths-in-docs.sh [ROOT]
# shellcheck disable=SC2016  # The backticks are Markdown's.
set -euo pipefail
cd "${1:-$(dirname "$0")/../..}"

mentions=$(grep -noE '`(stats|gc|vm|interp|tools|tests|programs)/[A-Za-z0-9_./-]*`' README.md docs/*.md | tr -d '`')
status=0
while IFS=: read -r page line path; do
  [[ -e $path ]] || { echo "$page:$line: there is no $path" >&2 && status=1; }
done <<<"$mentions"
exit "$status"
