# shellcheck shell=bash disable=SC2154
# What a released Peep wrote still opens, and means the same. tests/stored/README.md says where each file is from.
# JDKs by default: one

stored=$here/../stored

test_frames() {
  exits 0 "$peep" decode "$stored/frames-1.bin" --format csv
  is_empty err
  cmp out "$stored/frames-1.csv"
}

test_report() {
  xz -dc "$stored/report-1.json.xz" >old.json
  local view profile measure total format
  while read -r view profile measure; do
    total=$(jq "[.profiles.${profile}[].$measure] | add" old.json)
    exits 0 "$peep" show old.json --view "$view" --json
    equal "$(jq -c "[.total.$measure, ([.rows[].$measure] | add), ([.lines[].$measure] | add)]" out)" "[$total,$total,$total]"
    for format in table folded pprof html; do exits 0 "$peep" show old.json --view "$view" --format $format; done
  done < <(printf '%s\n' 'bytes alloc '{,survived_,live_}{bytes,objects} 'bytecodes bytecodes bytecodes' \
    'throws throws throws' 'locks locks '{acquisitions,blocked,held_nanos} 'time time '{samples,nanos})

  exits 0 "$peep" show old.json --view counters --json
  equal "$(jq -cS '[.counters, .regions, .run]' out)" "$(jq -cS '[.counters, .regions, .run]' old.json)"
  exits 0 "$peep" show old.json --view bytecodes --by method --json
  equal "$(jq '.methods[] | select(.method == "Stored.work").calls' out)" 3
  equal "$(jq '.total | .calls + .unmonitored_calls' out)" "$(jq '[.profiles.bytecodes[].calls] | add' old.json)"
  exits 0 "$peep" show old.json --view throws
  has out 'Stored.java:27 +java.lang.ArithmeticException +Stored.work \(Stored.java:28\)$'
  exits 0 "$peep" show old.json --view locks
  has out 'Stored.java:43 +java.lang.Object +waiter +main +Stored.contend \(Stored.java:35\)$'
}

test_a_count_that_a_report_lacks_is_not_zero() {
  xz -dc "$stored/report-1.json.xz" >old.json
  local format
  for format in table json html; do
    exits 0 "$peep" show old.json --view bytecodes --format $format
    equal "$(grep -cw bulk out)" 0
  done
  exits 0 "$peep" show old.json --view bytecodes --format pprof
  equal "$(gzip -dc <out | grep -ac bulk)" 0
  exits 1 "$peep" show old.json --view bulk
  has err 'old.json has no count of bulk'

  jq '.profiles.bytecodes[].bulk = 5 | .regions[].counts.bulk = 5' old.json >new.json
  exits 0 "$peep" diff old.json new.json --json
  has err 'warning: old.json has no count of bulk, .* not compared'
  equal "$(jq -c '[.lines, .methods, (.judged | map(select(.count == "bulk")))]' out)" '[[],[],[]]'
}

test_locks_that_an_old_report_could_not_count_are_not_growth() {
  xz -dc "$stored/report-1.json.xz" >old.json
  exits 1 "$peep" show old.json --view locks --measure waited_nanos
  has err 'old.json has no count of waited_nanos'
  local kind
  for kind in semaphore:0 lock:1; do
    jq --arg kind "${kind%:*}" '.profiles.locks |= (. + map(.kind = $kind) | map(.waited_nanos = 0))' old.json >new.json
    exits "${kind#*:}" "$peep" diff old.json new.json
    has err 'warning: old.json has no count of waited_nanos'
  done
}

test_report_is_a_baseline() {
  xz -dc "$stored/report-1.json.xz" >old.json
  local run=("$peep" run --seed 1 --profile 'alloc,bytecodes,throws,locks,time' --report new.json)
  exits 0 "${run[@]}" "$stored/Stored.java" work
  # The JDK's share of the counts may change with its updates.
  exits 0 "$peep" diff old.json new.json --max-increase 20%
  has out '^Within the budget: none of 12 counts'
  has err 'warning: old.json has no count of bulk'
  has err 'differ in what is linkage.*: 1 in old.json, [2-9] in new.json'
  sed 's/new int\[10\]/new int[1010]/' "$stored/Stored.java" >Stored.java
  exits 0 "${run[@]}" Stored.java work
  exits 1 "$peep" diff old.json new.json --max-increase 20%
  has out '^ +\+12000 .*Stored.work +Stored.java:25 +int\[\]$'
}

# Peep reads no trace, so this is for the programs that do: today's has the same heading, and says the same of a line.
test_trace() {
  xz -dc "$stored/trace-1.tsv.xz" >old.tsv
  exits 0 "$peep" run --seed 1 --only Stored --trace-alloc new.tsv "$stored/Stored.java" work
  local trace
  for trace in old new; do
    awk -F'\t' 'NR == 1 { print; next }
      NF != 7 || $1 !~ /^[AD]$/ || $2 !~ /^[0-9]+$/ || ($1 == "A" ? $2 != ++last : $2 > last) { exit 1 }
      $7 == 25 && $4 ~ /^(int\[\]|java.lang.Object\[\])$/ { $2 = ""; print }' $trace.tsv >$trace.lines
  done
  has old.lines '^D  56 int\[\] Stored.work Stored.java 25$'
  diff old.lines new.lines
}

# JDKs: 17
test_schedule() {
  exits 0 "$peep" run --seed 1 --schedule 18 "$stored/Stored.java" race
  exits 7 "$peep" run --seed 1 --schedule "@$stored/schedule-1.txt" "$stored/Stored.java" race
  is_empty err
}

test_schedule_with_weaker_choices() {
  exits 7 "$peep" run --seed 1 --schedule "@$stored/schedule-2.txt" "$stored/StoredChoices.java"
  is_empty err
}

test_baseline() {
  # shellcheck source=tests/e2e/suite.sh
  source "$here/suite.sh"
  mkdir src test
  cp "$stored/StoredTest.java" test
  compile
  gate 0 --strict --baseline "$stored/baseline-1.txt"
  has out '^3 tests: 3 unchanged'
  edit test/StoredTest.java 's/int\[10\]/int[12]/'
  gate 1 --baseline "$stored/baseline-1.txt"
  has out '^  StoredTest.java:18 +StoredTest.copies +1 .* edited$'
}
