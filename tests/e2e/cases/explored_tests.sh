# shellcheck shell=bash disable=SC2154,SC2016
# `peep test --explore`, `peep test --races` and @Explore.
# JDKs by default: one

# shellcheck source=tests/e2e/suite.sh
source "$here/suite.sh"
readonly vm_folder=${peep%/bin/peep}/lib/peep
libraries=$libraries:$vm_folder/peep-api.jar

readonly counting='
  int count;
  static void both(Runnable work) throws Exception {
    var pool = java.util.concurrent.Executors.newFixedThreadPool(2);
    var first = pool.submit(work);
    pool.submit(work).get();
    first.get();
  }
  void loseUpdate() throws Exception {
    both(() -> count++);
    Assertions.assertEquals(2, count);
  }
  void keepUpdates() throws Exception {
    both(() -> { synchronized (this) { count++; } });
    Assertions.assertEquals(2, count);
  }'

# JDKs: every
test_each_test_is_explored_by_itself() {
  small_suite <<JAVA
$counting
  @Test void alone() {}
  @Test @Timeout(10) void careful() throws Exception { keepUpdates(); }
  @ParameterizedTest @ValueSource(booleans = {true, false})
  void either(boolean isCareful) throws Exception { if (isCareful) keepUpdates(); else loseUpdate(); }
JAVA
  gate 1 --explore --seeds 1..100 --json --junit-xml result.xml
  equal "$(verdicts)" "$(printf '%s small.SmallTest#%s, ' passed alone passed careful failed 'either(boolean)[false]' passed 'either(boolean)[true]' | sed 's/, $//')"
  equal "$(jq -c '[.explored, (.tests[].exploration.schedules == 100)]' out)" '[3,false,true,false,true]'
  equal "$(jq -r '.tests[2].exploration.failure.story[-1] | .event, .at' out)" \
    $'fails with org.opentest4j.AssertionFailedError: expected: <2> but was: <1>\nsmall.SmallTest.loseUpdate(SmallTest.java:12)'
  has result.xml 'tests="4" failures="1" errors="0" skipped="0"'
  has result.xml 'is switched out before it writes small.SmallTest.count'
  exits 1 sh -c "$(jq -r '.tests[2].exploration.failure.replay' out)"
  has err 'expected: <2> but was: <1>'
  if grep -q 'WARNING' err; then fail "the runner's warm-up shows in a replay"; fi

  gate 0 --explore --seeds 1..20 --try timeouts SmallTest#careful
  has out '^No failure in any schedule of the 1 test explored\.$'
  has out '^Not tried: data races, stale reads, spurious wake-ups\.'
  gate 1 --explore SmallTest#alone
  has err 'nothing was explored'
}

test_races_fail_a_test() {
  small_suite <<JAVA
$counting
  @Test void careful() throws Exception { keepUpdates(); }
  @Test void careless() throws Exception { loseUpdate(); }
JAVA
  gate 1 --races --json
  equal "$(verdicts)" 'passed small.SmallTest#careful, failed small.SmallTest#careless'
  has out '"reason": "data race on small.SmallTest.count of '
  gate 1 --races --ignore-race SmallTest.count --baseline mistyped.txt
  has err 'mistyped.txt does not exist'
  gate 0 --races --ignore-race SmallTest.count
  has out '^No data race\. With no baseline, no count was judged\.$'
  # The counts are those of a run without it.
  gate 0 --update
  gate 0 --strict --races --ignore-race SmallTest.count
  has out '^2 tests: 2 unchanged'
  gate 1 --races
  gate 1 --explore --races SmallTest#careless
  has out 'fails with a data race'
}

test_junit_4_and_tests_that_share_state() {
  libraries=$libraries:$vintage
  mkdir -p src test
  cat >test/SharingTest.java <<'JAVA'
import java.util.concurrent.*;
import org.junit.*;

@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class SharingTest {
  static ExecutorService pool;
  static int count;

  @Test public void a() throws Exception { (pool = Executors.newSingleThreadExecutor()).submit(() -> count = 1).get(); }

  @Test public void b() throws Exception {
    Future<?> other = pool.submit(() -> count++);
    count++;
    other.get();
    Assert.assertEquals(3, count);
  }
}
JAVA
  compile
  gate 1 --explore --shared SharingTest --seeds 1..100 --json
  equal "$(verdicts)" 'passed SharingTest#a, failed SharingTest#b'
  has out 'expected:<3> but was:<2>'
}

test_marks_under_peep_test() {
  small_suite <<JAVA
$counting
  @Test @peep.Explore void alone() {}
  @Test @peep.Explore(races = true, seeds = "1..1") void racy() throws Exception { both(() -> count++); }
  @TestFactory @peep.Explore List<DynamicTest> made() { return List.of(); }
  @Test @peep.Explore(seeds = "1..9", ignoreRaces = "count") void meant() throws Exception { both(() -> count++); }
  @Test @peep.Explore(seeds = "many") void wrong() throws Exception { keepUpdates(); }
JAVA
  gate 0 --update
  gate 0 --explore --races SmallTest#meant
  gate 1 --explore --json
  equal "$(jq -r '.tests[].reason // empty | split("\n")[0]' out)" 'It is marked @Explore, but the program never started a thread, so there were never two threads to choose between
It is marked @Explore, but the program never started a thread, so there were never two threads to choose between
Seed 1 fails with a data race.
@Explore has seeds = "many", which is not one'
}

test_correct_tests_that_are_awkward() {
  small_suite <<JAVA
$counting
  @Test void leavesFile() throws Exception {
    java.nio.file.Files.createFile(java.nio.file.Path.of("left"));
    keepUpdates();
  }
  @Test void expectsUncaught() throws Exception {
    Thread thread = new Thread(() -> { throw new IllegalStateException(); });
    thread.setUncaughtExceptionHandler((dying, cause) -> kept = cause);
    thread.start();
    thread.join();
    Assertions.assertNotNull(kept);
  }
JAVA
  gate 0 --explore --seeds 1..10
  has out '^2 tests: 2 passed'
  [[ ! -e left ]] || fail "the first run has left its file"
}

test_a_failure_in_after_all() {
  small_suite <<JAVA
$counting
  static int total;
  @Test void adds() throws Exception { both(() -> total++); }
  @AfterAll static void check() { Assertions.assertEquals(2, total); }
JAVA
  gate 1 --explore --seeds 1..100
  has out 'at small.SmallTest.check'
}

test_a_schedule_that_never_ends() {
  small_suite <<JAVA
$counting
  @Test void spins() throws Exception {
    both(() -> count++);
    if (count != 2) for (;;) count++;
  }
  @Test void waitsForOutside() throws Exception {
    both(() -> count++);
    if (count != 2) java.nio.channels.Selector.open().select();
  }
JAVA
  gate 1 --explore --seeds 1..100 SmallTest#spins
  has out 'fails with no end within the step limit'
  gate 1 --explore --strict --time 20 SmallTest#waitsForOutside
  has err 'the time ran out [0-9]+ s into seed [0-9]+, which may never end'
  gate 1 --explore --seeds 1..100 --timeout 10 SmallTest#waitsForOutside
  has out 'a schedule had not ended after 10 s, which is the limit of --timeout'
}

test_a_replay_can_be_pasted() {
  libraries=$libraries:$vintage
  mkdir -p src test
  cat >test/NamedTest.java <<'JAVA'
import org.junit.*;
import org.junit.runners.Parameterized;

@org.junit.runner.RunWith(Parameterized.class)
public class NamedTest {
  @Parameterized.Parameter public String name;
  int count;

  @Parameterized.Parameters(name = "{0}") public static Object[] names() { return new Object[] {"it's a\\b \u001b[2J"}; }

  @Test public void inOneZone() throws Exception {
    Assume.assumeTrue(java.util.TimeZone.getDefault().getRawOffset() == 0);
    Thread other = new Thread(() -> count++);
    other.start();
    count++;
    other.join();
    Assert.assertEquals(2, count);
  }
}
JAVA
  compile
  export TZ=Asia/Tokyo
  gate 1 --explore --seeds 1..100
  if grep -q $'\e' out; then fail "a test's name reaches the terminal as it is"; fi
  exits 1 sh -c "$(grep -A 1 'To replay it:' out | tail -n 1)"
  has err 'expected:<2> but was:<1>'
}

test_wrong_calls() {
  small_suite <<<'@Test void alone() {}'
  gate 2 --explore --update
  gate 2 --seeds 1..5
  has err 'requires --explore'
}

readonly marked="$counting
  @BeforeEach void before() { Assertions.assertEquals(\"given\", System.getProperty(\"file.setting\")); }
  @AfterEach void after(TestInfo test) { Assertions.assertTrue(count > 0 || test.getDisplayName().equals(\"alone()\")); }
  @Test @peep.Explore void alone() {}
  @Test @peep.Explore void assumes() { count++; Assumptions.assumeTrue(false, \"not here\"); }
  @Test @peep.Explore(seeds = \"1..20\") void careful() throws Exception { keepUpdates(); }
  @Test @peep.Explore void careless() throws Exception { loseUpdate(); }"

# console STATUS LAUNCHER...
console() {
  exits "$1" "${@:2}" -Dfile.setting=given -cp "classes:$libraries:$(jars_named junit-platform-{console,reporting} picocli)" \
    org.junit.platform.console.ConsoleLauncher --details=summary -c small.SmallTest
}

# JDKs: every
test_the_annotation() {
  small_suite <<<"$marked"
  console 1 "$peep" run
  has out ' 2 tests failed'
  has out ' 1 tests aborted'
  has out '^peep: small.SmallTest#careful: No failure in 20 schedules'
  has out '^Nothing was explored'
  has out 'is switched out before it writes small.SmallTest.count'
}

test_the_annotation_on_another_vm() {
  small_suite <<<"${marked/both(() -> count++)/keepUpdates()}"
  console 0 "$java"
  equal "$(grep -c '^peep: small.SmallTest#.* was not explored: it ran once, on .* and not on Peep$' err)" 4
}

test_the_annotation_under_maven() {
  local repository=/usr/share/maven-repo plugin plugins=''
  cp -rs $repository repository
  for plugin in resources compiler surefire; do
    plugins+="<plugin><artifactId>maven-$plugin-plugin</artifactId><version>$(basename "$(printf '%s\n' \
      "$repository/org/apache/maven/plugins/maven-$plugin-plugin"/[0-9]* | sort -V | tail -n 1)")</version></plugin>"
  done
  small_suite <<<"$marked"
  mkdir -p src/test
  mv test src/test/java
  cat >pom.xml <<XML
<project>
  <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>small</artifactId><version>1</version>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-params</artifactId><version>debian</version></dependency>
    $(sed -n '/^```xml$/,/^```$/p' "$here/../../docs/explore-tests.md" | sed -n '/<dependency>/,/<\/dependency>/p')
  </dependencies>
  <build><plugins>$plugins</plugins></build>
</project>
XML
  mkdir .mvn
  printf '%s\n' --batch-mode --offline "-Dmaven.repo.local=$scratch/repository" "-Dpeep.lib=$vm_folder" \
    "-DargLine=-XXaltjvm=$vm_folder" -Dfile.setting=given >.mvn/maven.config
  exits 1 mvn test
  has out 'Tests run: 4, Failures: 2, Errors: 0, Skipped: 1'
  has out 'is switched out before it writes small.SmallTest.count'
  exits 1 sh -c "$(grep -m 1 '^PEEP_REPLAY=.* mvn ' out)"
  has out 'Tests run: 1, Failures: 1, Errors: 0'
  has out '^Tried 1 schedule '
}
