# shellcheck shell=bash disable=SC2154
# `peep explore` and `peep run --schedule`. PEEP_EXPLORE_FULLY=1 replays each sample 20 times and gives each corrected
# twin 1,000 seeds, which needs an idle machine to finish in time.
# JDKs by default: one

replays=2 twin_seeds=100
if [[ ${PEEP_EXPLORE_FULLY:-} ]]; then replays=20 twin_seeds=1000; fi

compile() { "$(dirname "$java")/javac" -J-XX:TieredStopAtLevel=1 -d classes "$@"; }

# explore STATUS METHOD [OPTION...] explores a method of Explored.
explore() { exits "$1" "$peep" explore "${@:3}" -cp "$jar" Explored "$2"; }

passes() {
  explore 0 "$1" --seeds "1..$2"
  has out "^No failure in $2 schedules \([0-9]+ distinct, [1-9][0-9]* switch points\)"
}

# Sets replay to the last line of the report, and keeps that in the file found.
keep_report() {
  mv out found
  replay=$(tail -n 1 found)
}

# replays_as_found STATUS checks that a replay prints on standard error only lines that the report showed.
replays_as_found() {
  exits "$1" sh -c "$replay"
  [[ -s err ]] || fail "the replay reports nothing"
  if grep -vxFf found err; then fail "the replay differs from what was found"; fi
}

samples_fail() {
  local source name status round
  compile "$@"
  for source in "$@"; do
    name=$(basename "$source" .java) status=1
    exits 1 "$peep" explore -cp classes "$name"
    keep_report
    has found "^Seed [0-9]+ fails with "
    has found "^The schedule has 1?[0-9] switch"
    has found "^ +(at|from) $name.*\($name\.java:[0-9]+\)$"
    if [[ $name == UnawaitedStage ]]; then status=3; fi
    for ((round = 0; round < replays; round++)); do replays_as_found $status; done
    echo "$name: $(head -n 1 found)"
  done
}

twins_pass() {
  local source
  compile "$@"
  for source in "$@"; do
    exits 0 "$peep" explore --seeds "1..$twin_seeds" -cp classes "$(basename "$source" .java)"
    has out "^No failure in $twin_seeds schedules"
  done
}

# The samples

test_samples_fail_a_to_p() { samples_fail "$programs"/races/[A-P]*.java; }

test_samples_fail_q_to_z() { samples_fail "$programs"/races/[Q-Z]*.java; }

test_twins_pass_a_to_p() { twins_pass "$programs"/races/fixed/[A-P]*.java; }

test_twins_pass_q_to_z() { twins_pass "$programs"/races/fixed/[Q-Z]*.java; }

# JDKs: every
test_story_of_a_source_file() {
  exits 1 "$peep" explore "$programs/races/TransferOrder.java"
  keep_report
  has found '^Seed [0-9]+ fails with a deadlock\.$'
  has found '"(first|second)" is switched out before it locks TransferOrder.Account#[12] \(holding .*Account#[12]\)$'
  has found '^ +at TransferOrder\.transfer\(TransferOrder\.java:14\)$'
  replays_as_found 1
  has err '^peep: deadlock: '
  has err '^"first" waits to lock TransferOrder.Account#2, which "second" holds'
}

# No false failure

# JDKs: every
test_sleeps_cost_no_time() { passes sleeps 50; }

# JDKs: every
test_spin_waits_end() { passes spins 10; }

# JDKs: every
test_pools_and_queues() {
  passes pools 30
  passes queues 30
}

# Loading the time zones and their names would add 250,000 switch points to each run.
# JDKs: every
test_dates_are_warmed_up() {
  cat >Dated.java <<'JAVA'
public class Dated {
  public static void main(String[] args) {
    Runnable show = () -> System.out.println(new java.text.SimpleDateFormat("d MMM z").format(new java.util.Date()));
    new Thread(show).start();
    show.run();
  }
}
JAVA
  compile Dated.java
  exits 0 "$peep" explore --seeds 1..10 --json -cp classes Dated
  equal "$(jq '.schedules == 10 and .switch_points < 500000' out)" true
}

test_runs_have_their_own_descriptors() {
  explore 0 sockets --seeds 1..20 --jobs 1
  has out '^No failure in 20 schedules'
  printf abc >letters
  echo input | "$peep" explore --seeds 1..20 --jobs 3 -cp "$jar" Explored files letters >out
  has out '^No failure in 20 schedules'
}

# Kinds of failure

test_hard_races() {
  local method
  for method in sharedBuilder fivePhilosophers needle initializer; do
    explore 1 $method
    keep_report
    has found '^The schedule has [0-9] switch'
    replays_as_found 1
  done
}

test_step_limit() {
  explore 1 endless --max-steps 100000
  keep_report
  has found 'fails with no end within the step limit of 100000 '
  has found 'is switched out before it (reads|writes) Explored.plain$'
  replays_as_found 1
  has err '^peep: step limit: '
}

# JDKs: every
test_idle_pool_is_a_deadlock() {
  explore 1 unclosedPool
  keep_report
  replays_as_found 1
  has err '^"pool-1-thread-1" parks '
  if grep -E 'Cleaner|Finalizer|Signal' err; then fail "a service thread is listed"; fi
}

test_handled_exception_still_fails() {
  explore 1 swallowed
  keep_report
  replays_as_found 1
  has err 'uncaught java.lang.AssertionError in thread "Thread-0"$'
}

test_seed_chooses_collections() {
  explore 1 weak
  keep_report
  # Where get() asks a native method, there is no field to name.
  has found '"main" meets a full collection before it reads (Reference.referent|WeakReference#)'
  replays_as_found 1
}

test_stalls() {
  explore 1 shortSleep
  keep_report
  has found 'every thread is held up for'
  replays_as_found 1
  explore 0 shortSleep --stall 5 --seeds 1..100
}

test_long_sleeps_are_no_order() {
  local method
  for method in longSleep sleepOfSibling; do
    explore 1 $method
    keep_report
    has found 'every thread is held up for'
    replays_as_found 1
  done
  explore 0 longSleep --stall 50 --seeds 1..100
  passes slowWork 100
}

test_naps_do_not_crowd_out_the_race() {
  explore 1 raceAfterNaps
  has out '^The schedule has [0-9] switches'
  has out 'sleeps, waits or yields 498 more times'
  has out 'is switched out before it writes Explored.plain$'
}

test_story_of_an_endless_run_is_short() {
  explore 1 endlessRally --max-steps 300000 --json
  equal "$(jq '.failure | .kind == "step_limit" and (.story | length) < 50' out)" true
}

test_status_that_the_system_would_lose() {
  explore 1 exitsWith256
  keep_report
  replays_as_found 1
  has err 'with exit status 256$'
}

test_skipped_code_has_no_plain_points() {
  explore 0 sharedBuilder --skip Explored --seeds 1..100
  explore 1 sharedBuilder --only Explored
  keep_report
  replays_as_found 1
}

# JDKs: every
test_junit_suite() {
  cat >CounterTest.java <<'JAVA'
public class CounterTest {
  int count;

  @org.junit.Test(timeout = 5000)
  public void counts() throws Exception {
    Thread other = new Thread(() -> count++);
    other.start();
    if (Boolean.getBoolean("careful")) other.join();
    count++;
    other.join();
    org.junit.Assert.assertEquals(2, count);
  }
}
JAVA
  compile -cp /usr/share/java/junit4.jar CounterTest.java
  local suite=(-cp classes:/usr/share/java/junit4.jar org.junit.runner.JUnitCore CounterTest)
  exits 0 "$peep" explore --seeds 1..30 -Dcareful=true "${suite[@]}"
  exits 1 "$peep" explore "${suite[@]}"
  keep_report
  has found 'fails with exit status 1\.$'
  exits 1 sh -c "$replay"
  has out 'expected:<2> but was:<1>'
}

# The replay

# JDKs: every
test_replay_is_exact() {
  exits 1 "$peep" explore -cp "$jar" Explored chancy "it's" "\$HOME *" $'two\nlines' ''
  keep_report
  has found '^after the fork$'
  if grep 'before the fork' found; then fail "output from before the fork is shown"; fi
  replays_as_found 7
  has err "it's, [$]HOME [*], two$"
  mv err first.err
  local options
  for options in '--report report.json' '--profile bytecodes,time,alloc,throws,locks --report report.json'; do
    exits 7 bash -c "${replay/ run / run $options }"
    diff <(head -n 2 err) first.err
  done
  sed -E 's/.* --schedule ([^ ]+) .*/\1/' <<<"$replay" >schedule
  exits 7 "$peep" run --seed 1 --schedule @schedule -ea -cp "$jar" Explored chancy
}

test_replay_of_a_mended_program_warns() {
  exits 0 "$peep" run --seed 1 --schedule 1,6.1234.1-7 -cp "$jar" Explored sleeps
  has err "only 0 of the schedule's 1 choices"
}

# The search

test_seeds_mean_the_same_however_they_are_run() {
  local seed
  explore 1 fivePhilosophers --json --jobs 1
  seed=$(jq .failure.seed out)
  equal "$(jq -r .failure.kind out) $(jq .schedules out)" "deadlock $seed"
  jq .failure out >first.json
  explore 1 fivePhilosophers --json --jobs 3
  jq .failure out | diff - first.json
  explore 1 fivePhilosophers --json --seeds "$seed..$seed"
  jq .failure out | diff - first.json
}

test_time_bounds_the_search() {
  explore 0 announces --time 1.5 --max-steps 1000000000000
  has err 'warning: the time ran out before any schedule had ended'
  has err '^peep: .*, [0-9]+ s$'
}

# The brackets keep grep from finding itself.
has_no_runs() { ! grep -qszx "$scratch/[m]ark" /proc/[0-9]*/cmdline; }

test_runs_die_with_the_tool() {
  "$peep" explore --jobs 2 --max-steps 1000000000000 -cp "$jar" Explored announces "$scratch/mark" >out 2>err &
  local tool=$!
  eventually test -e running
  equal "$(find "$PEEP_DIR" -mindepth 1)" ""
  if has_no_runs; then fail "the runs cannot be found"; fi
  kill -KILL $tool
  eventually has_no_runs
}

test_programs_without_threads() {
  explore 0 alone
  has err '^peep: warning: .*never two threads to choose between$'
  has out '^Nothing was explored'
  explore 1 early
  keep_report
  has found '^The program fails before it starts a thread, with an uncaught '
  replays_as_found 1
  exits 1 "$peep" explore NoSuchClass
  has out 'Could not find or load main class NoSuchClass'
}

test_wrong_calls() {
  local options
  for options in '--seeds 5..1' '--seeds x' '--time 0' '--time 5d' '--jobs 0' '--max-steps -1' '--stall x' '--bogus'; do
    # shellcheck disable=SC2086
    explore 2 alone $options
    has err "${options%% *}"
  done
  exits 2 "$peep" explore
  exits 2 "$peep" run --seed 1 --schedule 1,6.zz -cp "$jar" Explored alone
  has err "goes wrong at 'zz'"
  exits 2 "$peep" run --seed 1 --schedule @missing -cp "$jar" Explored alone
  has err 'cannot read the schedule missing'
  exits 2 "$peep" run --schedule 1 -cp "$jar" Explored alone
  has err 'needs --seed'
}
