#!/usr/bin/env bash
# A running VM refuses a class that is not as it expects, and names the member. The JDK's own classes cannot be
# replaced, so this replaces those of Peep's API, which are bound in the same way.
#
#   refusals.sh JAVA VM-FOLDER
set -euo pipefail
java=$1 vm=$2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8 PEEP_DIR=$scratch/state
ulimit -c 0

# refuses CLASS BODY CALL MESSAGE
refuses() {
  echo "package peep; public class $1 { $2 }" >"$1.java"
  echo "class Main { public static void main(String[] a) { peep.$1.$3; System.out.println(\"ran\"); } }" >Main.java
  rm -rf classes
  "${java}c" -d classes "$1.java" Main.java
  if LD_PRELOAD=${PEEP_PRELOAD:-} "$java" "-XXaltjvm=$vm" -Xbootclasspath/a:classes -cp classes Main >out 2>&1 ||
    ! grep -qF "$4" out || grep -qx ran out; then
    echo "$2: expected '$4', got:"
    cat out
    exit 1
  fi
}

refuses Timing 'public static native int cycles();' 'cycles()' \
  'peep.Timing.cycles has another signature than the C++ function: ()I'
begin='public static native Region begin(String name);'
refuses Region "int serial; long[] counts; $begin" 'begin("a")' 'peep.Region.serial has another type: I'
refuses Region "long[] counts; $begin" 'begin("a")' 'this JDK lacks peep.Region.serial'
