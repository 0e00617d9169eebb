# shellcheck shell=bash disable=SC2154
# --seed. `./dev bench repeat` does the same at length, with real programs.
# JDKs by default: every

# seeded NAME OPTION... leaves the output in NAME.out, followed by every count.
seeded() {
  "$peep" run --report "$1.json" "${@:2}" </dev/null >"$1.out"
  jq -c '.counters | to_entries[8:] | from_entries' "$1.json" >>"$1.out"
}

everything=(-cp "$jar" Repeatable everything)

test_a_seed_decides_everything() {
  local topic
  seeded one --seed 1 "${everything[@]}"
  taskset 1 "$peep" run --seed 1 "${everything[@]}" >pinned.out
  diff <(sed '$d' one.out) pinned.out
  has one.out '^machine 4 '
  has one.out '^clock 17356896'
  has one.out '"partial_gc_count":[1-9]'
  equal "$(jq -c '.run | [.seed, .outside, .disturbed]' one.json)" '[1,[],[]]'

  seeded two --seed 2 "${everything[@]}"
  for topic in hash order random uuid turns; do
    [[ $(grep "^$topic" one.out) != "$(grep "^$topic" two.out)" ]] || fail "the seed does not change the $topic"
  done
}

test_watching_changes_nothing() {
  local kinds
  seeded plain --seed 7 "${everything[@]}"
  for kinds in alloc bytecodes locks,throws,time; do
    seeded "$kinds" --seed 7 --profile "$kinds" --stream frames --interval 1 "${everything[@]}"
    diff plain.out "$kinds.out"
  done
  seeded all --seed 7 --profile alloc,bytecodes,locks,throws --trace-alloc /dev/null "${everything[@]}"
  diff plain.out all.out
  for kinds in alloc bytecodes; do
    equal "$(jq -c "[.profiles.${kinds}[] | .objects // .bytecodes] | sort" all.json)" \
      "$(jq -c "[.profiles.${kinds}[] | .objects // .bytecodes] | sort" "$kinds.json")"
  done
}

# The time profile deals out the slice's budget in parts, which calls and throws both spend.
test_sampling_keeps_the_clock() {
  seeded plain --seed 3 -cp "$jar" LocksAndThrows
  seeded timed --seed 3 --profile time -cp "$jar" LocksAndThrows
  diff plain.out timed.out
}

test_the_clock_jumps_over_sleeps() {
  exits 0 "$peep" run --seed 1 -cp "$jar" Repeatable sleep
  equal "$(<out)" 315360000
}

test_the_clock_stops_for_a_finalizer_that_sleeps() {
  exits 0 "$peep" run --seed 1 -cp "$jar" SleepyFinalizer
  equal "$(<out)" true
}

test_a_slow_reader_does_not_move_the_schedule() {
  "$peep" run --seed 1 -cp "$jar" Repeatable chatter >fast.txt
  "$peep" run --seed 1 -cp "$jar" Repeatable chatter | { sleep 1 && cat; } >slow.txt
  cmp fast.txt slow.txt
}

test_the_report_says_what_came_from_outside() {
  { sleep 1 && echo typed; } | "$peep" run --seed 1 --report r.json -cp "$jar" Repeatable input >out
  equal "$(jq -c '.run.outside - ["I/O readiness"]' r.json)" '["environment","input"]'
  exits 0 "$peep" run --report r.json -cp "$jar" Repeatable input
  equal "$(jq .run.seed r.json)" null
  exits 0 "$peep" run --seed 1 --report r.json "$programs/TreeAllocator.java"
  equal "$(jq -c .run.outside r.json)" '["measured times"]'
}

# JDKs: one
test_wrong_seeds() {
  exits 2 "$peep" run --seed -1 "${everything[@]}"
  exits 2 "$peep" run --seed abc "${everything[@]}"
  has err "expected a whole number"
}

# The exception cannot be thrown at the lock, so the slice is to end at the next call.
# JDKs: 17
test_a_stop_that_is_put_off_moves_the_clock_alike_when_profiled() {
  cat >Stop.java <<'END'
public class Stop {
  static final Object LOCK = new Object();

  @SuppressWarnings("deprecation")
  public static void main(String[] args) throws Exception {
    long start = System.nanoTime();
    for (int i = 0; i < 20; i++) {
      Thread victim = new Thread(() -> {
        synchronized (LOCK) {
          while (true) String.valueOf(start);
        }
      });
      synchronized (LOCK) {
        victim.start();
        while (victim.getState() != Thread.State.BLOCKED) Thread.yield();
        victim.stop();
      }
      victim.join();
    }
    System.out.println(System.nanoTime() - start);
  }
}
END
  seeded plain --seed 1 Stop.java
  seeded timed --seed 1 --profile time Stop.java
  has plain.out '^[0-9]{7}$'
  diff plain.out timed.out
}

test_inlining_does_not_move_a_collection() {
  exits 0 "$peep" run --seed 1 --warm-up 2000000000 -ea -cp "$jar" Survivors
  equal "$("$peep" run --seed 1 -ea -cp "$jar" Survivors)" "$(<out)"
}
