# shellcheck shell=bash disable=SC2154
# `peep run --races`.
# JDKs by default: one

detect() { exits 0 "$peep" run --races "${@:2}" -ea -cp "$jar" Detected "$1"; }

races_on() { equal "$(sed -n 's/^peep: data race on //p' err | sed 's/ of .*//' | paste -sd,)" "$1"; }

# Each of Racy's cases says above it which field the report must name.
racy_programs_are_reported() {
  local name field count=0
  while read -r name field; do
    "$peep" run --races "$@" -ea -cp "$jar" Racy "$name" >out 2>err || true
    grep -q "^peep: data race on .*${field/./\\.}" err || fail "$name has no race on $field"
    count=$((count + 1))
  done < <(awk '/\/\/ races: / { field = $3 } /static void/ && field { sub(/\(.*/, "", $4); print $4, field; field = "" }' \
    "$here/programs/Racy.java")
  equal $count "$("$peep" run -cp "$jar" Racy | wc -l)"
}

hand_offs_are_quiet() {
  local name names
  names=$("$peep" run -cp "$jar" HandOffs)
  (($(wc -l <<<"$names") > 100)) || fail "there are too few hand-offs"
  for name in $names; do
    exits 0 "$peep" run --races "$@" -ea -cp "$jar" HandOffs "$name"
    grep -q '^peep: no data race' err || fail "$name is said to race"
  done
}

# JDKs: every
test_racy_programs_are_reported() { racy_programs_are_reported; }

# JDKs: every
test_hand_offs_are_quiet() { hand_offs_are_quiet; }

test_racy_programs_in_optimised_code_that_moves() { racy_programs_are_reported --warm-up 1 --gc-stress 200; }

test_hand_offs_in_optimised_code_that_moves() { hand_offs_are_quiet --warm-up 1 --gc-stress 200; }

# JDKs: every
test_report() {
  detect threePlaces
  equal "$(grep -c '^peep: data race on ' err) $(tail -n 1 err)" '3 peep: 3 data races'
  has err '^peep: data race on Detected\.hits$'
  has err '^peep: data race on .* Detected\.CACHE$'
  has err '^  "early" (reads|writes) it$'
  has err '^  and then, with nothing to order the two, "late .*\[2J" (reads|writes) it$'
  if grep -q $'\e' err; then fail "a thread's name reaches the terminal as it is"; fi
  equal "$(grep -c $'^\tat Detected.count(Detected.java:43)$' err)" 2
  equal "$(grep -c $'^\tat Detected.lambda.threePlaces.0(Detected.java:58)$' err)" 2
  has err $'^\tat java.util.HashMap.put'
  # A recursion is folded, and what led to it stays.
  equal "$(grep -c $'^\tat Detected.lambda.threePlaces.0(Detected.java:60)$' err)" 2
}

test_fields_can_be_ignored() {
  detect threePlaces --ignore-race Detected.hits,Detected.CACHE
  races_on Detected.other
  detect threePlaces --ignore-race 'Detected.*'
  equal "$(cat err)" 'peep: no data race'
  detect threePlaces --ignore-race tected.hits --ignore-race other,CACHE
  races_on Detected.hits
  detect threePlaces --skip Detected
  races_on ''
  detect twoMapsOnOneLine --ignore-race CACHE
  equal "$(tail -n 1 err)" 'peep: 1 data race'
  detect twoMapsManyCollectionsApart --ignore-race CACHE
  equal "$(tail -n 1 err)" 'peep: 1 data race'
  exits 2 "$peep" run --ignore-race hits -cp "$jar" Detected threePlaces
}

test_final_fields_need_no_order() {
  detect racyButFinal
  races_on Detected.published
  detect racyButFinal --ignore-race Detected.published
  races_on ''
}

test_an_access_is_remembered_through_collections() {
  detect longAgo -Xmx16m
  races_on 'element 0'
  has err $'^\tat Detected.lambda.longAgo.[0-9]+.Detected.java:72.$'
}

# JDKs: every
test_no_false_report() {
  local method
  for method in manyThreadsInTurn ownFormats unloaded collectedWhileOptimistic; do
    detect $method
    equal "$(cat err)" 'peep: no data race'
  done
}

# JDKs: every
test_an_optimistic_read_ends_at_its_validation() {
  detect optimisticRead
  races_on Detected.other
}

# JDKs: every
test_a_lock_that_comes_by_the_way_hides_nothing() {
  local method
  for method in shortTasks shortTasksASliceApart shortTasksForIdleWorkers printedAround; do
    detect $method
    races_on Detected.hits
  done
}

test_with_no_thread_it_says_so() {
  detect count
  equal "$(cat err)" 'peep: no data race: the program started no thread'
}

# JDKs: every
test_no_count_of_a_schedule_changes() {
  local options
  for options in '--races --ignore-race hits,other,CACHE' ''; do
    # shellcheck disable=SC2086 # several words, or none
    exits 0 "$peep" run $options --seed 1 --schedule 1 --profile alloc,bytecodes,locks --report report.json -cp "$jar" Detected threePlaces
    jq '{counters, profiles} | del(.counters[.counters | keys[] | select(endswith("_time"))])' report.json >"counts${options%% *}"
  done
  has counts '"branch_count": [1-9]'
  diff counts counts--races
}

test_probes_are_listed() {
  detect threePlaces --print-code Detected.count
  has err ' race_probe$'
}

# JDKs: 21 25
test_virtual_threads() {
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror -d classes "$here/since21/VirtualRaces.java"
  exits 0 "$peep" run --races -Djdk.virtualThreadScheduler.parallelism=1 -cp classes VirtualRaces oneAfterAnother
  races_on VirtualRaces.shared
  has err '^  "first" writes it$'
  exits 0 "$peep" run --races -cp classes VirtualRaces sleepsBetween
  races_on VirtualRaces.shared
  exits 0 "$peep" run --races -cp classes VirtualRaces handOffs
  equal "$(cat out err)" $'[20002]\npeep: no data race'
}
