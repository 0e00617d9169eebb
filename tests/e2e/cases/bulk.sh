# shellcheck shell=bash disable=SC2154,SC2016
# The elements that natives and intrinsics handle, against answers worked out by hand.
# JDKs by default: every

source_file=$here/programs/Bulk.java

# measure REPORT ARGUMENT...
measure() { exits 0 "$peep" run --seed 1 --profile alloc,bytecodes --report "$1" -cp "$jar" "${@:2}"; }

# own_rows REPORT EXPRESSION applies the expression to the rows of the program's own work.
own_rows() {
  jq -r '. as $report | def name: $report.methods[.] | .class + "." + .name;
    [.profiles.bytecodes[] | select(.stack >= 0 and (.linkage | not))] | '"$2" "$1"
}

# With 3 rounds nothing is optimised unless the warm-up is 1.
test_each_kind_counts_its_elements() {
  local rounds warm_up lines
  while read -r rounds warm_up; do
    measure r.json --warm-up "$warm_up" Bulk kinds "$rounds"
    awk -v rounds="$rounds" '/\/\/ bulk [0-9]+$/ { print NR, $NF * rounds }' "$source_file" >expected
    has_lines 35 expected
    lines=$(cut -d' ' -f1 expected | paste -sd,)
    own_rows r.json "group_by(.line)[] | select(.[0].line | IN($lines))"' | "\(.[0].line) \(map(.bulk) | add)"' |
      diff expected -
  done < <(printf '%s\n' '3 1000' '3 1' '3000 1000')
}

test_rows_do_not_depend_on_the_warm_up() {
  local warm_up
  for warm_up in 1 1000000; do
    measure r.json --warm-up $warm_up --only '*' Bulk kinds 50
    own_rows r.json 'map(select(.bulk > 0) | "\($report.stacks[.stack][1] | name) \(.bulk)") | sort[]' >$warm_up.rows
  done
  has 1.rows '^java.util.Arrays.fill 50000$'
  diff 1.rows 1000000.rows
}

test_an_intrinsic_is_named_as_its_slow_path_is() {
  measure r.json Bulk kinds 1
  equal "$(own_rows r.json 'map(select(.bulk | IN(900, 50, 3)) | .via | name) | join(" ")')" \
    'java.lang.System.arraycopy java.lang.System.arraycopy java.lang.System.arraycopy'
}

test_counting_changes_no_counter() {
  local counts='.counters | to_entries[8:] | from_entries'
  exits 0 "$peep" run --seed 1 --report plain.json -cp "$jar" Bulk kinds 3000
  measure r.json Bulk kinds 3000
  diff <(jq "$counts" plain.json) <(jq "$counts" r.json)
}

test_a_region_leaves_out_linkage_and_other_threads() {
  measure r.json Bulk regions
  equal "$(<out)" '[325, 25]'
  equal "$(jq -c '[.regions[].counts.bulk]' r.json)" '[325,25]'
  (($(jq '.regions[1].linkage.bulk' r.json) >= 1000)) || fail "the initialiser's clone is missing"
  exits 1 "$peep" run --report r.json -cp "$jar" Bulk regions
  has err 'bulk work is counted only under --profile bytecodes'
  equal "$(jq '.regions[0].counts | has("bulk")' r.json)" false
}

# Every other count falls, since the list has no nodes.
test_draining_an_array_list_from_the_front_is_a_regression() {
  local line
  line=$(grep -n '// drains$' "$source_file" | cut -d: -f1)
  measure linked.json Bulk drain
  measure array.json Bulk drain array
  exits 1 "$peep" diff linked.json array.json --json
  has err "bulk of monitored code grew .* most growth is in Bulk.drain\(Bulk.java:$line\)$"
  equal "$(jq -c '[.judged[] | select(.past_budget).count]' out)" '["bulk"]'
  equal "$(jq -c '.lines[0].counts.bulk | [.old, .new]' out)" "[0,$((20000 * 19999 / 2))]"
  equal "$(jq -r '.lines[0].mostly' out)" java.util.ArrayList.remove
}
