#!/usr/bin/env bash
# Runs the README's two commands and `./dev package` on a bare Debian 13, then installs the package and runs a sample.
#
#   debian13.sh [CTEST-ARGUMENT...]
set -euo pipefail
# shellcheck source=tests/platforms/root.sh
source "$(dirname "$0")/root.sh"

become_root "$@"
open_root debian13 trixie

in_root -- ./dev demo
in_root -- ./dev test "$@"
in_root -- sh -c 'rm -f build/peep_*.deb && ./dev package'
in_root -- sh -ec '
  apt-get install -qq --yes --reinstall --no-install-recommends ./build/peep_*.deb >&2
  peep run --stats /usr/share/doc/peep/programs/PerfMeter.java
  dpkg --purge peep >&2'
say "passed"
