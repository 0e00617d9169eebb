# shellcheck shell=bash disable=SC2154,SC2016
# --profile, --trace-alloc and regions, against answers worked out by hand.
# JDKs by default: every

api=$(dirname "$peep")/../lib/peep/peep-api.jar

# profile KINDS [OPTION...] -- ARGUMENT... writes r.json.
profile() {
  local kinds=$1 options=()
  for (( ; $# > 1; )); do
    shift
    [[ $1 == -- ]] && break
    options+=("$1")
  done
  exits 0 "$peep" run --seed 1 --profile "$kinds" --report r.json "${options[@]}" -cp "$jar" Profiled "${@:2}"
}

line() { grep -hn "// $1\$" "$here"/programs/Profiled*.java | cut -d: -f1; }

# rows PROFILE CONDITION EXPRESSION applies the expression to the list of matching rows. Each row has gained its
# method's name, and its whole stack as `path`.
rows() {
  jq -r '. as $report
    | def name: $report.methods[.] | .class + "." + .name;
      def path: if . < 0 then [] else $report.stacks[.] | (.[0] | path) + [.[1] | name] end;
      [.profiles.'"$1"'[] | .path = (.stack | path) | .method = .path[-1] | select('"$2"')] | '"$3" r.json
}

total() { rows "$1" "$2" "map(.$3) | add // 0"; }

# at WORD selects the program's own work on that line.
at() { echo "(.method // \"\" | startswith(\"Profiled\")) and .line == $(line "$1") and (.linkage | not)"; }

test_alloc_charges_the_users_lines() {
  profile alloc -- alloc
  equal "$(rows alloc "$(at large)" '.[] | [.class, .objects, .bytes, .path[]] | join(" ")')" \
    'byte[] 24000 24000000 Profiled.main Profiled.allocate Profiled.large'
  equal "$(total alloc "$(at helper)" bytes)" 96000
  equal "$(rows alloc "$(at boxing)" '.[] | "\(.class) \(.objects)"')" 'java.lang.Integer 5000'
  equal "$(rows alloc "$(at lambda)" '.[] | "\(.class) \(.objects)"')" 'Profiled$$Lambda 5000'
  equal "$(rows alloc "$(at varargs)" '.[] | "\(.class) \(.objects)"')" 'int[] 5000'
  equal "$(total alloc "$(at library)" objects)" 10000
  equal "$(rows alloc "$(at boxing)" '.[].via | name')" java.lang.Integer.valueOf
  (($(total alloc ".line == $(line lambda) and .linkage" objects) > 100)) || fail "the lambda's linkage is missing"
  equal "$(total alloc true objects)" "$(counter objects_total_allocated r.json)"
  equal "$(total alloc true bytes)" "$(counter bytes_total_allocated r.json)"
}

test_alloc_follows_survivors() {
  local fates='map([.survived_objects, .survived_bytes, .live_objects, .live_bytes]) | transpose | map(add) | join(" ")'
  profile alloc --gc-stress 5000 --verify-heap -- alloc
  equal "$(rows alloc "$(at kept)" "$fates")" '100 1600 100 1600'
  equal "$(rows alloc "$(at survivor)" "$fates")" '2 112 0 0'
}

test_monitoring_lists() {
  profile alloc --skip 'Profiled$Helper' -- alloc
  equal "$(total alloc "$(at small)" bytes)" 96000
  profile alloc --only 'java.lang.Integer,nothing.*' -- alloc
  has err 'warning: --only nothing.\* matched no class'
  equal "$(rows alloc '.stack >= 0' 'map(.method | startswith("java.lang.Integer")) | all')" true
  (($(total alloc '.method == "java.lang.Integer.valueOf"' objects) >= 5000)) || fail "valueOf is not monitored"
  profile alloc --skip subject.jar -- alloc
  equal "$(total alloc '.stack < 0' bytes)" "$(counter bytes_total_allocated r.json)"
}

test_deep_stacks_keep_their_ends() {
  profile alloc -- deep
  equal "$(rows alloc "$(at bottom)" '.[].path | "\(length) \(.[0]) \(.[-2]) \(.[-1])"')" \
    '258 Profiled.main .... Profiled.bottom'
  equal "$(jq .run.truncated r.json)" true
}

# With 8 rounds nothing is optimised; with 8,000 methods are inlined, and loops move to new code as they run.
test_bytecodes() {
  local rounds
  own() { rows bytecodes ".method == \"Profiled.$1\" and .via == null and (.linkage | not)" \
    '"\(map(.bytecodes) | add) \(map(.calls) | add)"'; }
  for rounds in 8 8000; do
    profile bytecodes -- bytecodes $rounds
    equal "$(own sum)" "$((4 + 9 * rounds + 5)) 1"
    equal "$(own divide)" "$((rounds * (3 + 3 * 6) / 4)) $rounds"
    equal "$(own guardedDivision)" "$((rounds * (5 + 3 * 3) / 4)) $rounds"
    equal "$(own fibonacci)" "$((rounds * (3 * 6 + 2 * 13))) $((5 * rounds))"
    equal "$(own leave)" '2 1'
  done
}

# Monitored code is counted by lines, and the rest in lumps.
test_bytecode_totals_do_not_depend_on_the_lists() {
  local totals='"\(map(.bytecodes) | add) \(map(.calls) | add)"' by_lines
  profile bytecodes --only '*' -- throws
  by_lines=$(rows bytecodes true "$totals")
  profile bytecodes --skip Profiled -- throws
  equal "$(rows bytecodes true "$totals")" "$by_lines"
}

test_throws() {
  local summary='.[] | "\(.class) \(.throws) \(.catch.method // empty | name):\(.catch.line)"'
  profile throws -- throws
  equal "$(rows throws "$(at throws-state)" "$summary")" \
    "java.lang.IllegalStateException 1000 Profiled.throwAndCatch:$(line catches-state)"
  equal "$(rows throws "$(at throws-number)" "$summary")" \
    "java.lang.NumberFormatException 2000 Profiled.throwAndCatch:$(line catches-number)"
  equal "$(rows throws "$(at uncaught)" '.[] | "\(.class) \(.throws) \(.catch)"')" 'java.lang.NullPointerException 1 null'
  equal "$(total throws true throws)" "$(counter throw_count r.json)"
}

test_locks() {
  local blocked='map(select(.blocked > 0) | "\(.class) \(.blocked) \(.waiter) \(.holder):\(.holder_site.line)") | join(",")'
  local held='map("\(.class) \(.acquisitions) \(.held_nanos / 1e8 | floor)") | join(",")'
  local locks=java.util.concurrent.locks holder
  holder="1 queuer main:$(line lock-holder)"
  profile locks -- locks
  equal "$(rows locks "$(at uncontended)" "$held")" 'Profiled$Gate 2000 0'
  equal "$(rows locks "$(at monitor-holder)" "$held")" 'Profiled$Gate 1 2'
  equal "$(rows locks "$(at monitor-waiter)" "$blocked")" "Profiled\$Gate 1 waiter main:$(line monitor-holder)"
  equal "$(rows locks "$(at lock-holder) and .kind == \"lock\"" "$held")" \
    "$locks.ReentrantLock 1 3,$locks.ReentrantReadWriteLock\$ReadLock 1 3,$locks.ReentrantReadWriteLock 1 3"
  equal "$(rows locks "$(at lock-waiter)" "$blocked")" \
    "$locks.ReentrantLock $holder,$locks.ReentrantReadWriteLock $holder,$locks.ReentrantReadWriteLock\$ReadLock $holder"
  equal "$(total locks "$(at lock-waiter) and .kind == \"lock\"" acquisitions)" 3
  equal "$(rows locks "$(at latch) and .blocked > 0" 'map("\(.kind) \(.blocked)") | join(",")')" 'latch 1'
  equal "$(total locks '.kind == "monitor"' blocked)" "$(counter contended_monitor_count r.json)"
}

# waiting [ARGUMENT] writes r.json, and prints each wait of the program's own as JSON.
waiting() {
  exits 0 "$peep" run --seed 1 --profile locks --report r.json -cp "$jar" Waiting "$@"
  "$peep" show r.json --view locks --json | jq -c '.waits[] | select(.file == "Waiting.java")'
}

test_time_waited() {
  waiting >waits.out
  equal "$(jq -r '"\(.method) \(.class | sub(".*[.]"; "")) \(.blocked) \(.waited_nanos / 1e7 | round) \(.holder // "-")"' waits.out | sort)" \
    'Waiting.fair Semaphore 1 10 main
Waiting.latch CountDownLatch 1 10 -
Waiting.lock ReentrantLock 1 10 main
Waiting.monitor Object 1 10 main
Waiting.permits Semaphore 1 10 main
Waiting.read StampedLock$ReadLock 1 10 main
Waiting.write StampedLock 1 10 main'
  equal "$(rows locks '(.method // "" | startswith("Waiting")) and (.linkage | not) and .kind != "monitor"' \
    'group_by(.kind) | map("\(.[0].kind) \(map(.acquisitions) | add) \(map(.held_nanos) | add / 1e8 | round)") | join(",")')" \
    'latch 1 0,lock 2 2,semaphore 4 4,stamped 6 6'
}

test_nobody_holds_a_semaphore_that_signals() {
  equal "$(waiting signal | jq -c '[.blocked, .holder]')" '[3,null]'
  equal "$(rows locks '.kind == "semaphore"' '[(map(.acquisitions) | add), (map(.held_nanos) | add)] | tostring')" '[3,0]'
}

test_the_holders_stack() {
  waiting stacks >waits.out
  equal "$(jq -c '[.blocked, .holder_callers[0]]' waits.out | xargs)" '[2,Waiting.viaSecond] [1,Waiting.viaFirst]'
  exits 0 "$peep" show r.json --view locks
  has out 'waiter +main +Waiting.monitor \(Waiting.java:[0-9]+\).*Waiting.viaSecond'
}

test_home_made_locks() {
  profile locks -- home-made
  equal "$(rows locks '.class == "Profiled$Mutex"' '"\(map(.acquisitions) | add) \(map(.blocked) | add) \(length)"')" '151 150 103'
}

# The program sleeps for longer than it works, and that is nobody's time.
test_time_finds_the_busy_method() {
  exits 0 "$peep" run --profile time --report r.json -cp "$jar" Profiled time
  equal "$(rows time '.stack >= 0 and (.linkage | not)' 'group_by(.method) | max_by(map(.nanos) | add)[0].method')" Profiled.busy
  equal "$(total time true samples)" "$(($(total time true nanos) / 10000))"
}

test_a_brief_method_is_not_charged_for_a_long_copy() {
  exits 0 "$peep" run --profile time --report r.json -cp "$jar" Profiled copies
  equal "$(rows time '.stack >= 0 and (.linkage | not)' 'group_by(.method) | max_by(map(.nanos) | add)[0].method')" \
    Profiled.copyBetweenSleeps
}

test_trace() {
  local place
  exits 0 "$peep" run --seed 1 --trace-alloc t.tsv --report r.json -cp "$jar" Profiled alloc
  equal "$(awk -F'\t' '$1 == "A" { n++; b += $3 } END { print n, b }' t.tsv)" \
    "$(counter objects_total_allocated r.json) $(counter bytes_total_allocated r.json)"
  equal "$(awk -F'\t' '$1 == "D" { b += $3 } END { print b }' t.tsv)" "$(counter bytes_total_freed r.json)"
  place=$'\t1000\tbyte\\[\\]\tProfiled.large\tProfiled.java\t'$(line large)
  equal "$(grep -c "^A.*$place\$" t.tsv) $(grep -c "^D.*$place\$" t.tsv)" '24000 24000'
  equal "$(awk -F'\t' '$1 == "A" { born[$2] = $4 } $1 == "D" && born[$2] != $4 { n++ } END { print n + 0 }' t.tsv)" 0
}

# JDKs: one
test_wrong_calls() {
  exits 2 "$peep" run --profile alloc,heap -cp "$jar" Profiled deep
  has err "there is no profile 'heap'"
  exits 1 "$peep" run --trace-alloc missing/t.tsv -cp "$jar" Profiled deep
  has err 'cannot write the trace missing/t.tsv: No such file'
  exits 0 "$peep" run --trace-alloc /dev/full -cp "$jar" Profiled deep
  has err 'the trace /dev/full is incomplete: No space'
}

# JDKs: one
test_a_profile_always_has_a_report() {
  exits 0 "$peep" run --profile throws -cp "$jar" Profiled deep
  equal "$(jq -c '.profiles | keys' "$(sed -n 's/.*peep show //p' err)")" '["throws"]'
}

test_regions() {
  exits 0 "$peep" run --profile bytecodes --report r.json -cp "$jar" Regions bytecodes
  equal "$(paste -sd, out)" 'nested 3 240 3,linking 0 true,threads true 200000 1,requested 1 0,bytecodes 5'
  equal "$(jq -r '.regions | map("\(.name) \(.entries) \(.counts.objects)") | del(.[3]) | join(",")' r.json)" \
    'outer 1 3,inner 3 3,first use 1 0,recursive 3 3,on request 1 1,counted 1 0,left open 1 '"$(jq '.regions[-1].counts.objects' r.json)"
  (($(jq '.regions[-1].counts.objects' r.json) >= 1)) || fail "the open region counted nothing"
  exits 0 "$peep" run --profile alloc,bytecodes --report r.json -cp "$jar" Regions
  equal "$(rows alloc '.method == "Regions.linkOnRequest" and (.linkage | not) and .class == "java.net.URL"' length)" 0
  equal "$(rows bytecodes '.via // empty | name | startswith("java.lang.ClassLoader.loadClass")' length)" 0
  exits 1 "$peep" run -cp "$jar" Regions bytecodes
  has err 'counted only under --profile bytecodes'
}

# On JDK 17 the first calls are native, and link nothing.
# JDKs: 21 25
test_the_first_use_of_reflection_is_linkage() {
  exits 0 "$peep" run -cp "$jar" Reflecting
  local objects linkage
  has_lines 3 out
  while read -r objects linkage; do
    ((objects < 10 && linkage > 50)) || fail "$objects objects of its own, and $linkage of linkage"
  done <out
}

test_regions_on_hotspot() {
  exits 0 "$java" -cp "$jar:$api" Regions bytecodes
  equal "$(paste -sd, out)" 'nested 0 0 0,linking 0 false,threads true 0 0,requested 0 0,bytecodes 0'
  equal "$(<err)" 'peep.Region is not measuring, because this JVM is not Peep: every count is 0'
}

# The figures are those of HotSpot 25: java -Xint -XX:+UseCompactObjectHeaders Blocks
test_bytes_equal_hotspots() {
  exits 0 "$peep" run -cp "$jar" Blocks
  equal "$(paste -sd, out)" 'nothing 0,objects 88,arrays 8616,boxes 29952,lambdas 1600,collections 32936,text 168'
}

# Virtual threads

# JDKs: 21 25
test_counts_follow_virtual_threads() {
  own() { rows bytecodes ".method == \"ProfiledVirtual.$1\" and .via == null and (.linkage | not)" \
    '"\(map(.bytecodes) | add) \(map(.calls) | add)"'; }
  profile alloc,bytecodes,throws -Djdk.trackAllThreads=false --trace-alloc t.tsv -- virtual work
  equal "$(own hop)" "$((40 * (4 + 50 * 10 + 5))) 40"
  equal "$(own enter)" '12 1'
  equal "$(own stopShort)" '2 2'
  equal "$(rows bytecodes '.bytecodes < 0 or .calls < 0' length)" 0
  equal "$(rows alloc "$(at roaming)" '.[] | [.objects, .path[]] | join(" ")')" \
    '200 Virtual.lambda$start$0 ProfiledVirtual.roam'
  equal "$(grep -c $'^A.*\tProfiledVirtual$Gate\tProfiledVirtual.roam\t' t.tsv)" 200
  equal "$(rows throws "$(at throws-roaming)" '.[] | "\(.throws) \(.catch.line)"')" "200 $(line catches-roaming)"
  equal "$(total alloc true bytes) $(total throws true throws)" \
    "$(counter bytes_total_allocated r.json) $(counter throw_count r.json)"
}

# JDKs: 21 25
test_a_virtual_threads_stack_is_its_own() {
  local totals='"\(map(.bytecodes) | add) \(map(.calls) | add)"' by_lines
  profile bytecodes --only java.util.concurrent.ForkJoinPool,java.lang.VirtualThread,ProfiledVirtual -- virtual work
  equal "$(rows bytecodes '.method == "ProfiledVirtual.hop"' 'map(.path[0]) | unique[]')" java.lang.VirtualThread.run
  by_lines=$(rows bytecodes true "$totals")
  profile bytecodes -- virtual work
  equal "$(rows bytecodes true "$totals")" "$by_lines"
}

# JDKs: 21 25
test_profiles_change_no_count_of_virtual_threads() {
  local counts='.counters | to_entries[8:] | from_entries' work
  for work in work locks; do
    exits 0 "$peep" run --seed 1 -Djdk.virtualThreadScheduler.parallelism=5 --report plain.json -cp "$jar" Profiled virtual $work
    profile alloc,bytecodes,throws,locks,time -Djdk.virtualThreadScheduler.parallelism=5 -- virtual $work
    diff <(jq "$counts" plain.json) <(jq "$counts" r.json)
  done
}

# JDKs: 21 25
test_locks_of_virtual_threads() {
  local blocked='map(select(.blocked > 0) | "\(.class | sub(".*[.]"; "")) \(.blocked) \(.waiter) \(.holder):\(.holder_site.line)") | join(",")'
  profile locks -Djdk.virtualThreadScheduler.parallelism=5 -- virtual locks
  local holder at_lock
  holder="virtual thread $(<out)" at_lock=$(line virtual-lock-holder)
  equal "$(rows locks "$(at virtual-monitor-waiter)" "$blocked")" \
    "ProfiledVirtual\$Gate 1 enterer $holder:$(line virtual-monitor-holder)"
  equal "$(rows locks "$(at virtual-lock-waiter)" "$blocked")" \
    "ReentrantLock 1 queuer $holder:$at_lock,ReentrantReadWriteLock 1 writer $holder:$((at_lock + 1)),ReentrantLock 1 pinned $holder:$at_lock"
  equal "$(total locks "$(at virtual-lock-waiter) and .kind == \"lock\"" acquisitions)" 3
  equal "$(total locks '.kind == "monitor"' blocked)" "$(counter contended_monitor_count r.json)"
}

# JDKs: 21 25
test_time_finds_the_busy_method_of_short_virtual_threads() {
  exits 0 "$peep" run --profile time --report r.json -cp "$jar" Profiled virtual time
  equal "$(rows time '.path[0] == "Virtual.lambda$start$0" and (.linkage | not)' \
    'group_by(.method) | max_by(map(.nanos) | add)[0].method')" Profiled.busy
}

# JDKs: 21 25
test_a_region_belongs_to_its_virtual_thread() {
  region() { jq -r ".regions[] | select(.name == \"$1\") | $2" r.json; }
  profile bytecodes -- virtual regions
  equal "$(<out)" 0
  equal "$(region alone .counts.objects) $(region crowded .counts.objects)" '10 300'
  equal "$(region crowded .counts.bytecodes)" "$((30 * $(region alone .counts.bytecodes)))"
}

# JDKs: 21 25
test_a_change_of_focus_reaches_unmounted_frames() {
  start_vm --profile alloc --report r.json -cp "$jar" Profiled virtual refocus
  exits 0 "$java" -XX:TieredStopAtLevel=1 "$here/../questions/RawClient.java" "$PEEP_DIR/$vm.sock" \
    'lists add class skip ProfiledVirtual$Skipped'
  equal "$(<out)" ok
  release_vm
  equal "$(total alloc '.class == "ProfiledVirtual$Gate" and .method == "ProfiledVirtual$Skipped.allocateAroundPark"' objects)" 1
  equal "$(total alloc ".class == \"ProfiledVirtual\$Gate\" and $(at refocused)" objects)" 1
}
