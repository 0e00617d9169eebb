# shellcheck shell=bash disable=SC2154,SC2016
# The verdicts, the baseline and the errors of `peep test`.
# JDKs by default: one

# shellcheck source=tests/e2e/suite.sh
source "$here/suite.sh"

readonly small=test/small/SmallTest.java

three_tests() {
  small_suite <<'EOF'
@Test void first() { kept = new long[100]; }
@Test void second() { for (int i = 0; i < 100; i++) kept = new Object(); }
@Test void third() { kept = new int[50].clone(); }
EOF
  gate 0 --update --jobs 1
}

# JDKs: every
test_counts_are_exact() {
  small_suite <<'EOF'
@BeforeAll static void once() { kept = new int[2]; }
@BeforeEach void each() { kept = new Object(); }
@Test void copies() { kept = new int[50].clone(); Assertions.assertNotNull(kept); }
@Test void throwsTwice() { for (int i = 0; i < 2; i++) try { kept = 1 / (i - i); } catch (ArithmeticException e) { kept = e; } }
@Test void leavesAThreadBehind() { new Thread(() -> { for (int i = 0; i < 5000; i++) kept = new Object(); }).start(); }
EOF
  gate 0 --update
  equal "$(counts_of 'small.SmallTest#copies')" \
    'objects=3 bytes=440 bytecodes=12 bulk=50 setup.objects=1 setup.bytes=24 setup.bytecodes=7'
  equal "$(count_of 'small.SmallTest#throwsTwice' throws)" 2
  equal "$(count_of 'small.SmallTest#leavesAThreadBehind' threads)" 1
  equal "$(($(count_of 'small.SmallTest#leavesAThreadBehind' objects) / 1000))" 5
}

test_budgets_are_by_count() {
  three_tests
  edit $small 's/long\[100\]/long[101]/; s/i < 100/i < 101/'
  gate 1 --json --budget 2%,bytes=0%
  equal "$(jq -c '[.tests[].past_budget]' out)" '[["bytes"],["bytes"],null]'
  gate 0 --json --budget bytes=1%,objects=1%,bytecodes=1%
  equal "$(verdicts)" 'within_budget small.SmallTest#first, within_budget small.SmallTest#second'
  gate 2 --budget byte=1%
  has err 'objects, bytes, bytecodes, bulk, throws'
}

test_strict_fails_on_a_stale_baseline() {
  three_tests
  local change
  for change in 's/long\[100\]/long[99]/ improved' 's/@Test void third/void third/ missing' 's/^}/@Test void more() {} }/ new'; do
    edit $small "${change% *}"
    gate 0 --json
    equal "$(verdicts | cut -d' ' -f1)" "${change##* }"
    gate 1 --strict
    has err "${change##* }"
    cp unedited $small
  done
}

test_bulk_work_is_judged() {
  small_suite <<'EOF'
@Test void drains() {
  List<Object> list = new ArrayList<>(Collections.nCopies(2000, ""));
  for (int left = 2000; left > 0; left--)
    list.remove(left - 1);
}
EOF
  gate 0 --update
  edit $small 's/left - 1/0/'
  gate 1 --json --budget 100%
  equal "$(jq -c '.tests[0] | [.past_budget, .new.bulk - .old.bulk, .lines[0].line]' out)" '[["bulk"],1999000,5]'
}

test_an_update_touches_only_its_lines() {
  three_tests
  sed -i '/#second/i # On purpose.' peep-baseline.txt
  sed -i 's/$/\r/' peep-baseline.txt
  cp peep-baseline.txt before.txt
  edit $small 's/long\[100\]/long[200]/; s/i < 100/i < 200/'
  gate 0 --update 'SmallTest#second'
  equal "$(diff before.txt peep-baseline.txt | grep '^[<>]' | cut -d' ' -f1-3 | paste -sd,)" \
    '< small.SmallTest#second objects=100,> small.SmallTest#second objects=200'
  gate 1 --json
  equal "$(verdicts) $(jq -c '[.tests[0].lines[].line]' out)" 'grew small.SmallTest#first [2]'
}

test_a_bad_baseline_is_refused_by_its_line() {
  three_tests
  cp peep-baseline.txt good.txt
  local damage message update
  while IFS='|' read -r damage message; do
    sed "$damage" good.txt >peep-baseline.txt
    cp peep-baseline.txt damaged.txt
    for update in --strict --update; do
      gate 1 $update
      has err "^peep: peep-baseline.txt:$message"
    done
    cmp damaged.txt peep-baseline.txt
  done <<'EOF'
7i <<<<<<< HEAD|7: this is the mark of a merge conflict
7s/bytes=/byts=/|7: 'byts=800' is not COUNT=NUMBER
7s/bytes=800/bytes=8OO/|7: in 'bytes=8OO'
7s/ bulk=0//|7: the count of bulk is missing
7s/ objects.*//|7: expected a test's name and then its counts
7p|8: small.SmallTest#second has a line already
7{N;s/\n/ /}|7: this line has the counts of two tests
2s/1/2/|2: this baseline is newer
2d|2: a baseline begins with
d|1: the file is empty
EOF
}

test_other_conditions_get_a_warning() {
  three_tests
  sed -i 's/^jdk .*/jdk 11.0.1/; s/^rules .*/rules 0.9/' peep-baseline.txt
  gate 0
  has err 'warning: peep-baseline.txt was made with JDK 11.0.1, and this run has'
  has err 'warning: peep-baseline.txt was made with .* counting rules 0.9'
}

test_nothing_judged_is_no_pass() {
  small_suite <<<'@Test void first() { kept = new Object(); }'
  gate 1
  has err 'nothing was judged: peep-baseline.txt does not exist'
  gate 1 --update --only nowhere
  has err 'nothing was judged: the tests ran no monitored code'
  [[ ! -e peep-baseline.txt ]] || fail "a baseline was written"
  gate 0 --update
  gate 1 SmallTest SmalTest
  has err 'no test matches SmalTest'
  gate 1 --only small
  has err 'was made with no --only or --skip'
  edit $small 's/@Test/@Test @Disabled/'
  gate 1
  has err 'nothing was judged: no test ran'
}

test_missing_jars_are_named() {
  small_suite <<<'@Test void first() {}'
  libraries=$(jars_named junit-jupiter-api) gate 1
  has err 'lacks these jars .*junit-platform-launcher.*junit-jupiter-engine'
  echo 'public class OldTest { @org.junit.Test public void runs() {} }' >test/OldTest.java
  libraries+=:$(jars_named junit4 hamcrest)
  compile
  gate 1 --update
  has err 'lacks a jar of JUnit.s: org.junit.vintage:junit-vintage-engine'
}

test_each_way_to_fail_spares_the_others() {
  small_suite <<'EOF'
@Test void asserts() { System.out.println("so far"); Assertions.assertEquals(1, 2); }
@Test void exits() { System.exit(0); }
@Test void hangs() throws Exception { Thread.currentThread().join(); }
@Test void spins() { while (kept == null) Thread.onSpinWait(); }
@Test void assumes() { Assumptions.assumeTrue(false); }
@Test void works() { kept = new Object(); }
@Nested class Broken { @AfterEach void after() { throw new IllegalStateException("too late"); } @Test void passes() {} }
EOF
  gate 1 --update --json --timeout 5 --jobs 1
  reason() { jq -r ".tests[] | select(.name | endswith(\"#$1\")) | .verdict + \" \" + .reason + (.output // \"\")" out | paste -s; }
  has <(reason asserts) '^failed .*expected: <1> but was: <2>.*SmallTest.java:2.*so far'
  has <(reason exits) '^failed the VM exited with status 0'
  has <(reason hangs) '^failed every thread is blocked for good.*SmallTest.java:4'
  has <(reason spins) '^failed it had not ended after 5 s'
  has <(reason passes) '^failed .*too late'
  equal "$(grep -o '#[a-z]* objects' peep-baseline.txt)" '#works objects'
}

test_shared_state() {
  small_suite <<'EOF'
@Test void a() { kept = new Object(); }
@Test void b() { Assertions.assertNotNull(kept); }
EOF
  local order='-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName'
  gate 1 --update "$order"
  has out '^failed: small.SmallTest#b$'
  gate 0 --update "$order" --shared SmallTest
  gate 0 --strict --json "$order" --shared SmallTest 'SmallTest#b'
  equal "$(jq .judged out)" 1
}

test_selectors_and_exclusions() {
  small_suite <<'EOF'
@Test void handlesEXIT() { kept = new Object(); }
@ParameterizedTest @MethodSource("rows") void takes(int[] numbers, String text) { kept = new Object(); }
static List<Arguments> rows() { return List.of(Arguments.of(new int[] {1}, "a"), Arguments.of(new int[] {2}, "b")); }
static class Member { @Test void works() { kept = new Object(); } }
static class SlowIT { @Test void fails() { Assertions.fail(); } }
EOF
  gate 0 --update --exclude '*IT,SmallTest#takes(int[],String)[[2], b]' small.SmallTest
  equal "$(sed -n 's/^small.SmallTest\(.*\) objects.*/\1/p' peep-baseline.txt | paste -sd' ')" \
    '#handlesEXIT #takes(int[],String)[[1], a] $Member#works'
}

test_an_update_loses_no_line_of_a_test_that_is_there() {
  mkdir -p test/other
  echo 'package other; class OtherTest { @org.junit.jupiter.api.Test void works() { new Object().toString(); } }' >test/other/OtherTest.java
  small_suite <<'EOF'
@Test void assumes() { Assumptions.assumeFalse(Boolean.getBoolean("bad")); }
static class Rows {
  static List<String> rows() { Assertions.assertFalse(Boolean.getBoolean("bad")); return List.of("a"); }
  @ParameterizedTest @MethodSource("rows") void takes(String text) {}
}
static class Base {}
static class Derived extends Base { @Test void works() {} }
@Test void works() { kept = new Object(); }
EOF
  mkdir more
  mv classes/other more
  libraries+=:more
  gate 0 --update
  cp peep-baseline.txt whole.txt
  gate 0 --update ./more
  has out '^1 test: 1 unchanged'
  rm 'classes/small/SmallTest$Base.class'
  gate 1 --update -Dbad=true --json
  equal "$(verdicts)" 'skipped small.SmallTest#assumes, failed small.SmallTest$Derived, failed small.SmallTest$Rows#takes(String)'
  cmp whole.txt peep-baseline.txt
  rm -r classes/small
  gate 0 --update ./classes ./more
  has out '^5 tests: 4 removed, 1 unchanged'
}

test_a_class_that_cannot_run_is_not_gone() {
  mkdir -p test/small
  echo 'package small; abstract class Base { @org.junit.jupiter.api.Test void works() {} } class Kid extends Base {}' >test/small/Kid.java
  echo 'package small; public class Old { @org.junit.Test public void works() {} }' >test/small/Old.java
  libraries+=:$vintage
  small_suite <<<'@Test void works() { junit.framework.TestCase.assertTrue(true); }'
  gate 0 --update
  cp peep-baseline.txt whole.txt
  local without_vintage
  without_vintage=$jupiter:$(jars_named junit4)
  libraries=$without_vintage gate 1 --update small.SmallTest small.Old
  has err 'lacks a jar .*vintage'
  rm classes/small/Base.class
  "$JAVA_HOME/bin/jar" --create --file tests.jar -C classes .
  gate 1 --update 'small.Kid#works'
  has out 'cannot be loaded: java.lang.NoClassDefFoundError: small/Base'
  exits 1 "$peep" test --update -cp "tests.jar:$libraries" tests.jar
  has out '^failed: small.Kid#works'
  cmp whole.txt peep-baseline.txt

  rm classes/small/{Kid,Old}.class
  mv classes real
  ln -s real classes
  libraries=$without_vintage gate 0 --json
  equal "$(jq .judged out) $(verdicts)" '1 missing small.Kid#works, missing small.Old#works'
  gate 1 ./real/small
  has err 'real/small is no folder or jar of the class path'
}

test_costly_lines_join_an_edit_that_explains_too_little() {
  small_suite <<'EOF'
@Test void loops() { int few = 1, many = 100;
  for (int i = 0; i < few; i++) kept = new Object();
  kept = "a";
}
EOF
  gate 0 --update
  edit $small 's/i < few/i < many/; s/"a"/"b"/'
  gate 1 --json
  equal "$(jq -c '[.tests[0].lines[:2][] | [.line, .evidence[:6]]]' out)" '[[4,"edited"],[3,"costly"]]'
}

test_a_suite_runs_with_its_fixtures() {
  libraries+=:$vintage
  mkdir test
  echo 'public class Member { static boolean isInSuite; @org.junit.Test public void works() { org.junit.Assert.assertFalse(isInSuite); } }' >test/Member.java
  echo '@org.junit.runner.RunWith(org.junit.runners.Suite.class) @org.junit.runners.Suite.SuiteClasses(Member.class)' \
    'public class All { @org.junit.BeforeClass public static void enter() { Member.isInSuite = true; } }' >test/All.java
  small_suite </dev/null
  gate 1 --update --json
  equal "$(verdicts)" 'failed All#Member#works, new Member#works'
}

test_bad_old_classes_leave_the_verdict() {
  three_tests
  edit $small 's/long\[100\]/long[200]/'
  gate 1 --old-cp nowhere
  has err 'warning: --old-cp is of no use'
  has out '^  SmallTest.java:2 .* edited$'
}

test_names_stay_text() {
  small_suite <<'EOF'
@ParameterizedTest @ValueSource(strings = {"<b>|`x`&", "\033[2J\nnext objects=1", "same", "same"})
void takes(String text) { kept = new long[10]; }
EOF
  gate 0 --update
  equal "$(grep -c '^small.SmallTest#takes' peep-baseline.txt)" 4
  edit $small 's/long\[10\]/long[11]/'
  gate 1 --markdown verdict.md --junit-xml verdict.xml
  has out '^Past the budget: 4 of 4 tests'
  equal "$(cat out err verdict.md verdict.xml peep-baseline.txt | grep -c $'\033')" 0
  has verdict.md '^### Past the budget'
  equal "$(grep -c '[^\\]<b>|' verdict.md)" 0
  equal "$(xmllint --xpath 'count(//testcase/failure[@type="grew"])' verdict.xml)" 4
  equal "$(xmllint --xpath 'string(//testcase[contains(@name, "<b>")]/@name)' verdict.xml)" 'takes(String)[<b>|`x`&]'
}

test_an_interruption_leaves_nothing() {
  small_suite <<<'@Test void spins() throws Exception { new java.io.File("began").createNewFile(); while (kept == null) Thread.onSpinWait(); }'
  mkdir tmp
  TMPDIR=$PWD/tmp "$peep" test --update -Dmark="$PWD" -cp "classes:$libraries" &
  local tool=$! status=0
  eventually test -e began
  kill $tool
  wait $tool || status=$?
  equal "$status $(ls tmp)" '143 '
  equal "$(pgrep -cf -- "-Dmark=$PWD" || true)" 0
}
