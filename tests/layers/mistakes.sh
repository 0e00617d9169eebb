#!/usr/bin/env bash
# Has the VM of mistakes.cpp make each of its mistakes.
#
#   mistakes.sh JAVA VM-FOLDER
set -euo pipefail
java=$1 vm=$2
ulimit -c 0

run() { MISTAKE=$1 LD_PRELOAD=${PEEP_PRELOAD:-} "$java" "-XXaltjvm=$vm" "${@:2}" -version 2>&1; }

is_stopped() {
  local mistake=$1 message=$2 output
  if output=$(run "$mistake" "${@:3}") || [[ $output != *"$message"* ]]; then
    printf 'The mistake "%s" was not stopped with "%s":\n%s\n' "$mistake" "$message" "$output"
    exit 1
  fi
}

run none
run none -Xpeep:gc-stress=1
is_stopped handles 'a handle ended before a younger one'
is_stopped allocation 'plain pointers into the heap are live'
is_stopped listener 'plain pointers into the heap are live'
is_stopped collection 'plain pointers into the heap are live'
is_stopped stale 'is_plausible' -Xpeep:gc-stress=1
is_stopped catch 'no other thread may run inside a catch block'
is_stopped arguments 'argument_count'
is_stopped pending 'while an exception is pending'
is_stopped builtin 'only a void builtin may block'
