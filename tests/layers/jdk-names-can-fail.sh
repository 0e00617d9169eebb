#!/usr/bin/env bash
# Gives check-jdk-names.sh a small tree that is right, and then one fault of each kind.
set -euo pipefail
check=$(realpath "$(dirname "$0")/check-jdk-names.sh")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p gc interp vm/{classfile,runtime,instruments,jdk/common}
echo 'find("java/lang/Thread");' | tee vm/jdk/common/a.cpp >vm/classfile/names.h
cat >vm/runtime/a.cpp <<'END'
#include "vm/jdk/common/a.h"
find("peep/Region", "com/sun/squawk/VM", '"', "/usr/java/packages");  // not "java/lang/Thread"
END
"$check" .

# refuses FILE LITERAL
refuses() {
  echo "find(\"a\", '\"', $2);" >"$1"
  if "$check" . 2>err || [[ $(<err) != "$1:1: $2 belongs under vm/jdk/" ]]; then
    echo "$1 with $2: got '$(<err)'"
    exit 1
  fi
  rm "$1"
}
refuses vm/runtime/x.cpp '"java/lang/Thread"'
refuses vm/classfile/x.h '"Ljdk/internal/vm/annotation/Hidden;"'
refuses vm/instruments/x.cpp '"sun/"'
refuses vm/instruments/x.cpp '"com/sun/management/GcInfo"'
refuses interp/x.cpp '"(IJLjava/lang/String;)V"'
refuses gc/x.h '"failed:\njava.lang.OutOfMemoryError: {}"'
refuses vm/runtime/x.cpp '"java.base"'
refuses vm/runtime/x.cpp '"--patch-module=jdk.compiler"'
