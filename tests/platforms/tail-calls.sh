#!/usr/bin/env bash
# Prints each of the interpreter's handlers that calls the next where it should jump, and fails if there is one. Such a
# handler would use up the C stack. Not every supported compiler can promise the jump, so this reads the machine code.
#
#   tail-calls.sh OBJDUMP LIBRARY FEWEST-HANDLERS
set -euo pipefail
objdump=$1 library=$2 fewest=$3

# A handler is known by its parameters. Instructions are x86-64's or aarch64's, as binutils or LLVM prints them.
"$objdump" --disassemble --demangle --no-show-raw-insn "$library" | awk -v fewest="$fewest" '
  function is_handler(text) { return text ~ /[^)]\(peep::vm::Instruction\*, peep::vm::Slot\*, peep::vm::Carried/ }

  />:$/ {
    name = $0
    sub(/^[0-9a-f]+ </, "", name)
    sub(/( \[clone .*\]| \(\.cold\))?>:$/, "", name)
    # These two only ever return.
    inside = is_handler(name) && name !~ /vm::stop_for<|ops::postpone_call/
    next
  }
  !inside { next }
  /\t(callq?[ \t]+\*|blr[ \t])/ { ++calls_by_pointer[name]; next }
  /\t(callq?|bl)[ \t]/ && is_handler($0) && !/vm::save_state\(/ { faulty[name] }
  /\t(jmpq?[ \t]+\*|br[ \t])/ { jumps[name] }

  END {
    for (name in jumps) ++handlers
    # The way into a builtin calls that by its pointer, and then jumps.
    for (name in calls_by_pointer) {
      if (name !~ /run_native<.*call_builtin/ || calls_by_pointer[name] > 1 || !(name in jumps)) faulty[name]
    }
    for (name in faulty) {
      print "calls: " name
      status = 1
    }
    if (handlers < fewest) {
      print "Only " handlers + 0 " handlers end in a jump, and there should be at least " fewest "."
      status = 1
    }
    if (!status) print handlers " handlers end in a jump."
    exit status
  }'
