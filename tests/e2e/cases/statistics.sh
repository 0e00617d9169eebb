# shellcheck shell=bash disable=SC2154,SC2016  # run-case.sh sets the variables, and jq has its own.
# The shared page, `peep ps`, `peep stat`, the JDK's tools and --perf-events.
# JDKs by default: one

arranged=(-cp "$jar" Arranged)
jdk_tools=$(dirname "$java")
hsperfdata=/tmp/hsperfdata_$(id -un)

# holds FILE CLAIM... checks each jq expression. Earlier readings are in $before, if there is a before.json.
holds() {
  local file=$1 claim
  shift
  touch before.json
  for claim; do
    jq -en --slurpfile all before.json "\$all[0] as \$before | input | $claim" "$file" >/dev/null ||
      fail "$claim is false of $(<"$file")"
  done
}

vm_shows() { "$peep" stat "$vm" --json 2>/dev/null | jq -en "input | $1" &>/dev/null; }
is_in_state() { [[ $(cut -d ' ' -f 3 "/proc/$vm/stat") == "$1" ]]; }

stop_vm() {
  kill -STOP "$vm"
  eventually is_in_state T
}

kill_vm() {
  kill -KILL "$vm"
  wait "$vm" 2>/dev/null || true
}

terminate_vm() {
  kill -TERM "$vm"
  wait "$vm" || true
}

# JDKs: every
test_every_field_is_what_the_program_arranged() {
  "$peep" run "${arranged[@]}" fields >vm.out 2>vm.err &
  vm=$!
  eventually vm_shows '.userCounters[7] == 42'
  "$peep" stat "$vm" --json >before.json
  eventually vm_shows ".timeNonGCUser > $(jq .timeNonGCUser before.json) + 0.1"
  stop_vm
  exits 0 "$peep" stat "$vm" --json
  mv out stat.json
  local cpu
  cpu=$(awk -v hz="$(getconf CLK_TCK)" '{ print ($14 + $15) / hz }' "/proc/$vm/stat")
  # The JDK has four threads of its own: one waits for signals, and three for work.
  holds stat.json \
    '.sizeHeapFreeLastFullGC == .userCounters[0]' '.sizeHeapFreeLastGC == .userCounters[1]' \
    '.sizeAllocation - .sizeAllocationFree == .bytes_total_allocated - .userCounters[2]' \
    '.sizeHeap == .userCounters[3]' \
    '.gcFullGCs == .userCounters[4]' '.gcPartialGCs == .userCounters[5]' '.userCounters[6:] == [-1099511627776, 42]' \
    '.timeGCUser >= 0.05 and .timeGCSystem > 0 and .timeNonGCSystem >= 0.05' \
    '.timeGCUser == $before.timeGCUser and .timeGCSystem == $before.timeGCSystem' \
    '.branch_count > $before.branch_count' \
    "(.timeGCUser + .timeGCSystem + .timeNonGCUser + .timeNonGCSystem - $cpu | fabs) < 0.021" \
    '[.threadsTotal, .threadsInML, .threadsWaitIO, .threadsWaitMutex, .threadsWaitCondVar, .threadsWaitSignal] ==
     [19, 2, 2, 5, 9, 1]'

  exits 0 "$peep" run "${arranged[@]}" print "$vm"
  mv stat.json before.json
  holds out 'del(.counters) | length == 18 and all(to_entries[]; .value == $before[.key])' \
    '.counters[1:] == [$before[]][-24:]'
  exits 0 "$peep" stat "$vm"
  has out '^threadsWaitMutex +5$'
  has out '^userCounters .* -1099511627776 42$'
  has out '^throw_count +[0-9]+$'
}

test_a_million_reads_are_never_torn() {
  start_vm "${arranged[@]}" churn
  exits 0 "$peep" run "${arranged[@]}" watch "$vm"
  has out '^never torn$'
}

test_a_sleeping_vm_stays_fresh() {
  start_vm "${arranged[@]}" collect
  eventually vm_shows '.threadsInML == 0'
  exits 0 "$peep" stat "$vm" --json --interval 50 --count 4
  jq -s . out >readings.json
  holds readings.json 'length == 4' '.[3].wait_time - .[0].wait_time >= 40' '.[3].branch_count == .[0].branch_count'
}

test_watching_ends_with_the_vm() {
  start_vm "${arranged[@]}" collect
  "$peep" stat "$vm" --interval 20 >lines.out &
  local watcher=$!
  eventually grep -Eq '^ +[0-9.]+ +[0-9.]+ +0\.0 +100\.0( +[0-9]+){2} +0 +5 +3 +5 +0$' lines.out
  has lines.out '^ +SECONDS +USER% +GC% +IDLE% '
  kill_vm
  wait "$watcher"
}

test_a_terminal_gets_a_view_that_refreshes() {
  start_vm "${arranged[@]}" collect $'\e]0;title\a'
  TERM=xterm exits 0 script -qec "'$peep' stat $vm --interval 20 --count 2" /dev/null
  equal "$(grep -o $'\e\\[H' out | wc -l)" 2
  has out 'Arranged collect \\u001b\]0;title'
  has out '^full_gc_count +3 +0\.0'
}

test_ps_lists_the_living_and_clears_the_dead() {
  exits 0 "$peep" ps --json
  equal "$(<out)" '[]'
  start_vm "${arranged[@]}" collect $'two\nlines'
  equal "$(stat -c %a "$PEEP_DIR" "$PEEP_DIR/$vm.stats")" $'700\n600'
  exits 0 "$peep" ps
  has out "^ *$vm .* Arranged collect two\\\\nlines$"
  exits 0 "$peep" ps --json
  holds out "map([.pid, .command, .gcFullGCs]) == [[$vm, \"Arranged collect two\\nlines\", 3]]"

  kill_vm
  exits 1 "$peep" stat "$vm"
  has err 'gone, and left a stale file'
  exits 0 "$peep" ps --json
  equal "$(<out)" '[]'
  equal "$(ls -A "$PEEP_DIR")" ''
  exits 1 "$peep" stat "$vm"
  has err 'no such process'
}

test_the_next_vm_clears_what_a_killed_one_left() {
  start_vm "${arranged[@]}" collect
  kill_vm
  exits 0 "$peep" run -version
  equal "$(ls -A "$PEEP_DIR")" ''
  [[ ! -e $hsperfdata/$vm ]]
}

test_java_is_told_why_it_cannot_read() {
  start_vm "${arranged[@]}" collect
  exits 1 "$peep" run "${arranged[@]}" print $$
  has err "IllegalArgumentException: .*process $$: it is not a Peep VM"
  cp "$PEEP_DIR/$vm.stats" "$PEEP_DIR/$$.stats"
  exits 1 "$peep" run "${arranged[@]}" print $$
  has err 'the pid was reused'
}

test_another_user_is_refused() {
  if ((EUID != 0)); then
    [[ -O /proc/1 ]] || { exits 1 "$peep" stat 1 && has err 'permission denied'; }
    return
  fi
  start_vm "${arranged[@]}" collect
  chmod 755 .
  cp "$peep" peep-copy
  local as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups ./peep-copy)
  exits 1 "${as_nobody[@]}" stat "$vm"
  has err 'permission denied: .*peep belongs to another user'
  PEEP_DIR=$PWD/none exits 1 "${as_nobody[@]}" stat "$vm"
  has err 'permission denied: the process belongs to another user'
}

test_the_program_runs_without_its_folder() {
  mkdir elsewhere
  ln -s elsewhere "$PEEP_DIR"
  start_vm "${arranged[@]}" collect
  equal "$(ls -A elsewhere)" ''
  exits 1 "$peep" stat "$vm"
  has err 'symbolic link'
  terminate_vm
  is_empty vm.err
}

# jstat_json OPTION prints jstat's columns as a JSON object.
jstat_json() {
  "$jdk_tools/jstat" "$1" "$vm" | jq -Rn '[inputs | [scan("[^ ]+")]] | transpose |
    map({key: .[0], value: (.[1] | tonumber? // .)}) | from_entries'
}

# JDKs: every
test_the_jdks_tools_see_peep() {
  start_vm -Xmx64m -Dcolour=red "${arranged[@]}" collect now
  eventually vm_shows '.threadsInML == 0'
  "$peep" stat "$vm" --json >before.json
  exits 0 "$jdk_tools/jps" -lvm
  has out "^$vm Arranged collect now .*-Xmx64m -Dcolour=red"
  jstat_json -gc >gc.json
  holds gc.json '[.YGC, .FGC] == [5, 3] and [.YGC, .FGC] == [$before.gcPartialGCs, $before.gcFullGCs]' \
    '(.FGCT * 1000 - $before.full_gc_time | fabs) < 2' '(.GCT * 1000 - $before.gc_time | fabs) < 3' \
    '(.S0C + .S1C + .EC + .OC - $before.sizeHeap / 1024 | fabs) < 1' \
    '(.S0U + .S1U + .EU + .OU - ($before.heap_total - $before.heap_free) / 1024 | fabs) < 1'
  jstat_json -gcutil >gcutil.json
  holds gcutil.json '[.YGC, .FGC] == [5, 3]' \
    '(.E - 100 + 100 * $before.sizeAllocationFree / $before.sizeAllocation | fabs) < 0.02'

  equal "$(stat -c %a "$hsperfdata/$vm")" 600
  terminate_vm
  equal "$(<vm.out)" ready
  [[ ! -e $hsperfdata/$vm ]]
}

test_perf_data_can_be_turned_off() {
  start_vm -XX:-UsePerfData "${arranged[@]}" collect
  [[ ! -e $hsperfdata/$vm ]]
  vm_shows '.gcFullGCs == 3'
}

# Containers often forbid perf_event_open altogether.
needs_perf_events() {
  exits 0 "$peep" run --perf-events page-faults -version
  if grep -E '^page-faults: UNAVAILABLE: (permission denied|this kernel has no)' err; then skip "perf events are forbidden here"; fi
}

test_fresh_pages_are_charged_to_their_phase() {
  needs_perf_events
  exits 0 "$peep" run --perf-events page-faults,no-such-event,task-clock,perf::PERF_COUNT_SW_PAGE_FAULTS \
    --perf-phases --report report.json -cp "$jar" FreshPages 5000
  holds out '. >= 5000 and . < 5050'
  jq '.perf_events["page-faults"] + .counters' report.json >faults.json
  holds faults.json '.phases[-3] >= 5000 and .phases[-3] < 5050' \
    '.gc.phases == .full_gc_count + .partial_gc_count and .mutator.phases == .gc.phases + 1' \
    '(.phases | add) == .merged.total and .mutator.total + .gc.total == .merged.total' \
    '[.phases[range(1; .merged.phases; 2)]] as $gc | [.gc[]][1:] == [($gc | add, min, max), $gc[-1]]'
  holds report.json '.perf_events["perf::PERF_COUNT_SW_PAGE_FAULTS"].phases[-3] | . >= 5000 and . < 5050' \
    '.perf_events["task-clock"].gc.min > 0' '.perf_events["no-such-event"].status == "UNAVAILABLE"'
  has err "^merged total +$(jq .merged.total faults.json) +UNAVAILABLE +[0-9]+ +[0-9]+$"
  has err '^no-such-event: UNAVAILABLE: libpfm4 knows no event'
}

test_a_malformed_list_of_perf_events_is_refused() {
  exits 1 "$peep" run -Xpeep:perf-events=cycles,,faults -version
  has err 'has an empty name'
  exits 1 "$peep" run --perf-events faults,faults -version
  has err 'names faults twice'
}
