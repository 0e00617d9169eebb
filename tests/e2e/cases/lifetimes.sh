# shellcheck shell=bash disable=SC2154,SC2016
# --profile lifetimes, against answers worked out by hand.
# JDKs by default: every

# lived SCENE [OPTION...] writes r.json.
lived() { exits 0 "$peep" run --seed 1 --profile lifetimes --report r.json "${@:2}" -cp "$jar" Lived "$1"; }

# at COMMENT FILTER applies the filter to that line's totals, without what linking it took.
at() {
  jq '.profiles.lifetimes |= map(select(.linkage | not))' r.json >own.json
  "$peep" show own.json --view lifetimes --json |
    jq -c --argjson line "$(grep -n "// $1\$" "$here/programs/Lived.java" | cut -d: -f1)" \
      '.lines[] | select(.line == $line and .file == "Lived.java") | '"$2"
}

within_a_percent_of() { echo "(. / $1 - 1 | fabs < 0.01)"; }

own_rows() { jq -c '[.profiles.lifetimes[] | select(.stack >= 0 and (.linkage | not)) | del(.stack, .via'"$1"')] | sort' r.json; }

test_ages_and_promotion_tell_lines_apart() {
  lived ages -Xmx16m
  # A round is 173.6 bytes. A brief array is replaced after 4,000 rounds, and a lasting one sees half of all on average.
  equal "$(at 'at once' '[.died_objects, .mean_age < 256, .promoted_bytes < 1000]')" '[599999,true,true]'
  equal "$(at brief "[.died_objects, (.mean_age | $(within_a_percent_of '(4000 * 173.6)'))]")" '[300000,true]'
  equal "$(at lasting "[.died_objects, (.mean_age | $(within_a_percent_of '(300000 * 173.6)'))]")" '[30000,true]'
  equal "$(at brief '.promoted_bytes < .bytes / 20') $(at lasting '.promoted_bytes > .bytes / 2')" 'true true'
  exits 0 "$peep" show r.json --view lifetimes --measure promoted_bytes --limit 1
  has out "Lived.java:$(at lasting .line) "
}

test_the_peak_is_of_what_is_reachable() {
  lived peak -Xms64m
  # The list's last array has 4,164 slots.
  equal "$(at high .peak_bytes) $(at low .peak_bytes)" "$((4000 * 1000 + 16672)) 0"
}

test_native_methods_end_lives_too() {
  lived natives
  equal "$(at cleared '.mean_age / 1e6 | round') $(at overwritten '.mean_age / 1e6 | round')" '1 1'
  equal "$(at 'weakly held' '.mean_age < 4096')" true
}

# The first collection after the sleep sets the clock by which the second clears.
test_a_soft_referent_lives_until_it_is_cleared() {
  lived soft -Xmx64m
  equal "$(xargs <out) $(at 'softly held' '.mean_age / 1e6 | round')" 'kept 2 2'
}

test_reads_and_escapes() {
  local shares='[.unread_bytes, .local_bytes, .jit_bytes] as $parts | .bytes as $all | $parts | map(. / $all)' comment expected
  lived uses
  while IFS=: read -r comment expected; do
    equal "$comment: $(at "$comment" "$shares")" "$comment: $expected"
  done <<'END'
passed down:[0,1,0]
returned:[0,0,0]
into the caller's:[0,0,0]
unread:[1,0,1]
published:[0,0,1]
within a published one:[1,0,1]
wrapped by a callee:[0,1,0]
in a callee's list:[1,1,1]
into the caller's list:[1,0,1]
either size:[0,1,1]
fixed array:[0,1,0]
sized array:[0,1,1]
copied from:[0,1,0]
copied to:[1,1,0]
END
  equal "$(at thrown '.jit_bytes == .bytes')" true
  exits 0 "$peep" show r.json --view jit --json
  equal "$(jq '.lines | map(.jit_bytes) | . == (sort | reverse)' out)" true
  equal "$(jq '[.profiles.lifetimes[].bytes] | add' r.json)" "$(counter bytes_total_allocated r.json)"
}

# JDKs: one
test_figures_follow_from_the_program_alone() {
  local usual
  lived uses
  usual=$(own_rows ', .promoted_bytes')
  lived uses --warm-up 1
  equal "$(own_rows ', .promoted_bytes')" "$usual"
  lived uses --warm-up 2000000000
  equal "$(own_rows ', .promoted_bytes')" "$usual"
  lived uses --gc-stress 997 --verify-heap
  equal "$(own_rows ', .promoted_bytes, .age_kib, .peak_bytes')" "$(jq -c 'map(del(.age_kib, .peak_bytes)) | sort' <<<"$usual")"
}

test_no_counter_changes() {
  counts() { jq -c '.counters | to_entries[8:]' r.json; }
  local watched
  exits 0 "$peep" run --seed 1 --report r.json --profile lifetimes,locks -cp "$jar" Profiled locks
  watched=$(counts)
  exits 0 "$peep" run --seed 1 --report r.json -cp "$jar" Profiled locks
  equal "$watched" "$(counts)"
}

# JDKs: one
test_every_format_has_the_profile() {
  lived uses
  local view format
  for view in lifetimes jit; do
    for format in table folded html; do
      exits 0 "$peep" show r.json --view $view --format $format
      has out 'Lived.uses|"uses"'
    done
  done
  exits 0 "$peep" show r.json --view jit --format folded
  equal "$(awk '{ total += $NF } END { print total }' out)" "$(jq '[.profiles.lifetimes[].jit_bytes] | add' r.json)"
  exits 0 "$peep" run --profile alloc --report r.json -cp "$jar" Lived peak
  exits 1 "$peep" show r.json --view jit
  has err '--profile lifetimes'
}
