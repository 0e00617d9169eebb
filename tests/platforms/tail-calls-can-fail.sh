#!/usr/bin/env bash
# tail-calls.sh must name the two faulty handlers of calling_handlers.cpp and no other, and must miss absent handlers.
#
#   tail-calls-can-fail.sh OBJDUMP LIBRARY
set -euo pipefail

if found=$("$(dirname "$0")/tail-calls.sh" "$1" "$2" 3); then
  echo "The check passed: $found"
  exit 1
fi
diff - <(sed -E 's/^calls: .*handle<peep::vm::([A-Za-z]+)>.*/\1/' <<<"$found" | sort) <<'END'
LendsLocal
Only 2 handlers end in a jump, and there should be at least 3.
WorksAfterDetour
END
