# shellcheck shell=bash disable=SC2154,SC2016
# What a line or a method is said to have done: its total, its calls, and its place under a source map.
# JDKs by default: one

# shown VIEW JQ-EXPRESSION [OPTION...] applies the expression to a view of r.json, and joins the results.
shown() { "$peep" show r.json --json --view "$1" "${@:3}" | jq -r "$2" | paste -sd,; }

run_totals() { exits 0 "$peep" run --seed 1 --profile alloc,bytecodes --report r.json -cp "$jar" Totals; }

totals_line() { grep -n "// $1\$" "$here/programs/Totals.java" | cut -d: -f1; }

test_calls_are_a_methods_own() {
  run_totals
  local by
  for by in method line; do
    equal "$(shown bytecodes ".${by}s[] | select(.method == \"Totals.isWord\") | .calls, .unmonitored_calls > 900" --by $by)" 300,true
    exits 0 "$peep" show r.json --view bytecodes --by $by --measure calls
    has out '^ +99.3% +300 +[0-9]+ +[0-9]+ +0 +Totals.isWord '
  done
  exits 0 "$peep" show r.json --view bytecodes --measure calls --format folded
  equal "$(paste -sd, out)" 'Totals.<clinit> 1,Totals.main 1,Totals.main;Totals.isWord 300'
  exits 0 "$peep" show r.json --view bytecodes --format pprof -o calls.pb.gz
  exits 0 go tool pprof -top -sample_index=calls calls.pb.gz
  has out '^ +300 +99.34% +99.34% +300 +99.34% +Totals.isWord$'
}

# Each class of the mixed line takes less than the single line's 176 bytes a round, and together they take 432.
test_a_line_ranks_by_its_total() {
  run_totals
  local mixed single
  mixed=$(totals_line mixed) single=$(totals_line single)
  equal "$(shown bytes '.lines | map(select(.line))[:2][] | "\(.line) \(.bytes / 300)"')" "$mixed 432,$single 176"
  equal "$(shown bytes '.rows | map(select(.line))[:2][] | .line')" "$single,$mixed"
  exits 0 "$peep" show r.json --limit 2
  grep -A6 "Totals.java:$mixed " out | sed -E 's/.*java:[0-9]+//; s/^ +//; s/ +/ /g' >parts
  equal "$(head -n 6 parts | LC_ALL=C sort | paste -sd,)" \
    '21600 (2 more),21600 byte[],21600 double[],21600 float[],21600 int[],21600 short[]'
  has out "^ +[0-9.]+% +129600 +2400 .* Totals.main +Totals.java:$mixed "
  exits 0 "$peep" show r.json --all
  has out '^ +7200 +java.lang.Object\[\]\[\]$'
}

# In each view, line 1 has two parts of 3 and line 2 has one of 4.
test_every_view_totals_its_lines() {
  local edit view
  while IFS='#' read -r view edit; do
    jq "def split(one; other): .[0] | .stack = 0 | def of(n): (.bytecodes, .throws, .acquisitions, .blocked, .samples) = n;
      [(.line = 2 | of(4)), (.line = 1 | of(3) | one, other)]; .profiles.$view |= split(.; $edit)" \
      "$here/../tools/reports/sample.json" >r.json
    equal "$(shown "$view" '.lines[].line') $(shown "$view" '.rows[].line')" '1,2 2,1,1'
    equal "$(shown "$view" '.lines[].line, .rows[].line, .omitted_lines, .omitted_rows' --limit 1)" 1,2,1,2
    exits 0 "$peep" show r.json --view "$view" --limit 1
    has out '^ +60.0% +6 .* Main.java:1 +3 '
  done <<'END'
bytecodes#.via = 2
time#.via = 1
throws#.catch.line = 9
locks#.class = "shop.Safe"
END
  equal "$(shown locks '.waits[].line')" 2,1,1
  equal "$(grep -c ' 6 .* Main.java:1 ' out)" 2
}

# As kotlinc writes it. Lines 1 and 2 are the file's own. Line 3 is inlined by a call on line 1; 4 is a lambda's body
# from another file, and 5 is inlined by a call in that file; 6 is filler.
readonly kotlin_map='SMAP
Mapped.kt
Kotlin
*S Kotlin
*F
+ 1 Mapped.kt
Mapped
+ 2 _Collections.kt
kotlin/collections/CollectionsKt___CollectionsKt
+ 3 Caller.kt
CallerKt
+ 4 fake.kt
kotlin/jvm/internal/FakeKt
*L
1#1,2:1
1586#2:3
1661#2:5
30#3:4
1#4:6
*S KotlinDebug
*F
+ 1 Mapped.kt
Mapped
+ 2 Caller.kt
CallerKt
*L
1#1:3
31#2:5
*E
'

# run_mapped ROUNDS MAP...
run_mapped() {
  local program=(-cp "$jar:/usr/share/java/asm.jar" SourceMapped "$@")
  exits 0 "$peep" run --seed 1 --profile alloc,bytecodes,throws,locks --only Mapped --report r.json \
    --trace-alloc t.tsv "${program[@]}"
  equal "$(sort -u out)" 'Mapped.work(Mapped.kt:4)'
}

# array_lengths ROUNDS prints the lengths of one round's arrays, added up for each line.
array_lengths() {
  shown bytes '[.rows[] | select(.class == "long[]" and .line and .via == null) |
    "\(.file):\(.line) \((.bytes / 8 - 2 * .objects) / '"$1"')"] | sort[]'
}

# With 3,000 rounds the method is translated again.
test_inlined_kotlin_is_on_the_calling_line() {
  local rounds
  for rounds in 3000 1; do
    run_mapped $rounds "$kotlin_map"
    equal "$(array_lengths $rounds)" 'Caller.kt:30 4,Caller.kt:31 11,Mapped.kt:1 4,Mapped.kt:2 2'
    equal "$(shown bytecodes '[.rows[] | select(.line and .via == null and .linkage == null) |
      "\(.file):\(.line) \(.bytecodes / '$rounds')"] | sort[]')" 'Caller.kt:30 9,Caller.kt:31 7,Mapped.kt:1 6,Mapped.kt:2 3'
  done
  exits 0 "$peep" show r.json --view throws
  has out ' Mapped.work +Caller.kt:30 +java.lang.Error +Mapped.work \(Caller.kt:31\)$'
  equal "$(shown locks '.rows[] | select(.class == "long[]") | "\(.file):\(.line)"')" Caller.kt:30
  equal "$(shown bytes '.methods[] | select(.method == "Mapped.work").file' --by method)" Mapped.kt
  has t.tsv $'^A\t[0-9]+\t56\tlong\\[\\]\tMapped.work\tCaller.kt\t31$'
  has t.tsv $'^A\t[0-9]+\t40\tlong\\[\\]\tMapped.work\tMapped.kt\t1$'
  exits 0 "$peep" show r.json --view throws --format pprof -o throws.pb.gz
  exits 0 go tool pprof -top -lines throws.pb.gz
  has out ' Mapped.work Caller.kt:30$'

  mv r.json old.json
  run_mapped 2 "$kotlin_map"
  exits 1 "$peep" diff old.json r.json
  has out '^ +\+2 +\+120 +\+7 +Mapped.work +Caller.kt:31 '
  has out '^ +\+2 +\+64 +\+6 +Mapped.work +Mapped.kt:1 '
}

test_a_malformed_map_leaves_the_lines_alone() {
  run_mapped 1 "${kotlin_map%\*E*}" "${kotlin_map/31#2/31#9}" '' 'not a map'
  equal "$(array_lengths 4)" 'Mapped.kt:1 1,Mapped.kt:2 2,Mapped.kt:3 3,Mapped.kt:4 4,Mapped.kt:5 5,Mapped.kt:6 6'
}

test_a_class_that_is_loaded_again_has_its_own_map() {
  run_mapped 1 "$kotlin_map" "${kotlin_map/30#3/40#3}" "${kotlin_map/30#3/50#3}"
  equal "$(shown throws '[.lines[].line // empty] | sort[]')" 30,40,50
}
