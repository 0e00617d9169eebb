# shellcheck shell=bash disable=SC2154
# The management beans, where HotSpot cannot be the judge.
# JDKs by default: every

test_no_thread_until_a_program_subscribes() {
  exits 0 "$peep" run -cp "$jar" Managed
  has out '^main waited'
  if grep -q 'Notification Thread' out; then fail "the thread was started"; fi
}

test_a_seeded_run_repeats() {
  local kinds
  exits 0 "$peep" run --seed 3 -cp "$jar" Managed subscribe
  is_empty err
  has out '^Partial by Allocation Failure'
  has out '^Full by System.gc\(\)'
  has out '^java.management.memory.collection.threshold.exceeded'
  has out '^Notification Thread'
  has out '^main waited 250 '
  has out '^up 2[5-9][0-9] since 1735689600000$'
  mv out plain.out
  for kinds in alloc bytecodes locks,throws,time; do
    exits 0 "$peep" run --seed 3 --profile "$kinds" --report report.json -cp "$jar" Managed subscribe
    diff plain.out out
  done
}

# On JDK 25 the dump is made of the VM's snapshots of threads.
# JDKs: 21 25
test_beans_say_of_virtual_threads_what_hotspot_does() {
  local program=(-Djdk.virtualThreadScheduler.parallelism=10 -cp "$jar" VirtualBeans) vm
  exits 0 "$java" "${program[@]}" "$PWD/hotspot.json"
  mv out hotspot.out
  exits 0 "$peep" run "${program[@]}" "$PWD/peep.json"
  has out '^carrier WAITING java.lang.VirtualThread v-spinning '
  diff hotspot.out out
  for vm in hotspot peep; do
    jq -c '[.threadDump.threadContainers[].threads[] | select(.name | test("^[pv]-"))] | sort_by(.name)[] |
      del(.time, .tid) | .carrier |= (. != null) | .stack |= map(sub("[(].*"; ""))' $vm.json | sed -E 's/@[0-9a-f]+"/"/g' >$vm.dump
  done
  equal "$(wc -l <peep.dump)" 15
  diff hotspot.dump peep.dump
}
