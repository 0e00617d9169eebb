# shellcheck shell=bash disable=SC2154
# The VM's own memory, mappings and descriptors run out, and its surroundings are hostile.
# JDKs by default: one

exhausting=(-Xmx64m -cp "$jar" Exhausting)
readonly no_address_space='the process has all the address space that ulimit -v allows'

limit_address_space() {
  needs_plain_build
  ulimit -v 560000
}

is_whole_report() { jq -e '.counters and (.run.incomplete | not)' "$1" >/dev/null || fail "$1 is not a whole report"; }

test_stack_without_memory() {
  limit_address_space
  exits 0 "$peep" run "${exhausting[@]}" stack
  has out "^caught java.lang.OutOfMemoryError: .* a thread's stack: $no_address_space"
}

# JDKs: every
test_threads_without_memory() {
  limit_address_space
  start_vm --report r.json "${exhausting[@]}" threads wait
  has vm.out "^caught java.lang.OutOfMemoryError: unable to create native thread: .*$no_address_space"
  exits 0 "$peep" heap "$vm"
  has out '^java.lang.Thread:'
  release_vm
  is_whole_report r.json
}

test_waits_without_memory() {
  limit_address_space
  exits 0 "$peep" run --report r.json "${exhausting[@]}" waits
  has out '^caught java.*(Cannot allocate memory|OutOfMemoryError)'
  is_whole_report r.json
}

test_classes_without_memory() {
  limit_address_space
  exits 0 "$peep" run --report r.json "${exhausting[@]}" classes
  has out "^caught java.lang.OutOfMemoryError"
  is_whole_report r.json
}

test_profile_without_memory() {
  limit_address_space
  exits 0 "$peep" run --profile alloc --report r.json "${exhausting[@]}" stacks
  is_whole_report r.json
  equal "$(jq -c '[.run.truncated, ([.profiles.alloc[] | select(.class == "java.lang.Object") | .objects] | add) >= 16777216]' r.json)" '[true,true]'
}

test_no_mappings() {
  needs_plain_build
  (($(</proc/sys/vm/max_map_count) < 300000)) || skip "this kernel allows too many mappings to use up"
  start_vm --report r.json "${exhausting[@]}" mappings wait
  has vm.out '^caught java.io.IOException: Map failed'
  has vm.out '^caught java.lang.OutOfMemoryError: .*vm.max_map_count'
  exits 0 "$peep" threads "$vm"
  release_vm
  is_whole_report r.json
}

# JDKs: every
test_no_descriptors() {
  (ulimit -n 64 && exec "$peep" run --report r.json "${exhausting[@]}" descriptors wait) </dev/null >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs ready vm.out
  has vm.out 'Too many open files'
  local asker askers=()
  for asker in {1..8}; do
    "$peep" why "$vm" FileInputStream >"why$asker.out" &
    askers+=($!)
  done
  for asker in "${askers[@]}"; do wait "$asker"; done
  has why8.out 'Exhausting.kept'
  exits 0 "$peep" dump "$vm" heap.hprof
  release_vm
  is_whole_report r.json
}

# Each run must pass, or fail and say that memory was the cause. PEEP_FAIL_STRIDE=1 tries every allocation in turn.
survives_failure() {
  local status=0
  rm -f r.json
  timeout -s KILL 60 env "$@" "LD_PRELOAD=$(dirname "$jar")/libfailing_allocator.so" \
    "$java" "-XXaltjvm=$(dirname "$peep")/../lib/peep" -Xpeep:seed=1 -Xpeep:profile=alloc -Xpeep:report=r.json \
    "${exhausting[@]}" little </dev/null >out 2>err || status=$?
  if ((status == 0)); then
    has out '^done$'
    is_whole_report r.json
  elif ((status != 1)) && [[ $* != *FAIL_COUNT* ]] && ! grep -q '^failing for .*/libjvm.so$' err; then
    # Some places in glibc and in the JDK's libraries do not check, or abort. A crash must be theirs.
    ((status != 137)) || fail "$* hung"
    if grep -A3 '^/.*libc.so' err | sed -n 2p | grep -q libjvm; then fail "$* crashed in the VM"; fi
  else
    ((status == 1)) || fail "$* exited with $status"
    grep -Eiq 'no memory|OutOfMemoryError|Cannot allocate memory' out err || fail "$* did not name the cause"
  fi
}

count_allocations() {
  needs_plain_build
  survives_failure FAIL_TOTALS=totals
  read -r allocations callers <totals
  ((allocations > 10000 && callers > 20)) || fail "the allocator saw only $allocations, from $callers places"
  stride=${PEEP_FAIL_STRIDE:-$((allocations / 60))}
}

test_each_kind_of_allocation_fails() {
  local n allocations callers stride
  count_allocations
  for ((n = 1; n <= callers; n++)); do survives_failure "FAIL_CALLER=$n"; done
}

test_allocations_fail_in_turn() {
  local n allocations callers stride
  count_allocations
  for ((n = 1; n <= allocations; n += stride)); do
    survives_failure "FAIL_AT=$n"
    survives_failure "FAIL_AT=$n" FAIL_COUNT=1000000000
  done
}

# Four in a row use up the reserve, and leave memory for the report.
test_report_of_a_run_cut_short() {
  local allocations callers stride
  count_allocations
  mv r.json whole.json
  survives_failure "FAIL_AT=$((allocations / 2))" FAIL_COUNT=4
  has err '^peep: fatal: no memory outside the Java heap'
  equal "$(jq .run.incomplete r.json)" true
  exits 1 "$peep" diff whole.json r.json
  has err 'r.json is incomplete'
}

test_report_that_cannot_be_written() {
  local ending
  for ending in "echo" "exit 0" "exit 256"; do
    # shellcheck disable=SC2086
    exits 1 "$peep" run --report /dev/full -cp "$jar" Subject $ending
    has err 'cannot write the report /dev/full: No space left on device'
  done
  exits 7 "$peep" run --report /dev/full -cp "$jar" Subject exit 7
}

# JDKs: every
test_closed_standard_streams() {
  local status=0
  "$peep" run -cp "$jar" Subject exit 7 <&- >&- 2>&- || status=$?
  equal "$status" 7
  "$java" "-XXaltjvm=$(dirname "$peep")/../lib/peep" -Xpeep:stream=frames -Xpeep:trace-alloc=trace \
    -cp "$jar" Subject echo stray <&- >&- 2>&-
  if grep -q 'echo|stray' frames trace; then fail "the program's output is in Peep's files"; fi
  exits 0 "$peep" decode frames
}

# JDKs: every
test_thread_dump_asked_for_early() {
  # As HotSpot starts its subprocesses, and with one on its way before there is a VM.
  # shellcheck disable=SC2016
  env --default-signal=QUIT --block-signal=QUIT,TERM bash -c 'kill -QUIT $$; exec "$@"' - \
    "$peep" run -cp "$jar" Subject sleep </dev/null >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs '^"main"' vm.out
  eventually grep -qs ready vm.out
  kill -TERM "$vm"
  wait "$vm" || equal $? 143
}

is_asleep() { ! grep -qv ') S ' "/proc/$1"/task/*/stat; }

# ends_on SIGNAL STATUS ARGUMENT... runs the VM with the FIFO `stalled`, which is never read, as its output.
ends_on() {
  local signal=$1 expected=$2 status=0
  shift 2
  rm -rf stalled started hook
  mkfifo stalled
  env --default-signal=INT "$peep" run "$@" </dev/null 1<>stalled 2>err &
  vm=$!
  eventually is_stalled
  kill "-$signal" "$vm"
  wait "$vm" || status=$?
  equal "$status" "$expected"
}

is_stalled() { [[ -d started ]] && is_asleep "$vm"; }

test_signal_ends_a_run_whose_output_is_stalled() {
  ends_on TERM 143 --seed 1 --report r.json "${exhausting[@]}" output
  [[ -d hook ]] || fail "the shutdown hook did not run"
  is_whole_report r.json
  ends_on INT 130 --seed 1 "${exhausting[@]}" output
  # Here it is the VM's own last write that is stuck.
  ends_on TERM 143 --report /dev/stdout "${exhausting[@]}" output
  has err 'the VM is stuck in a system call'
}

test_signal_ends_a_run_whose_trace_is_stalled() {
  mkfifo trace
  exec 3<>trace
  # The start-up alone would fill the FIFO.
  (until [[ -d started ]]; do read -r -t 0.1 -u 3 -N 4096 || true; done) &
  ends_on TERM 143 --trace-alloc trace "${exhausting[@]}" garbage
  [[ -d hook ]] || fail "the shutdown hook did not run"
  has err 'the trace trace is incomplete'
}
