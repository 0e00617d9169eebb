# shellcheck shell=bash disable=SC2154
# Virtual threads under `--seed` and `peep explore`.
# JDKs by default: 21 25

compile() {
  "$(dirname "$java")/javac" -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror -d classes \
    "$programs/../tests/e2e/since21/Carried.java"
}

# finds NAME leaves the report in the file found, and checks that its replay says the same.
finds() {
  exits 1 "$peep" explore -cp classes Carried "$1"
  mv out found
  exits 1 sh -c "$(tail -n 1 found)"
  [[ -s err ]] || fail "the replay reports nothing"
  if grep -vxFf found err; then fail "the replay differs from what was found"; fi
  if grep -E '^ +[0-9]+\. "(ForkJoinPool|VirtualThread-)' found; then fail "the story tells of the scheduler"; fi
}

test_faults_are_found_and_told() {
  compile
  finds lostUpdate
  has found 'is switched out before it writes Carried\.count$'
  has found '"VirtualThread\[#[0-9]+\]" ends$'
  finds deadlock
  has found '"main" waits for "named" to end$'
  has found '^"named" waits to lock Carried\.RIGHT, which "VirtualThread\[#[0-9]+\]" holds.* \(holding Carried\.LEFT\)$'
  finds uncaught
  has found '"named" ends with an uncaught java\.lang\.NullPointerException$'
  has found '^Exception in thread "named" '
}

test_a_correct_program_passes() {
  compile
  exits 0 "$peep" explore --seeds 1..40 -cp classes Carried correct
  has out '^No failure in 40 schedules \([1-9][0-9] distinct'
}

# JDKs: 21
test_pinning_is_a_deadlock() {
  compile
  exits 1 "$peep" explore --max-steps 1000000 -cp classes Carried pinning
  has out '^Seed 1 fails with '
  equal "$(grep -c '^"VirtualThread.* parks for .*, pinned to its carrier (holding Object#' out)" 4
}

# JDKs: 25
test_a_lock_does_not_pin() {
  compile
  exits 0 "$peep" explore --seeds 1..10 -cp classes Carried pinning
  has out '^No failure in 10 schedules'
}

# seeded NAME OPTION... leaves the output in NAME.out, followed by every count.
seeded() {
  "$peep" run --report "$1.json" "${@:2}" -cp classes Carried busy </dev/null >"$1.out"
  jq -c '.counters | to_entries[8:] | from_entries' "$1.json" >>"$1.out"
}

test_a_seed_repeats_them() {
  compile
  seeded one --seed 1
  seeded again --seed 1
  seeded watched --seed 1 --profile alloc,bytecodes,locks,throws
  seeded other --seed 2
  diff one.out again.out
  diff one.out watched.out
  has one.out '^seconds 9[0-9]$' # which take no real time
  [[ $(head -n 1 one.out) != "$(head -n 1 other.out)" ]] || fail "the seed does not change the order"
}
