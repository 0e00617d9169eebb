# shellcheck shell=bash disable=SC2154,SC2016
# Digests and ciphers, which run in Nettle.
# JDKs by default: every

source_file=$here/programs/Hashing.java

test_their_bytes_are_bulk_work() {
  exits 0 "$peep" run --seed 1 --profile bytecodes --report r.json -cp "$jar" Hashing
  awk '/\/\/ bulk [0-9]+$/ { print NR, $NF }' "$source_file" >expected
  has_lines 6 expected
  jq -r '[.profiles.bytecodes[] | select(.stack >= 0 and (.linkage | not))] | group_by(.line)[] |
    select(.[0].line | IN('"$(cut -d' ' -f1 expected | paste -sd,)"')) | "\(.[0].line) \(map(.bulk) | add)"' r.json |
    diff expected -
}

test_a_digest_reads_its_state() {
  exits 0 "$peep" run --seed 1 --profile lifetimes --report r.json -cp "$jar" Hashing
  equal "$(jq -c --argjson line "$(grep -n '// a digest$' "$source_file" | cut -d: -f1)" '[.profiles.lifetimes[] |
    select(.line == $line and .class == "long[]" and (.linkage | not)) | [.objects, .unread_objects]]' r.json)" '[[1,0]]'
}

# JDKs: one
test_it_loads_when_descriptors_have_run_out() {
  ulimit -n 64
  exits 0 "$peep" run -cp "$jar" Hashing descriptors
  has out '^-70$'
}

# JDKs: one
test_its_absence_is_named() {
  : >libnettle.so.8
  exits 1 env LD_LIBRARY_PATH="$PWD" "$peep" run -cp "$jar" Hashing
  has err "digests and ciphers need Nettle \(Debian's libnettle8\)"
}
