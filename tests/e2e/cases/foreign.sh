# shellcheck shell=bash disable=SC2154,SC2016
# What the instruments make of the foreign function and memory API.
# JDKs by default: 25

segments=(--enable-native-access=ALL-UNNAMED -cp classes Segments)

compile() { "$(dirname "$java")/javac" -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror -d classes "$here/jdk25/Segments.java"; }

off_heap_mib() { "$peep" mm "$vm" info areas --json | jq '.areas[] | select(.name == "off-heap") | .bytes / 1048576 | floor'; }

# off_heap_view asks the monitor for that view, which also opens it.
off_heap_view() {
  curl --silent --noproxy '*' --max-time 60 --data '{"words": ["view", "off-heap"]}' "$(head -n 1 monitor.out)api/command"
}

test_arenas_and_stubs_are_seen() {
  compile
  start_vm -- "${segments[@]}"
  "$peep" monitor "$vm" >monitor.out 2>monitor.err &
  eventually grep -qs / monitor.out
  equal "$(off_heap_mib)" 0
  off_heap_view >out
  touch allocate
  eventually grep -qs allocated vm.out
  off_heap_view >out
  has out 'Segments.allocate[^}]*6291456'
  equal "$(off_heap_mib)" 6
  exits 0 "$peep" mm "$vm" info refs off-heap
  has out 'off-heap .* jdk.internal.foreign.NativeMemorySegmentImpl.min$'
  exits 0 "$peep" why "$vm" 'Segments$Comparer'
  has out 'JNI global'
  touch free
  eventually grep -qs freed vm.out
  equal "$(off_heap_mib)" 0
  release_vm
}

test_a_seed_repeats_the_run() {
  local run
  compile
  for run in one other; do
    exits 0 "$peep" run --seed 1 --profile bytecodes --report $run.json -- "${segments[@]}" briefly
    jq '.profiles, (.counters | with_entries(select(.key | endswith("time") | not)))' $run.json >$run.counts
  done
  has one.counts '"thread_switch_count": [1-9]'
  cmp one.counts other.counts
}
