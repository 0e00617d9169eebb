# shellcheck shell=bash disable=SC2154
# What `peep explore` tells, and what it keeps apart so that it tells nothing false.
# JDKs by default: one

search() { exits "$1" "$peep" explore "${@:3}" -cp "$jar" Searched "$2"; }

# story prints the events of the last --json, a line each.
story() { jq -r '.failure.story[] | "\(.thread): \(.event) @ \(.at)"' out; }

# Stories

# JDKs: every
test_a_story_names_fields_and_values() {
  search 1 election --json
  story >told
  has told '^x: (goes on, and )?reads Searched\.LEADER = null, in AtomicReference\.get @ Searched\.lambda'
  has told '^y: (goes on, and )?reads Searched\.LEADER = null, in AtomicReference\.get @ '
  has told ' updates Searched\.LEADER from "[xy]" to "[xy]", in AtomicReference\.getAndSet @ '
  has told '^main: reads Searched\.ELECTED = 2'
  has <(tail -n 1 told) '^main: ends with an uncaught java.lang.AssertionError @ Searched\.election'
  if grep -E '@ (java|jdk)\.|MethodType|VarForm|ConcurrentHashMap' told; then fail "the story is about the JDK"; fi
}

# JDKs: every
test_a_cycle_is_a_deadlock_beside_a_timer() {
  search 1 cycleBesideTimer --json --max-steps 1000000000000
  equal "$(jq -r .failure.kind out)" deadlock
  story >told
  has told '^left: parks for Searched\.LOCK, which "right" holds, in ReentrantLock\.lock \(holding Searched\.LEFT\) @ Searched\.'
  has told '^: \(deadlock: "(left|right)" waits for "(left|right)", which waits for '
  if grep AbstractQueued told; then fail "the story is about the JDK"; fi
}

test_a_cycle_that_an_interrupt_can_break_is_none() { search 0 cycleThatAnInterruptBreaks --seeds 1..50; }

# JDKs: every
test_a_cycle_through_a_read_lock() {
  search 1 cycleThroughReadLock
  has out '^"reader" waits to lock Searched\.RIGHT, which "late" holds \(holding the read lock of Searched\.TABLE\)$'
  has out '^"writer" parks for the write lock of Searched\.TABLE, which "reader" holds for reading$'
  has out '^"late" parks for the read lock of Searched\.TABLE, behind "writer" \(holding Searched\.RIGHT\)$'

  start_vm -cp "$jar" Searched cycleThroughReadLock
  exits 0 "$peep" threads "$vm"
  has out '^Deadlock: "reader" #[0-9]+ waits for "late" #[0-9]+, which waits for "writer" #[0-9]+, which waits for "reader"'
  has out 'holds the read lock of <0x[0-9a-f]+> \(a java.util.concurrent.locks.ReentrantReadWriteLock'
  has out 'NonfairSync\), behind "writer"'
  exits 0 "$peep" threads "$vm" --json
  equal "$(jq -c '[.threads[] | select(any(.holds[]; .kind == "read_lock")).name]' out)" '["reader"]'
  eventually grep -q 'which "writer" is ahead in the queue for$' vm.err
}

test_the_story_of_a_junit_run_ends_at_the_assertion() {
  cat >FolderTest.java <<'JAVA'
import java.nio.file.*;
import org.junit.*;

public class FolderTest {
  @Rule public org.junit.rules.TemporaryFolder folder = new org.junit.rules.TemporaryFolder();
  int next;

  void save() {
    int number;
    synchronized (Boolean.getBoolean("careful") ? this : new Object()) { number = next++; }
    try { Files.writeString(folder.getRoot().toPath().resolve("part" + number), ""); } catch (java.io.IOException e) { throw new Error(e); }
  }

  @Test
  public void keepsBoth() throws Exception {
    Thread other = new Thread(this::save);
    other.start();
    save();
    other.join();
    Assert.assertThrows(NumberFormatException.class, () -> Integer.parseInt("x"));
    Assert.assertEquals(2, folder.getRoot().list().length);
  }
}
JAVA
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -cp /usr/share/java/junit4.jar -d classes FolderTest.java
  mkdir tmp
  local suite=(-Djava.io.tmpdir=tmp -cp classes:/usr/share/java/junit4.jar org.junit.runner.JUnitCore FolderTest)
  exits 0 "$peep" explore --seeds 1..30 -Dcareful=true "${suite[@]}"
  exits 1 "$peep" explore --json "${suite[@]}"
  story >told
  has told 'is switched out before it writes FolderTest\.next of '
  equal "$(tail -n 1 told)" \
    'main: fails with java.lang.AssertionError: expected:<2> but was:<1> @ FolderTest.keepsBoth(FolderTest.java:21)'
  equal "$(ls tmp)" ''
}

# No false alarm

# JDKs: every
test_each_run_has_the_files_as_they_were() {
  mkdir inputs
  printf given | tee fixture >inputs/input
  search 0 ownFiles --seeds 1..20 --jobs 3 --strict
  has out '^No failure in 20 schedules'
  equal "$(cat fixture inputs/input) $(echo made* fresh*)" 'givengiven made* fresh*'
}

test_a_file_that_only_some_runs_make() {
  search 0 fileOnRarePath --seeds 1..300 --jobs 3 --strict
  has out '^No failure in 300 schedules'
  [[ ! -e rare ]] || fail "a run has left its file"
}

test_files_are_put_back_after_an_interruption() {
  "$peep" explore --max-steps 1000000000000 -cp "$jar" Explored announces mark >out 2>err &
  eventually test -e running
  kill -TERM $!
  wait $! || equal $? 143
  [[ ! -e running ]] || fail "a run has left its file"
}

test_subprocesses_end_with_their_run() {
  search 0 leavesProcess --seeds 1..3
  has out '^No failure in 3 schedules'
  if kill -0 "$(cat pid)"; then fail "the last one lives on"; fi
}

test_output_is_capped() {
  search 1 writesWithoutEnd --json
  equal "$(jq '.failure.output | length <= 1048576 and contains("the end")' out)" true
}

test_a_long_run_is_not_endless() {
  search 0 longButCorrect --seeds 1..1
  search 1 longButCorrect --seeds 1..1 --max-steps 1000000
}

test_nor_is_one_that_naps() { search 0 longWithNaps --seeds 1..1; }

test_an_endless_run_fails_when_the_time_is_up() {
  search 1 countsForEver --time 20 --jobs 1
  has out 'fails with no end within the step limit'
}

test_a_lock_that_another_may_release_is_no_deadlock() { search 0 releasedByAnother --seeds 1..20 --strict; }

test_a_failure_must_fail_in_its_replay() {
  search 0 failsOnlyInSearch
  has out '^No failure that repeats in 3 schedules'
  has err '^peep: warning: 3 schedules failed, but not in a replay'
  search 1 failsOnlyInSearch --strict --seeds 1..1
}

# Nothing explored

test_strict() {
  exits 1 "$peep" explore --strict -cp "$jar" Explored alone
  has out '^Nothing was explored'
  search 0 parkOnce --only com.typo --seeds 1..1
  has err '^peep: warning: --only com.typo matched no class$'
  search 1 parkOnce --only com.typo --seeds 1..1 --strict
  search 0 parkOnce --only Searched --seeds 1..5 --strict
}

test_junits_own_threads_are_nothing_to_explore() {
  # shellcheck source=tests/e2e/suite.sh
  source "$here/suite.sh"
  small_suite <<<'@Test @Timeout(60) void alone() { kept = new Object(); }'
  exits 1 "$peep" explore --strict --seeds 1..3 -cp "classes:$libraries:$(jars_named junit-platform-{console,reporting} picocli)" \
    org.junit.platform.console.ConsoleLauncher -c small.SmallTest
  has out '^Nothing was explored'
}
