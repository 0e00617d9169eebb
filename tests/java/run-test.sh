#!/usr/bin/env bash
# Runs one compiled Java test. README.md describes the directives that a test's source may hold.
#
#   run-test.sh JAVA PEEP CLASS-PATH SOURCE [stress | stress-1 | warm-up-1]
set -euo pipefail

java=$1 peep=$2 class_path=$3 source=$4 mode=${5:-}

# directive NAME DEFAULT prints the value of the source's "// NAME: VALUE" line.
directive() {
  local value
  value=$(sed -n "s|^// $1: ||p" "$source")
  echo "${value:-$2}"
}

read -ra arguments <<<"-Xmx64m $(directive java-flags '')"
[[ $(directive preview off) == off ]] || arguments+=(--enable-preview)
[[ $(directive agent off) == off ]] || arguments+=("-javaagent:$(dirname "${class_path%%:*}")/agent.jar")
arguments+=(-cp "$class_path" "$(basename "$source" .java)")
expected_status=$(directive exit-status 0)
case $mode in
  stress) options=(--gc-stress "$(directive gc-stress 2000)" --verify-heap) ;;
  stress-1) options=(--gc-stress 1) ;;
  warm-up-1) options=(--warm-up 1) ;;
  '') options=() ;;
  *) echo "no such mode: $mode" && exit 2 ;;
esac
options+=(--jdk "${java%/bin/java}")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8 PEEP_DIR=$scratch/peep XDG_CACHE_HOME=$scratch/cache

# run NAME COMMAND... keeps the command's output in NAME.out, and fails unless it exits as the test expects.
run() {
  local name=$1 status=0
  shift
  echo "+ $*"
  "$@" </dev/null >"$name.out" || status=$?
  if ((status != expected_status)); then
    echo "$name exited with $status, not $expected_status. Its output ends:"
    tail -n 20 "$name.out"
    return 1
  fi
}

if [[ $(dirname "$source") == */counters ]]; then
  run peep "$peep" run "${options[@]}" -- "${arguments[@]}"
  # A VM that stops early with status 0 must not pass.
  tail -n 1 peep.out | grep -E '^[1-9][0-9]* checks passed$'
else
  # HotSpot's own sin, pow, exp and log differ from the class library's in the last bit, and its compiler may drop the
  # message and trace of an exception that is thrown often.
  run hotspot "$java" -XX:+UnlockDiagnosticVMOptions -XX:-InlineMathNatives -XX:-OmitStackTraceInFastThrow \
    "${arguments[@]}"
  if [[ ! -s hotspot.out ]]; then
    echo "The test prints nothing to compare."
    exit 1
  fi
  run peep "$peep" run "${options[@]}" -- "${arguments[@]}"
  diff --text --unified=1 hotspot.out peep.out | head -n 60
fi
