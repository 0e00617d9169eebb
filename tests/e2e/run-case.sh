#!/usr/bin/env bash
# End-to-end tests of the built command. Each function named test_* in cases/ is a ctest test on one or more
# JDKs: see CMakeLists.txt.
#
#   run-case.sh JAVA PEEP SUBJECT_JAR CASES_FILE FUNCTION [ARGUMENT...]
# shellcheck disable=SC2034  # The cases read these variables.
set -Eeuo pipefail

java=$1 peep=$2 jar=$3
# `peep` takes this JDK unless a case asks for another.
export JAVA_HOME=${java%/bin/java}
jdk=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$JAVA_HOME/release")
cases=$(realpath "$4")
here=$(dirname "$(realpath "$0")")
programs=$here/../../programs

# shellcheck source=/dev/null
source "$here/harness.sh"

# start_vm ARGUMENT... starts `peep run` in the background, sets vm to its pid, and waits until the subject is ready.
start_vm() {
  "$peep" run "$@" </dev/null >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs ready vm.out
}

# AddressSanitizer has its own allocator, maps terabytes, and caps the default heap.
needs_plain_build() { if grep -q __asan_init "$peep"; then skip "this build has a sanitizer"; fi; }

release_vm() {
  touch release
  wait "$vm"
  has vm.out '^released$'
}

# shellcheck source=/dev/null
source "$cases"
"${@:5}"
