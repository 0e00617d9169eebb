#!/usr/bin/env bash
# Checks that no string literal in the VM names a class, package, module or property of the JDK, but in vm/jdk/ and,
# for the names that the JVM Specification fixes, vm/classfile/names.h. The counters of jstat have such names too.
#
#   check-jdk-names.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "$0")/../..}"

found=$(find gc vm interp -path vm/jdk -prune -o \( -name '*.h' -o -name '*.cpp' \) ! -path vm/classfile/names.h -print | sort)
mapfile -t files <<<"$found"

awk '
  BEGIN {
    start = "(^|[^A-Za-z0-9_/.])L?(java|javax|jdk|sun|com[/.]sun)"
    descriptor = "[(;[][BCDFIJSZ]*L(java|javax|jdk|sun|com/sun)/"
  }
  function names_jdk(text) {
    gsub(/com[\/.]sun[\/.]squawk/, "", text)  # part of the API that Peep itself supplies
    dotted = FILENAME ~ /jstat_counters/ ? "(\\.[a-z0-9]+)+\\.[A-Z]" : "\\.[a-z]"
    return text ~ start "/" || text ~ descriptor || text ~ start dotted
  }

  # Takes the comments, characters and strings of a line from left to right.
  !/^[ \t]*#[ \t]*include/ {
    for (rest = $0; match(rest, /\/\/.*|\047([^\047\\]|\\.)\047|"([^"\\]|\\.)*"/); rest = substr(rest, RSTART + RLENGTH)) {
      token = substr(rest, RSTART, RLENGTH)
      text = token
      gsub(/\\[nt]/, " ", text)
      if (token ~ /^"/ && names_jdk(text)) {
        print FILENAME ":" FNR ": " token " belongs under vm/jdk/" > "/dev/stderr"
        status = 1
      }
    }
  }
  END { exit status }' "${files[@]}"
