# shellcheck shell=bash disable=SC2154
# The JDK's one-time set-up and its work on paths and URLs, which are counted apart, as linkage is.
# JDKs by default: every

# cases_of PROGRAM METHOD prints the labels of that method's switch.
cases_of() { sed -n "/ Object $2(/,/^    }/s/^ *case \"\\([a-z-]*\\)\".*/\\1/p" "$here/programs/$1.java"; }

# use_twice FEATURE sets first and second to the objects, bytes and throws of each use, in a VM of its own.
use_twice() {
  exits 0 "$peep" run --seed 1 --profile bytecodes --report r.json -cp "$jar" FirstUses "$1"
  read -r _ first first_bytecodes second second_bytecodes <out
}

# furnish FOLDER gives it what Located expects.
furnish() {
  mkdir -p "$1/classes" "$1/tmp"
  echo 'some text' >"$1/classes/data.txt"
  echo key=value >"$1/classes/loose.properties"
  if [[ ! -e lib.jar ]]; then
    echo 'packed text' >packed.txt
    echo key=value >packed.properties
    "$JAVA_HOME/bin/jar" --create --file lib.jar packed.txt packed.properties
  fi
  cp lib.jar "$1"
}

# work_in FOLDER NAME KIND... writes NAME.out and NAME.json.
work_in() {
  local folder=$scratch/$1
  furnish "$folder"
  cp "$jar" "$folder/subject.jar"
  env -C "$folder" "$peep" run --seed 1 --profile alloc,bytecodes,throws --report "$scratch/$2.json" \
    -Djava.io.tmpdir="$folder/tmp" -cp "$folder/subject.jar:$folder/classes:$folder/lib.jar" Located "${@:3}" >"$2.out"
}

test_a_first_use_allocates_what_the_second_does() {
  local feature features
  mapfile -t features < <(cases_of FirstUses useSetUp)
  ((${#features[@]} > 25)) || fail "only ${#features[@]} features were found"
  for feature in "${features[@]}"; do
    use_twice "$feature"
    equal "$feature $first" "$feature $second"
  done
}

test_tables_that_linkage_shares_cost_the_same_on_a_miss() {
  local feature features
  mapfile -t features < <(cases_of FirstUses useTables)
  ((${#features[@]} > 10)) || fail "only ${#features[@]} features were found"
  for feature in "${features[@]}"; do
    use_twice "$feature"
    equal "$feature $first $first_bytecodes" "$feature $second $second_bytecodes"
  done
}

test_the_work_of_every_use_stays_judged() {
  local feature
  for feature in numbers date-format time-format regex dom serialization members stack; do
    use_twice "$feature"
    ((${second%%,*} >= 8 && second_bytecodes > 200)) || fail "$feature counted $second and $second_bytecodes bytecodes"
  done
}

# JDKs: 17
test_formatting_a_number_takes_33_objects_from_the_start() {
  use_twice format
  equal "${first%%,*} ${second%%,*}" '33 33'
}

test_counts_do_not_depend_on_the_folder() {
  local kinds
  mapfile -t kinds < <(cases_of Located work)
  work_in a short "${kinds[@]}"
  has_lines 15 short.out
  work_in 'a/much/deeper/folder/with/a/name/that/is/far/longer/than/the/first' long "${kinds[@]}"
  work_in 'with spaces/àccénts/日本語 100%/v1.2' odd "${kinds[@]}"
  diff short.out long.out
  diff short.out odd.out
  exits 0 "$peep" diff short.json long.json
  exits 0 "$peep" diff long.json short.json
  exits 0 "$peep" diff short.json odd.json
}

test_contents_and_callbacks_stay_judged() {
  work_in a judged callbacks contents
  local callbacks contents
  { read -r _ callbacks _ && read -r _ contents _; } <judged.out
  # Each of two callbacks makes 1,000 objects for each of two files. Each of 1,000 lines is a string and its array.
  ((callbacks >= 4000 && contents >= 2000)) || fail "$callbacks objects in callbacks, and $contents for the contents"
}

test_a_regions_bytecodes_do_not_depend_on_optimised_linkage() {
  exits 0 "$peep" run --profile bytecodes --report r.json -cp "$jar" HotLinkage
  has out '^\[[0-9]+\]$'
}

# JDKs: one
test_the_explorer_switches_threads_within_what_is_apart() {
  exits 1 "$peep" explore -cp "$jar" RacingMessage
  cat out err >both
  has both 'an update was lost'
}
