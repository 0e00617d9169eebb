# shellcheck shell=bash disable=SC2154,SC2016
# --print-code and --warm-up.
# JDKs by default: one

page=$here/../../docs/translator.md
everything=(-cp "$jar" Repeatable everything)

# blocks LANGUAGE prints the page's code blocks in that language, each followed by an empty line.
blocks() { sed -n '/^```'"$1"'$/,/^```$/p' "$page" | sed '/^```./d; s/^```$//'; }

write_fence() { blocks java >Fence.java; }

# The title of each listing, on one line.
titles() { grep -B1 '^locals ' err | grep -Ev '^(locals |--$)' | paste -sd '|'; }

# seeded NAME OPTION... leaves in NAME.out the output, every count and the profiles' rows, which have no order.
seeded() {
  "$peep" run --seed 5 --report "$1.json" "${@:2}" </dev/null >"$1.out" 2>"$1.err"
  jq -c '.counters | to_entries[8:][]' "$1.json" >>"$1.out"
  jq -c '. as $report
    | def name: $report.methods[.] | .class + "." + .name + .descriptor;
      def path: if . < 0 then [] else $report.stacks[.] | (.[0] | path) + [.[1] | name] end;
      .profiles[]?[] | .stack |= path | (.via, .catch.method, .holder_site.method) |= (if . then name else . end)' \
    "$1.json" | sort >>"$1.out"
}

test_the_page_has_real_listings() {
  write_fence
  PATH=$(dirname "$peep"):$PATH exits 0 bash -ec "$(blocks sh | head -n 1)"
  is_empty out
  has err ', optimised$'
  diff <(blocks text) err
}

test_warm_up_decides_when() {
  local length='int Fence.length(Fence$Post[])'
  write_fence
  # Its loop's header is reached 2,000 times.
  exits 0 "$peep" run --print-code Fence.length --warm-up 2000 Fence.java
  equal "$(titles)" "$length, as first translated"
  has err ' warm_up left=2000$'
  exits 0 "$peep" run --print-code Fence.length --warm-up 1999 Fence.java
  equal "$(titles)" "$length, as first translated|$length, when warm|$length, optimised"
  exits 0 "$peep" run --print-code Fence.length --warm-up 2147483647 Fence.java
  equal "$(titles)" "$length, as first translated"
}

test_patterns() {
  local pattern
  write_fence
  for pattern in 'Fence$Post.span' Fence.Post.span 'Fence*.sp?n' 'Fence$Post::span' 'Fence$Post#span'; do
    exits 0 "$peep" run --warm-up 9999 --print-code "$pattern" Fence.java
    equal "$(titles)" 'int Fence$Post.span(), as first translated'
  done
  for pattern in Fence library:source 'Fence.main,Fence.<clinit>,Fence.length,*$Post'; do
    exits 0 "$peep" run --warm-up 9999 --print-code "$pattern" Fence.java
    equal "$(grep -c ', as first translated$' err)" 5
  done
  exits 0 "$peep" run --print-code java.lang.String.hashCode Fence.java
  has err '^int java.lang.String.hashCode\(\), as first translated$'
  has err '^String.java:[0-9]+$'
}

test_a_hash_in_the_name_of_a_jar_stays() {
  cp "$jar" 'a#1.jar'
  exits 0 "$peep" run --print-code 'a#1.jar' -cp 'a#1.jar' Repeatable everything
  has err ', as first translated$'
}

test_a_pattern_that_matches_nothing() {
  write_fence
  exits 0 "$peep" run --print-code Fence.len,Post.span --print-code $'\e[2J' Fence.java
  diff - err <<'END'
peep: warning: --print-code Fence.len matched no bytecode that ran; try Fence
peep: warning: --print-code Post.span matched no bytecode that ran; try Fence$Post
peep: warning: --print-code \u001b[2J matched no bytecode that ran
END
}

test_source_text() {
  printf 'class Odd {\r\n\r  public static void main(String[] a) {\r\n\tint n = 1; // \e[2J\r\n}}' >Odd.java
  exits 0 "$peep" run --print-code Odd.main Odd.java
  has err '^Odd.java:4  int n = 1; // \\u001b\[2J$'
  has err '^Odd.java:5  \}\}$'
}

test_probes_are_listed() {
  write_fence
  exits 0 "$peep" run --profile bytecodes --report r.json --print-code Fence.length Fence.java
  has err '^ +16  count_entry$'
  has err '^ +[0-9]+  count_stretch bytecodes=2 skipped=14 stretch=2  \(fused with [0-9]+\)$'
  exits 0 "$peep" run --profile locks --report r.json --print-code '*.setExclusiveOwnerThread' "${everything[@]}"
  has err '  lock_probe r1, r0 probe=[0-9]$'
}

test_source_lines_are_shown_as_written() {
  printf '%s\n' 'class Slash { public static void main(String[] a) {' $'System.out.print("a\\n"); // \e[2J' '} }' >Slash.java
  exits 0 "$peep" run --print-code Slash.main Slash.java
  grep -qF 'Slash.java:2  System.out.print("a\n"); // \u001b[2J' err || fail "$(<err)"
}

test_printing_changes_nothing() {
  seeded plain "${everything[@]}"
  seeded printed --print-code '*' "${everything[@]}"
  diff plain.out printed.out
  seeded profiled --profile alloc,bytecodes,throws,locks "${everything[@]}"
  seeded both --profile alloc,bytecodes,throws,locks --print-code '*' "${everything[@]}"
  diff profiled.out both.out
  (($(grep -c ', optimised$' printed.err) > 20)) || fail "too little was listed"
}

# JDKs: every
test_warm_up_changes_nothing() {
  local count
  for count in 1 7 1000 2147483647; do
    seeded "$count" --warm-up "$count" --profile alloc,bytecodes,throws,locks "${everything[@]}"
    sed -Ei '/"(stacks_allocated|max_stack_size)"/d' "$count.out"
    diff 1.out "$count.out"
  done
  has 1.out '"branch_count"'
  has 1.out '"Repeatable.work.*"bytecodes":[1-9]'
}

# JDKs: every
test_optimising_again_changes_nothing() {
  local count
  for count in 1 40 1000 2147483647; do
    seeded "$count" --warm-up "$count" --profile alloc,bytecodes,throws -cp "$jar" Reoptimised
    sed -Ei '/"(stacks_allocated|max_stack_size)"/d' "$count.out"
    diff 1.out "$count.out"
  done
  exits 0 "$peep" run --log translate -cp "$jar" Reoptimised
  (($(grep -c 'optimised void Reoptimised.work' err) > 4)) || fail "work was not optimised again"
}

test_wrong_values() {
  local value
  for value in 0 -1 1.5 often 2147483648 ''; do
    exits 2 "$peep" run --warm-up "$value" "${everything[@]}"
    has err 'warm-up'
    is_empty out
  done
  for value in '' ' ' 'library:'; do
    exits 2 "$peep" run --print-code "$value" "${everything[@]}"
    has err 'print-code'
    is_empty out
  done
}
