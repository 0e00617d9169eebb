# shellcheck shell=bash disable=SC2154
# `peep show` and `peep diff`.
# JDKs by default: one

root=$(realpath "$here/../..")
sample=$root/tests/tools/reports/sample.json

# edited FILE JQ-ARGUMENT... writes the sample as jq changes it.
edited() { jq "${@:2}" "$sample" >"$1"; }

lacks() { ! grep -Eq -- "$2" "$1" || fail "a line of $1 matches: $2"; }

# Every name that a program chooses holds what each format would take for syntax.
readonly odd=$'a;b c\n|`</div><i>&"\e[1m'
write_odd_names() {
  # shellcheck disable=SC2016
  edited "$1" --arg odd "$odd" '.methods[1, 3] |= (.name = $odd | .file = $odd) | .regions[0].name = $odd |
    .run.command = $odd | .profiles.alloc[0, 1].class = $odd | .profiles.locks[1].waiter = $odd'
}

# page_data PAGE JQ-EXPRESSION reads what the page's script draws from.
page_data() { sed -n 's|^<script type="application/json">\(.*\)</script>$|\1|p' "$1" | jq -c "$2"; }

# same_totals REPORT VIEW PROFILE MEASURE
same_totals() {
  local total show=("$peep" show "$1" --view "$2")
  total=$(jq "[.profiles.$3[].$4] | add" "$1")
  equal "$("${show[@]}" --format folded | awk 'NF != 2 { exit 1 } { sum += $2 } END { print sum }')" "$total"
  equal "$("${show[@]}" --json | jq -c "[.total.$4, ([.rows[].$4] | add)]")" "[$total,$total]"
  equal "$("${show[@]}" --limit 1 | awk 'NR > 2 { if (/\(total\)/) { print sum, $2; exit } sum += $2 }')" "$total $total"
  exits 0 "${show[@]}" --format html
  equal "$(page_data out .total)" "$total"
  has <(tr -d , <out) "<h2>$total $4</h2>"
  "${show[@]}" --format pprof -o view.pb.gz
  exits 0 go tool pprof -top -unit=B view.pb.gz
  has out "^Type: $4$"
  has out "of ${total}B? total"
}

# peep show

test_totals_agree_in_every_format() {
  write_odd_names odd.json
  same_totals odd.json objects alloc objects
  same_totals odd.json bytes alloc bytes
  same_totals odd.json bytecodes bytecodes bytecodes
  same_totals odd.json bulk bytecodes bulk
  same_totals odd.json throws throws throws
  same_totals odd.json locks locks acquisitions
  same_totals odd.json time time samples
}

test_folded() {
  exits 0 "$peep" show "$sample" --view objects --format folded
  equal "$(<out)" '(unmonitored);byte[] 1000
...;shop.Order.<init>;int[] 5
shop.Main.main;java.lang.String 10
shop.Main.main;shop.Parser.parse;byte[] 100
shop.Main.main;shop.Parser.parse;java.lang.Integer 50'
  exits 0 "$peep" show "$sample" --view bytecodes --format folded
  equal "$(<out)" '(unmonitored) 9000
shop.Main.main 30
shop.Main.main;shop.Parser.parse 1000
shop.Main.main;shop.Parser.parse;java.lang.Integer.valueOf 500'
  exits 0 "$peep" show "$sample" --view locks --measure blocked --format folded
  equal "$(<out)" 'shop.Main.main;shop.Parser.parse;shop.Till 2'
}

test_tables() {
  exits 0 "$peep" show "$sample"
  has out '^ +6.1% +3200 +100 +64 +32 +shop.Parser.parse +Parser.java:20 +byte\[\]$'
  has out ' Parser.java:22 +java.lang.Integer +java.lang.Integer.valueOf$'
  has out ' Main.java:5 +\(linkage\)$'
  has out ' 48000 .*\(unmonitored\)$'
  exits 0 "$peep" show "$sample" --view objects --by class
  has out '^ +94.4% +1100 .* byte\[\]$'
  exits 0 "$peep" show "$sample" --view bytecodes --by method
  has out ' 1500 +3 +50 +640 +shop.Parser.parse +Parser.java$'
  exits 0 "$peep" show "$sample" --view throws
  has out ' 7 .*Parser.java:25 +java.lang.NumberFormatException +shop.Main.main \(Main.java:8\)$'
  has out 'IllegalStateException +\(not caught in Java\)$'
  exits 0 "$peep" show "$sample" --view locks
  has out ' 42 +2 +9500 +shop.Parser.parse +Parser.java:21 +shop.Till +monitor$'
  has out ' 2 .* shop.Till +clerk-1 +main +shop.Main.main \(Main.java:6\)$'
  exits 0 "$peep" show "$sample" --view counters
  has out '^ +throw_count +8$'
  has out '^ +parse +3 +150 +4000 +7 +90 +0 +1500 +640$'
  has out '^ +seed +1$'
  exits 0 "$peep" show "$sample" --view counters --json
  equal "$(jq -cS '[.counters, .regions, .run]' out)" "$(jq -cS '[.counters, .regions, .run]' "$sample")"
}

test_pprof_has_lines_and_classes() {
  exits 0 "$peep" show "$sample" --view objects --format pprof -o objects.pb.gz
  gzip --test objects.pb.gz
  exits 0 go tool pprof -top -lines objects.pb.gz
  is_empty err
  has out '^ +100 .* shop.Parser.parse shop/Parser.java:20$'
  has out '^ +5 .* shop.Order.<init> '
  exits 0 go tool pprof -top -sample_index=live_bytes -tagfocus=class=Integer objects.pb.gz
  has out '^ +0 .* 80B .* shop.Main.main$'
}

test_names_stay_text() {
  write_odd_names odd.json
  for view in counters bytes locks; do
    exits 0 "$peep" show odd.json --view $view
    has out 'a;b c\\n\|`</div><i>&"\\u001b\[1m'
  done
  exits 0 "$peep" show odd.json --format folded
  has out '^shop.Main.main;shop.Parser.a\\u003bb\\u0020c\\n[^; ]*;a\\u003bb\\u0020c\\n[^; ]* 3200$'
  exits 0 "$peep" show odd.json --view bytes --json
  equal "$(jq -r '.rows[1].class' out)" "$odd"
  exits 0 "$peep" show odd.json --format html
  has out '&lt;/div&gt;&lt;i&gt;&amp;&quot;'
  lacks out '<i>|src=|href="[^#]|url\('

  jq '.profiles.alloc[0].objects += 1 | .regions[0].counts.objects += 1 | .run.outside = [.run.command]' odd.json >new.json
  exits 1 "$peep" diff odd.json new.json --format markdown
  # shellcheck disable=SC2016
  has out '^\| region \| `` a;b c\\n\\\|`</div><i>&"\\u001b\[1m `` \| objects \| 150 \| 151 \|'
  has out '^warning: new.json depended on more than its seed: a;b c\\n'
  lacks err $'\e'
}

test_deep_and_wide_stacks() {
  edited big.json -c '.stacks = [range(20000) | [. - 1, . % 2]] |
    .profiles = {bytecodes: [{stack: 19999, line: 1, bytecodes: 5}, {stack: 99, line: 1, bytecodes: 7}]}'
  exits 0 "$peep" show big.json --format folded
  equal "$(awk -F';' '{ print NF }' out | xargs)" '100 20000'
  exits 0 "$peep" show big.json --format html
  equal "$(page_data out '.frames | length')" 20002
}

test_counters_alone() {
  echo '{"format": 1, "counters": {"throw_count": 4}}' >old.json
  exits 0 "$peep" show old.json
  has out '^ +throw_count +4$'
  exits 0 "$peep" show old.json --format html
  has out '<td>throw_count</td>'
  exits 1 "$peep" show old.json --view bytes -o kept
  has err 'old.json has no alloc profile.*--profile alloc'
  [[ ! -e kept ]]
  exits 1 "$peep" show old.json --format folded
  exits 0 "$peep" diff old.json "$sample"
  has out '^Nothing to judge'
  has out 'throw_count +4 +8 +\+4'
  has err 'warning: nothing to judge'
  has err 'old.json has no seed'
}

# refused REGEX: both commands refuse bad.json.
refused() {
  exits 1 "$peep" show bad.json
  has err "^peep: bad.json $1"
  exits 1 "$peep" diff "$sample" bad.json
  has err "^peep: bad.json $1"
  is_empty out
}

test_bad_reports() {
  : >bad.json && refused 'is empty'
  for length in 1 5 14 700 $(($(wc -c <"$sample") - 2)); do
    head -c "$length" "$sample" >bad.json && refused 'is cut short'
  done
  echo 'throw_count 4' >bad.json && refused 'is not a Peep report'
  echo '[1]' >bad.json && refused 'is not a Peep report'
  echo '{"name": "x"}' >bad.json && refused 'is not a Peep report'
  sed '3i<<<<<<< HEAD' "$sample" >bad.json && refused 'is damaged: .*line 3'
  echo '{"methods": [7], "format": 2}' >bad.json && refused 'is newer than this peep: it has format 2'
  local edit fault
  while IFS='#' read -r edit fault; do
    edited bad.json "$edit" && refused "is damaged: $fault"
  done <<'END'
del(.counters)#counters is missing
.stacks[1][0] = 1#stacks\[1\]: parent 1 is out of range
.stacks[2][1] = 6#stacks\[2\]: method 6 is out of range
.stacks = 3#stacks is not a list
.profiles.alloc[3].stack = 5#profiles.alloc\[3\]: stack 5 is out of range
.profiles.time[0].via = 6#profiles.time\[0\]: via 6 is out of range
.profiles.throws[0].catch.method = 9#profiles.throws\[0\]: method 9 is out of range
.profiles.alloc[1].bytes = -1#profiles.alloc\[1\]: bytes -1 is out of range
.profiles.alloc[1].bytes = "1"#profiles.alloc\[1\]: bytes is not a whole number
del(.profiles.alloc[2].objects)#profiles.alloc\[2\]: objects is missing
del(.profiles.bytecodes[2].bulk)#profiles.bytecodes\[2\]: bulk is missing
del(.profiles.bytecodes[0].bulk)#profiles.bytecodes\[1\]: earlier rows have no bulk
.regions[0].counts.bytes = 0.5#regions\[0\]: bytes is not a whole number
END
  sed 's/"bytes": 1920/"bytes": 9223372036854775807/' "$sample" >bad.json && refused '.*total of bytes passes 63 bits'
  exits 1 "$peep" show absent.json
  has err 'cannot read absent.json: No such file'
  exits 1 "$peep" show .
  has err 'cannot read .: Is a directory'
}

test_edited_reports_open() {
  "$peep" show "$sample" >expected
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$sample"; } >windows.json
  edited reordered.json -S '.later = [{stack: 99}] | .profiles.later = [[1]] | .profiles.alloc[0].later = {line: "x"}'
  for report in windows.json reordered.json; do "$peep" show $report | cmp - expected; done
  "$peep" show <(cat "$sample") | cmp - expected
}

test_wrong_calls() {
  local call words
  cp "$sample" r.json
  for call in 'show' 'show r.json --view heap' 'show r.json --format svg' 'show r.json --limit 0' \
    'show r.json --view counters --format folded' 'show r.json --format pprof --limit 3' \
    'show r.json --view time --by class' 'show r.json --view throws --measure bytes' 'diff r.json' \
    'diff r.json r.json --max-increase lots' 'diff r.json r.json --format html'; do
    read -ra words <<<"$call"
    exits 2 "$peep" "${words[@]}"
    is_empty out
  done
  exits 1 "$peep" show r.json -o ./r.json
  cmp r.json "$sample"
  exits 1 "$peep" show r.json -o /dev/full
  has err 'cannot write /dev/full: No space'
}

# peep diff

# judged STATUS EDIT [OPTION...] compares the sample with an edited copy.
judged() {
  edited new.json "$2"
  exits "$1" "$peep" diff "$sample" new.json "${@:3}"
}

test_diff_judges_monitored_code() {
  judged 0 .
  equal "$(<out)" 'Within the budget: none of 14 counts grew by more than 0%.'
  is_empty err
  for count in 'alloc[2].objects' 'alloc[2].bytes' 'bytecodes[3].bytecodes' 'bytecodes[3].bulk' \
    'throws[0].throws' 'locks[0].acquisitions' 'locks[1].blocked'; do
    judged 1 ".profiles.$count += 1"
    has out "monitored code +${count#*.} .* \+1 .* past the budget$"
    has out '^ +\+1 +shop.Parser.parse +Parser.java:2[125] '
    has err 'most growth is in shop.Parser.parse\(Parser.java:2[125]\)$'
    judged 0 ".profiles.$count -= 1"
    has out '^lines that shrank'
  done
  judged 0 '.profiles.alloc[0].bytes += 208' --max-increase 5%
  judged 1 '.profiles.alloc[0].bytes += 209' --max-increase 5% --json
  equal "$(jq -c '[.past_budget, .lines[0].line, .lines[0].counts.bytes.new, .judged[0].new]' out)" '[true,20,3409,4369]'
}

test_diff_has_a_budget_for_each_count() {
  local growth='.profiles.alloc[0].bytes += 208 | .profiles.bytecodes[1].bytecodes += 30'
  judged 0 "$growth" --budget bytes=5%,bytecodes=2%
  has out '^Within the budget: none of .* grew by more than allowed \(bytes=5%, bytecodes=2%, others 0%\)\.$'
  judged 0 "$growth" --budget bytes=5% --budget 2%
  judged 0 "$growth" --budget bytes=5% --max-increase 2%
  exits 0 "$peep" diff --budget 5% "$sample" new.json
  judged 1 "$growth" --budget bytes=5%
  has err 'past the budget of 0%: bytecodes of monitored code grew from 1530 to 1560'
  judged 1 "$growth" --budget 5%,bytes=4% --json
  has err 'past the budget of 4%: bytes of monitored code'
  equal "$(jq -c '[.max_increase_percent + 0, (.judged[] | select(.past_budget) | .count, .budget_percent + 0)]' out)" '[5,"bytes",4]'
  judged 0 '.regions[0].counts.branches += 9' --budget branches=10%

  judged 2 . --budget time=1%
  has err "no count 'time'; the counts are objects, bytes, throws, branches, blocked, bytecodes, bulk, acquisitions"
  judged 2 . --budget bytes=1% --budget bytes=2%
  has err "'bytes' has two budgets"
  judged 2 . --budget 1% --max-increase 2%
  is_empty out
}

test_diff_only_shows_the_rest() {
  judged 0 '.counters[] *= 2 | .profiles.alloc[3, 5].bytes *= 2 | .profiles.time[].nanos *= 2 |
    .profiles.locks[].held_nanos *= 2 | .regions[0].linkage[] *= 2 | .profiles.alloc[0].live_bytes += 32'
  has out 'counter +gc_time +3 +6 '
  has out '^ +linkage +bytes +240 +480 '
  has out 'unmonitored +bytes +48000 +96000 '
  has out 'region linkage +parse +objects +10 +20 '
  has out 'held_nanos +9500 +19000 '
  lacks out 'that grew'
}

test_diff_judges_regions() {
  judged 1 '.regions[0].counts.branches += 1'
  has err 'branches of region "parse" grew from 90 to 91$'
  judged 1 '.regions[0].counts.bulk += 1'
  has err 'bulk of region "parse" grew from 640 to 641$'
  judged 1 '.regions[0].counts.blocked = 1' --max-increase 500%
  has out 'parse +blocked +0 +1 +\+1 +from 0 +past the budget'
  judged 0 '.regions[0].name = "read"'
  has err 'region "parse" is only in .*sample.json, so it is not judged'
  has err 'region "read" is only in new.json'
  has out 'region +read +objects +none +150$'
  judged 0 'del(.profiles.bytecodes, .regions[0].counts.bytecodes)'
  has err 'the bytecodes profile is only in .*sample.json'
  lacks out shrank
}

test_diff_warns() {
  judged 0 '.run += {seed: 2, jdk: "17.0.16", intrinsics: 2, only: [], skip: ["a.*"], outside: ["input"],
    disturbed: ["collect full"]}'
  has err 'differ in seed: 1 in .*, 2 in new.json'
  has err 'differ in JDK: 17.0.15 in .*, 17.0.16 in new.json'
  has err 'differ in the list of methods treated as native'
  has err 'differ in --only: shop.\* in .*, none in new.json'
  has err 'differ in --skip'
  has err 'new.json depended on more than its seed: input'
  has err 'new.json was disturbed by: collect full'
  judged 0 '.run.seed = null'
  has err 'new.json has no seed'
  judged 0 '.profiles.alloc |= map(select(.stack < 0))'
  has err 'no monitored code allocated in new.json'
}

# The manual's worked example

# block HEADING LANGUAGE prints the blocks of that language in a section of docs/diff.md.
block() { sed -n "/^#* $1\$/,/^##/p" "$root/docs/diff.md" | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" | grep -v '^```'; }

# example_step STATUS HEADING runs that section's commands, after those that define `measure`.
example_step() {
  exits "$1" bash -e -c "$(block 'Measure the suite' sh && block "$2" sh)"
}

test_worked_example() {
  PATH=$(dirname "$peep"):$(dirname "$java"):$PATH
  mkdir programs
  cp -r "$programs/budget" programs
  example_step 0 'Check a change'
  has out '^OK \(2 tests\)'
  has out "^$(block 'Check a change' text)$"

  example_step 1 'Catch a regression'
  has out '^OK \(2 tests\)'
  local line
  line=$(grep -n parseInt programs/budget/src/shop/Orders.java | cut -d: -f1)
  has err "most growth is in shop.Orders.parse\(Orders.java:$line\)$"
  # The bytecodes of Integer.parseInt are the JDK's, and may change with it.
  has out "^ +\+4000 +\+80000 +\+[0-9]+ +shop.Orders.parse +Orders.java:$line +byte\[\]$"
  equal "$(block 'Catch a regression' text | tail -n 1)" "$(tail -n 1 err)"

  example_step 0 'Make the baseline'
  exits 0 "$peep" diff programs/budget/baseline.json programs/budget/new.json
}

test_real_reports() {
  exits 0 "$peep" run --seed 1 --profile alloc,bytecodes,throws,locks,time --report run.json -cp "$jar" Profiled locks
  same_totals run.json bytes alloc bytes
  same_totals run.json bytecodes bytecodes bytecodes
  same_totals run.json bulk bytecodes bulk
  same_totals run.json locks locks acquisitions
  same_totals run.json time time samples
  exits 0 "$peep" show run.json --view objects --json
  equal "$(jq .total.objects out)" "$(counter objects_total_allocated run.json)"
  equal "$(jq '[.rows[] | select(.method == "(unmonitored)")] | length' out)" 1
  exits 0 "$peep" show run.json --view locks
  has out '^blocked entries$'
}
