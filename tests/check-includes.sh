#!/usr/bin/env bash
# Checks that includes run one way. The rule is the table at the top of docs/architecture.md: a row for each folder,
# whose last column names the other folders that it may include.
#
#   check-includes.sh [ROOT]
# shellcheck disable=SC2016  # The backticks are Markdown's.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

rules=$(sed -En '/^## /q; s/^\| `([a-z]+)\/` \|.*\|([^|]*)\|$/\1 \2/p' docs/architecture.md)
if [[ -z $rules ]]; then
  echo "docs/architecture.md does not start with the table of folders" >&2
  exit 1
fi

status=0
while read -r folder allowed; do
  while IFS=: read -r file line text; do
    header=${text#*[\"<]}
    header=${header%%[\">]*}
    if [[ $header == *../* ]]; then header=$(realpath -m --relative-to=. "${file%/*}/$header"); fi
    target=${header%%/*}
    if [[ -d $target && $target != "$folder" && $allowed != *"\`$target\`"* ]]; then
      echo "$file:$line: $folder/ may not include $header (see docs/architecture.md)" >&2
      status=1
    fi
  done < <(grep -rnE '^\s*#\s*include\s*["<]' "$folder")
done <<<"$rules"
exit $status
