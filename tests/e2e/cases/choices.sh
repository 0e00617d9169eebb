# shellcheck shell=bash disable=SC2154
# `peep explore` with --races and --try. PEEP_EXPLORE_FULLY=1 gives each correct program 1,000 seeds.
# JDKs by default: one

seeds=25
if [[ ${PEEP_EXPLORE_FULLY:-} ]]; then seeds=1000; fi

# finds CLASS METHOD [OPTION...] leaves the report in the file found, and checks that its replay fails.
finds() {
  exits 1 "$peep" explore "${@:3}" -cp "$jar" "$1" "$2"
  mv out found
  exits 1 sh -c "$(tail -n 1 found)"
  has err '^peep: '
}

# pass CLASS PATTERN OPTION...
pass() {
  local name count=0
  for name in $("$peep" run -cp "$jar" "$1" | grep -E "$2"); do
    exits 0 "$peep" explore "${@:3}" -cp "$jar" "$1" "$name"
    count=$((count + 1))
  done
  ((count > 10)) || fail "only $count cases match $2"
}

test_a_race_is_a_failure() {
  finds Racy stopFlag --races
  has found '^Seed 1 fails with a data race\.$'
  has found '^ +[0-9]+\. "[a-z]+" (reads|writes) Racy\.[a-z]+, in a data race with "[a-z]+"$'
  has err '^peep: data race on Racy\.'
  finds Detected threePlaces --races
  equal "$(grep -c '^peep: data race on ' found)" 3
  exits 0 "$peep" explore --races --ignore-race 'Racy.*' --seeds 1..5 -cp "$jar" Racy stopFlag
  has out '^Not tried: stale reads, spurious wake-ups, timeouts\. Add --try stale-reads,spurious-wakeups,timeouts$'
}

# A final field is never stale, which leaves out the object that escapes from its constructor.
test_stale_reads_break_racy_programs() {
  local name count=0
  while read -r name; do
    [[ $name != thisEscapesBeforeFreeze ]] || continue
    exits 0 "$peep" explore --seeds "1..$seeds" -cp "$jar" Racy "$name"
    has out '^Not tried: data races, stale reads'
    finds Racy "$name" --try stale-reads
    has found '" (reads|keeps reading) a stale .*, though "[a-z]+" has written '
    count=$((count + 1))
  done < <(awk '/\/\/ stale: fails/ { is = 1 } /static void/ && is { sub(/\(.*/, "", $4); print $4; is = 0 }' "$here/programs/Racy.java")
  ((count > 10)) || fail "only $count programs were tried"
}

# JDKs: every
test_a_stop_flag_may_never_be_seen() {
  finds Racy stopFlag --try all
  has found 'fails with no end within the step limit'
  has found '" keeps reading a stale Racy\.[a-z]+ = false, though "[a-z]+" has written true$'
}

# All that is behind a final field is taken for frozen.
test_litmus_outcomes_that_are_allowed() {
  local name
  for name in $("$peep" run -cp "$jar" Litmus | grep '^allowed' | grep -v AfterFreeze); do
    finds Litmus "$name" --try stale-reads
  done
}

never_seen() { pass Litmus "^forbidden$1" --try stale-reads --seeds "1..$((seeds * 8))"; }

test_forbidden_litmus_outcomes_a_to_f() { never_seen '[A-F]'; }

test_forbidden_litmus_outcomes_g_to_m() { never_seen '[G-M]'; }

test_forbidden_litmus_outcomes_n_to_z() { never_seen '[N-Z]'; }

# JDKs: 25
test_litmus_outcomes_of_handles_and_fences() { pass Litmus '^forbidden.*(Opaque|Fence|Acquire|Cas|Final)' --try all --seeds "1..$((seeds * 4))"; }

hand_off() { pass HandOffs "^$1" --races --try all --seeds "1..$seeds"; }

test_hand_offs_a_to_b() { hand_off '[ab]'; }

test_hand_offs_c() { hand_off c; }

test_hand_offs_d_to_h() { hand_off '[d-h]'; }

test_hand_offs_i_to_l() { hand_off '[i-l]'; }

test_hand_offs_m_to_r() { hand_off '[m-r]'; }

test_hand_offs_s_to_z() { hand_off '[s-z]'; }

# JDKs: every
test_spurious_wake_ups() {
  local method
  for method in waitUnderIf awaitUnderIf parkOnce; do
    exits 0 "$peep" explore --try stale-reads --seeds "1..$seeds" -cp "$jar" Searched $method
    finds Searched $method --try spurious-wakeups
    has found '"main" (waits on .*|parks), and wakes for no reason$'
  done
}

# JDKs: every
test_timeouts() {
  exits 0 "$peep" explore --seeds 1..200 -cp "$jar" Searched replyLostAtTimeout
  has out '^Not tried: .*timeouts\.'
  finds Searched replyLostAtTimeout --try timeouts
  has found 'every thread is held up for (499[0-9]|5000)\.[0-9] ms'
}

# JDKs: every
test_an_object_is_cleaned_while_in_use() {
  finds Searched cleanedInUse
  has found '"user" meets a full collection before it '
  has found '"Cleaner-0" writes Searched.Buffer\.isFreed of .* = true$'
}

test_one_thread_among_a_hundred() {
  local name
  for name in $("$peep" run -cp "$jar" Crowds); do finds Crowds "$name"; done
}

test_a_schedule_is_told_again() {
  finds Racy plainFlag --try stale-reads
  local schedule
  schedule=$(sed -En 's/.* --schedule ([^ ]*-(old|keep)[^ ]*) .*/\1/p' found)
  exits 1 "$peep" explore --replay "$schedule" -cp "$jar" Racy plainFlag
  diff <(grep -E '^ +[0-9]+\. ' found) <(grep -E '^ +[0-9]+\. ' out)
  exits 1 "$peep" explore --strict --replay "$schedule" -cp "$jar" Searched parkOnce
  has err "only 0 of the schedule's"
}

test_wrong_calls() {
  local options
  for options in '--try stale' '--try all,no' '--ignore-race x' '--replay 1,2'; do
    # shellcheck disable=SC2086
    exits 2 "$peep" explore $options -cp "$jar" Searched election
    has err "${options%% *}"
  done
  exits 2 "$peep" run --seed 1 --schedule 1,6.1.1-old -cp "$jar" Searched election
  exits 0 "$peep" explore --try 'timeouts, stale-reads' --try spurious-wakeups --races --json --seeds 1 -cp "$jar" HandOffs exchanger
  equal "$(jq -c .not_tried out)" '[]'
}
