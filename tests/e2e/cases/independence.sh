# shellcheck shell=bash disable=SC2154,SC2016
# Under `peep test`, a test's counts depend on that test and the code that it runs, and on nothing else.
# JDKs by default: every

# shellcheck source=tests/e2e/suite.sh
source "$here/suite.sh"
libraries=$jupiter:$vintage:$mockito

readonly catalog=test/store/CatalogTest.java

begin() {
  cp -r "$here"/suite/{src,test} .
  compile
  gate 0 --update --jobs 1
  has out '^23 tests: 23 added'
}

test_other_tests_do_not_matter() {
  begin
  equal "$(count_of 'store.ThreadsTest#contends' threads)" 3
  local renamed
  renamed=$(counts_of 'store.CatalogTest#cachesThemAgain')

  # Reordered, in the source and for JUnit.
  edit $catalog '/void cachesLabels/{N;N;N;N;N;h;d}; /^    @Nested/{x;s/^/    @Test\n/;s/ *@Test$//;G}'
  gate 0 --json --jobs 1 '-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName'
  equal "$(verdicts)" ''

  # Renamed, added and dropped. The new test is the first to run, and warms all that the others use.
  sed -i 's/cachesThemAgain/aMuchLongerNameForTheSameTest/; /void reusesItsBuffer/{N;N;N;N;d}' $catalog
  sed -i '/void hashesByIdentity/i void aNewOne() { items.add(Catalog.label("piano")); Object.class.hashCode(); } @Test' $catalog
  rm test/store/StepsTest.java
  compile
  gate 0 --json --jobs 1
  equal "$(verdicts)" "new store.CatalogTest#aMuchLongerNameForTheSameTest, new store.CatalogTest#aNewOne, \
missing store.CatalogTest#cachesThemAgain, missing store.CatalogTest#reusesItsBuffer, \
missing store.StepsTest, missing store.StepsTest#counts, missing store.StepsTest#fills"
  gate 0 --update 'CatalogTest#aMuch*'
  equal "$(counts_of 'store.CatalogTest#aMuchLongerNameForTheSameTest')" "$renamed"
}

test_folders_and_forks_do_not_matter() {
  begin
  local folder='another folder/with a much longer näme'
  mkdir -p "$folder/tmp"
  cp -r classes peep-baseline.txt "$folder"
  cd "$folder" || return
  TMPDIR=$PWD/tmp LC_ALL=C TZ=Asia/Tokyo gate 0 --json --strict --jobs 2
  equal "$(jq .judged out) $(verdicts)" '23 '
  gate 0 --json --strict 'TillTest#isRefused' 'ThreadsTest#contends' 'CatalogTest#prices(String)[pear]'
  equal "$(jq .judged out) $(verdicts)" '3 '
}

# JDKs: one
test_one_object_more_names_the_test_and_the_line() {
  begin
  mv classes old
  edit src/store/Till.java 's/int change = paid - due;/int change = new int[] {paid}[0] - due;/'
  local line
  line=$(grep -n 'new int' src/store/Till.java | cut -d: -f1)
  gate 1 --json
  equal "$(verdicts)" 'grew store.CatalogTest$Change#isWhatIsLeft'
  equal "$(jq -c '[.lines_from, (.tests[] | select(.lines) | .new.objects - .old.objects, .lines[].line)]' out)" "[\"summary\",1,$line]"
  has err "isWhatIsLeft grew past the budget: objects from 0 to 1; see store.Till.change\(Till.java:$line\)"

  gate 1 --old-cp "old:$libraries" 'CatalogTest$Change'
  has out "^  Till.java:$line +store.Till.change +1 +\+1 +\+16 "
  has out '^The lines come from running the old classes'
  equal "$(grep -c warning err)" 0
}

# A VM loads, links and translates ahead what two of its tests have needed.
test_the_clock_does_not_show_what_ran_before() {
  small_suite <<'EOF'
static int leaf() { return 1; }
void work() {
  long start = System.nanoTime();
  kept = List.of(leaf(), "a" + start, (Runnable) () -> {}, "abc".chars().sum(), new java.util.concurrent.Phaser());
  kept = new byte[(int) (System.nanoTime() - start) * 8];
}
@RepeatedTest(5) void timed() { work(); }
EOF
  gate 0 --update --jobs 1
  equal "$(grep timed peep-baseline.txt | sed 's/.* objects=//' | uniq -c | awk '{ print $1 }')" 5
}

# Starting Mockito makes some.
test_other_thread_locals_do_not_matter() {
  cp -r "$here"/suite/{src,test} .
  compile
  gate 0 --update 'store.CatalogTest#reusesItsBuffer'
  libraries=$jupiter gate 0 --json 'store.CatalogTest#reusesItsBuffer'
  equal "$(jq .judged out) $(verdicts)" '1 '
}

# JDKs: 17
test_inline_mocks() {
  mkdir src
  echo 'package small; public final class Price { public int cents() { return 1; } }' >src/Price.java
  small_suite <<'EOF'
@RepeatedTest(4) void mocks() {
  Price price = org.mockito.Mockito.mock(Price.class);
  org.mockito.Mockito.when(price.cents()).thenReturn(40);
  kept = new int[price.cents() + new Price().cents()];
}
EOF
  mkdir classes/mockito-extensions
  echo mock-maker-inline >classes/mockito-extensions/org.mockito.plugins.MockMaker
  gate 0 --update --jobs 1
  equal "$(grep mocks peep-baseline.txt | sed 's/.* objects=//' | uniq -c | awk '{ print $1 }')" 4
  gate 0 --strict --jobs 2
}
