#!/usr/bin/env bash
# Runs a threaded program on a VM that has no instruments, and on HotSpot.
#
#   bare-vm.sh JAVA VM-FOLDER SOURCE
set -euo pipefail
java=$1 vm=$2 source=$3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8 PEEP_DIR=$scratch/peep

"${java}c" -Xlint:all -Werror -d classes "$source"
"$java" -cp classes Pipeline >hotspot.out
LD_PRELOAD=${PEEP_PRELOAD:-} "$java" "-XXaltjvm=$vm" -Xmx32m -cp classes Pipeline >bare.out

grep -qx 'VM: Peep' bare.out
diff <(sed 1d hotspot.out) <(sed 1d bare.out)
grep -qx 'done' bare.out
# A VM with instruments would have made this folder for its page.
[[ ! -e $PEEP_DIR ]]
nm --demangle "$vm/libjvm.so" >symbols
grep -q 'peep::vm::give_way' symbols
if grep -E 'peep::vm::(explore::|take_sample|RequestKind)' symbols; then exit 1; fi
