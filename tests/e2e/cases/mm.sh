# shellcheck shell=bash
# peep mm, and the requests behind the monitor's memory map.
# shellcheck disable=SC2154,SC2016  # run-case.sh sets the variables; class names and jq programs have dollars.
# JDKs by default: one

mib=$((1 << 20))

# start_subject OPTION... starts MemorySubject, which then waits for orders.
start_subject() {
  mkfifo orders
  "$peep" run "$@" -cp "$jar" MemorySubject <orders >vm.out 2>vm.err &
  vm=$!
  exec 3>orders
  orders_given=0
  order nothing
}

# order WORD [NUMBER] waits until the subject has obeyed, and sets result.
order() {
  echo "$*" >&3
  orders_given=$((orders_given + 1))
  eventually grep -qsE "^$orders_given .+" vm.out
  result=$(sed -n "s/^$orders_given //p" vm.out)
}

stop_subject() {
  exec 3>&-
  wait "$vm"
  is_empty vm.err
}

mm() { exits 0 "$peep" mm "$vm" "$@"; }

# holds FILTER [JQ-OPTION...] tests the JSON in out.
holds() { jq -e "$@" out >/dev/null || fail "not true of the reply: $*"; }

config() { "$peep" mm "$vm" info config --json | jq ".\"$1\""; }
area() { "$peep" mm "$vm" info areas --json | jq --arg name "$1" '.areas[] | select(.name == $name) | .bytes'; }
collections() { echo $(($(config partial-collections) + $(config full-collections))); }
resident_bytes() { echo $(($(awk '/^VmRSS/ { print $2 }' "/proc/$vm/status") * 1024)); }

code_of() {
  "$peep" mm "$vm" info modules --json | jq --arg name "$1" '.modules[] | select(.class == $name) | .code_bytes'
}

# request LINE... sends raw requests. Replies go to out, and refusals to err.
request() {
  exits 0 "$java" -Xshare:auto -XX:TieredStopAtLevel=1 -cp "$jar" 'MemorySubject$Client' "$PEEP_DIR/$vm.sock" "$@"
}

# that EXPRESSION
that() { (($1)) || fail "not true: $1"; }

# Collections

test_collect_partial_and_full() {
  start_subject -Xms64m --verify-heap
  order plant
  order churn 4
  mm collect partial --json
  holds ".freed_bytes >= 3 * $mib"
  equal "$(config partial-collections) $(config full-collections) $(area old)" "1 0 0"
  order keep 2
  mm collect full
  has out '^A full collection freed [0-9]+ bytes'
  equal "$(config partial-collections) $(config full-collections) $(area young)" "1 1 0"
  order drop
  mm collect partial --json
  holds ".freed_bytes < $mib"
  mm collect full --json
  holds ".freed_bytes >= 2 * $mib"
  stop_subject
}

test_collection_wakes_an_idle_program() {
  start_subject
  order watch
  mm collect full
  eventually grep -q enqueued vm.out
  stop_subject
}

# JDKs: every
test_collect_strings() {
  start_subject
  order intern 1000
  mm collect strings --json
  holds '.dropped_strings < 100 and .interned_strings >= 1000'
  order drop
  mm collect strings --json
  holds '.dropped_strings == 1000'
  stop_subject
}

# JDKs: every
test_collect_classes() {
  start_subject
  order load
  mm collect classes --json
  holds 'all(.unloaded[]; .class | contains("Plugin") | not)'
  mm info classes
  has out 'MemorySubject\$Plugin/0x'
  order drop
  mm collect classes
  has out '^Unloaded [1-3] class' # JDK 25 has made two for the occasion
  has out 'MemorySubject\$Plugin/0x'
  mm info all --json
  holds '[.classes[], .modules[], .module_ages[] | select(.class | contains("Plugin"))] == []'
  stop_subject
}

test_commands_after_the_running_thread_has_ended() {
  start_subject --verify-heap
  order outlive
  eventually grep -q ending vm.out
  mm collect partial
  mm swap-out --all
  mm collect full
  mm info all
  order cold
  equal "$result" 42
  stop_subject
}

# Requests arrive in mid-loop, and just after a thread has ended.
# JDKs: every
test_commands_amid_running_threads() {
  start_subject --verify-heap
  order work
  for _ in 1 2 3 4 5 6; do
    mm collect partial
    mm swap-out --all
    mm collect full
    mm trim
    mm check
  done
  order rest
  stop_subject
}

test_check_reports_a_fault_and_the_program_goes_on() {
  start_subject -Xms64m
  order plant
  mm check
  has out '^The heap is OK'
  order point 12345
  exits 1 "$peep" mm "$vm" check
  has err 'heap verification failed: the slot at offset [0-9]+ .* not the start of an object'
  order point 0
  mm check --json
  holds .ok
  stop_subject
}

test_trim() {
  local resident total
  start_subject
  mm lock
  order churn 64
  mm unlock
  mm collect partial
  resident=$(resident_bytes) total=$(config heap-bytes)
  mm trim --json
  holds ".returned_bytes > 48 * $mib and .heap_bytes == 8 * $mib"
  that "$total > 64 * $mib && $(resident_bytes) < $resident - 40 * $mib"
  equal "$(collections)" 1
  order churn 16
  mm check
  stop_subject
}

# Translated code

test_swap_out_class() {
  local before answer
  start_subject
  order hot 5000
  answer=$result before=$(area code)
  that "$(code_of 'MemorySubject$Hot') > 0"
  mm swap-out 'MemorySubject$Hot' --json
  holds ".methods == 1 and .bytes == $before - $(area code)"
  equal "$(code_of 'MemorySubject$Hot')" 0
  mm swap-out MemorySubject --json
  holds '.kept_methods == 1'
  order hot 5000
  equal "$result" "$answer"
  that "$(code_of 'MemorySubject$Hot') > 0"
  stop_subject
}

test_swap_out_all() {
  local before
  start_subject
  order cold
  before=$(area code)
  mm swap-out --all --json
  holds '.methods > 100 and .kept_methods > 0'
  that "$(area code) < $before / 4"
  mm swap-out --all --json
  holds '.methods == 0'
  order cold
  equal "$result" 42
  stop_subject
}

test_module_ages_and_swap_out_coldest() {
  local coldest
  start_subject
  order hot 3
  order cold
  mm info module-ages
  order cold
  mm info module-ages --json
  holds '.module_ages | INDEX(.class) | .["MemorySubject$Cold"] as $cold | .["MemorySubject$Hot"] as $unused
         | $cold.calls == 2 and $unused.calls == 3 and $cold.age_ms < $unused.age_ms and .MemorySubject.age_ms == 0'
  coldest=$(jq -r '.module_ages[0].class' out)
  mm swap-out --coldest --json
  holds '.classes == 1 and .class == $name' --arg name "$coldest"
  equal "$(code_of "$coldest")" 0
  stop_subject
}

# Settings

test_allowed_memory_percent() {
  local live fulls
  start_subject
  order keep 40
  mm set allowed-memory-percent 25
  equal "$(config allowed-memory-percent)" 25
  mm collect full
  fulls=$(config full-collections)
  order cycle 100
  live=$(config live-bytes)
  that "$(config heap-bytes) <= ($live + 5 * $mib) * 5 / 4 && $(config full-collections) > $fulls + 2"

  mm set allowed-memory-percent 1000
  fulls=$(config full-collections)
  order cycle 100
  that "$(config heap-bytes) > $live * 3 / 2 && $(config full-collections) == $fulls"
  stop_subject
}

test_collect_memory_percent() {
  local before
  start_subject -Xms100m
  mm set collect-memory-percent 2
  equal "$(config collect-memory-percent) $(config nursery-bytes)" "2 $((2 * mib))"
  order churn 40
  before=$(config partial-collections)
  that "$before >= 19 && $before <= 21"
  mm set collect-memory-percent 25
  order churn 60
  equal "$(config partial-collections)" $((before + 2))
  stop_subject
}

test_overhead_percent_exit() {
  start_subject
  order chain 8
  mm set allowed-memory-percent 1
  mm set overhead-percent-exit 100
  order cycle 20
  equal "$result" "done"
  mm set overhead-percent-exit 5
  equal "$(config overhead-percent-exit)" 5
  order cycle 100000
  [[ $result == java.lang.OutOfMemoryError* ]] || fail "got $result"
  mm set overhead-percent-exit 0
  order cycle 20
  equal "$result" "done"
  stop_subject
}

test_lock_and_unlock() {
  start_subject -Xmx64m
  mm lock
  mm lock --json
  holds '."lock-count" == 2'
  mm unlock
  order churn 40
  equal "$(collections) $(config lock-count)" "0 1"
  that "$(config heap-bytes) > 40 * $mib"
  order churn 40
  equal "$result $(collections)" "done 1"
  mm unlock
  order churn 20
  that "$(collections) > 1"
  exits 1 "$peep" mm "$vm" unlock
  has err 'the heap is not locked'
  stop_subject
}

test_interventions_are_in_the_report() {
  start_subject --report report.json
  mm check
  mm info all
  for words in 'collect full' 'set collect-memory-percent 10' lock unlock trim 'swap-out --all'; do
    # shellcheck disable=SC2086
    mm $words
  done
  exits 1 "$peep" mm "$vm" swap-out NoSuchClass
  stop_subject
  equal "$(jq -c '.run.disturbed | sort' report.json)" \
    '["collect full","lock","set collect-memory-percent 10","swap-out --all","trim","unlock"]'
}

test_profiles_stay_exact_across_commands() {
  local words
  start_subject --profile bytecodes,alloc --verify-heap --report report.json
  for words in 'swap-out --all' 'collect partial' trim 'set collect-memory-percent 1' lock; do
    order hot 2000
    order chain 1
    # shellcheck disable=SC2086
    mm $words
  done
  stop_subject
  # Inlined.twist is four bytecodes.
  equal "$(profiled bytecodes twist bytecodes)" $((5 * 2000 * 4))
  equal "$(profiled alloc grow bytes)" $((5 * mib))
}

# profiled PROFILE METHOD FIGURE
profiled() {
  jq --arg method "$2" ". as \$report | [.profiles.$1[]
    | select(.stack >= 0 and (.linkage | not))
    | select(\$report.methods[\$report.stacks[.stack][1]].name == \$method) | .$3] | add" report.json
}

# Reports

test_info_objects_and_arrays() {
  start_subject -Xms64m
  order plant
  mm info objects 'MemorySubject$Item' 'short[][]' '[S' --json
  holds '.objects[] | select(.class == "MemorySubject$Item") | .count == 7 and .bytes == 7 * 48 and .young == 7'
  holds '[.instances[] | select(.class == "MemorySubject$Item").contents] | map(.id) == [range(7)] and (.[0] |
         ."MemorySubject$Base.id" == -1 and .big == 1099511627776 and .ratio == "NaN" and .flag and .letter == "é"
         and .name.text == "tab\t\u001b[31m" and .next == null)'
  holds 'any(.instances[].contents; . == {length: 3, elements: [1, -2, 3]})'
  holds 'any(.instances[].contents; .length == 5000 and (.elements | length) == 1000)'
  holds "[.objects[].bytes] | add == $(config used-bytes)"
  mm info objects 'MemorySubject$Item'
  has out 'id=6, .*name=java.lang.String@0x[0-9a-f]+ "tab\\t\\u001b\[31m"'
  mm info arrays --json
  holds '.arrays[] | select(.class == "[LMemorySubject$Item;") | [.count, .bytes, .elements, .longest] == [1, 40, 7, 7]'
  holds 'all(.arrays[]; .class | startswith("["))'
  stop_subject
}

# JDKs: every
test_info_classes_layouts_and_modules() {
  start_subject
  order plant
  mm info classes --json
  holds '.classes[] | select(.class == "MemorySubject$Item")
         | [.instance_bytes, .fields, .methods, .state] == [48, 7, 1, "initialized"] and (.loader | contains("app"))'
  mm info layouts 'MemorySubject$Item' --json
  holds '[.layouts[] | [.offset, .field]] == [[0, "(header)"], [8, "id"], [12, "id"], [16, "big"], [24, "ratio"],
         [32, "name"], [36, "next"], [40, "letter"], [42, "flag"], [43, "(padding)"]]'
  mm info layouts
  has out '^ +12 +4 +\(each element\) +int +\[I$'
  mm info modules --json
  holds '.modules | INDEX(.class) | ."java.lang.String".library == "java.base"
         and .MemorySubject.library == "subject.jar"'
  holds "([.modules[].code_bytes] | add) == $(area code)"
  stop_subject
}

test_classes_are_named_as_for_why() {
  local name
  start_subject
  order plant
  for name in Item MemorySubject.Item; do
    mm info layouts "$name" 'MemorySubject$Item' --json
    holds '[.layouts[] | select(.offset == 0).class] == ["MemorySubject$Item"]'
  done
  mm swap-out HashMap --json
  holds '.class == "java.util.HashMap"'
  exits 1 "$peep" mm "$vm" info objects Node
  has err "'Node' could be any of"
  stop_subject
}

test_info_areas() {
  local stacks
  start_subject -Xms64m
  mm info areas --json
  holds '[.areas[].name] == ["young", "old", "metadata", "code", "stacks", "off-heap", "native", "mapped", "free", "library", "other"]'
  order keep 3
  mm collect full
  order keep 5
  equal "$(($(area old) / mib)) $(($(area young) / mib))" "3 5"
  order direct 6
  equal $(($(area off-heap) / mib)) 6
  mm info map --json
  holds '.runs[] | select(.kind == "off-heap") | .address == 0 and (.pages / 256 | floor) == 6'
  stacks=$(area stacks)
  order watch
  that "$(area stacks) > $stacks && $(area metadata) > $mib"
  stop_subject
}

test_info_refs() {
  start_subject -Xms64m
  order plant
  order direct 1
  mm collect full
  order renew
  mm info refs young old --json
  jq -r '.refs[] | "\(.into) \(.from) \(.count) \(.holder)"' out >refs.out
  has refs.out '^young metadata 1 static MemorySubject.fresh$'
  has refs.out '^young old 1 MemorySubject\$Item.next$'
  has refs.out '^old metadata 1 static MemorySubject.items$'
  has refs.out '^old young 1 MemorySubject\$Item.name$'
  has refs.out '^old stacks 1 frame of MemorySubject.main$'
  holds '[.refs[].into] | unique == ["old", "young"]'
  mm info refs metadata code stacks off-heap
  has out 'metadata +old +7 +header of MemorySubject\$Item$'
  has out 'code +stacks +1 +frame of MemorySubject.main$'
  has out 'stacks +old +1 +thread main$'
  has out 'off-heap +old +[0-9]+ +java.nio.DirectByteBuffer.address$'
  stop_subject
}

test_info_to_a_file() {
  start_subject
  mm info all -o all.txt
  is_empty out
  for title in Settings Areas Runs Objects Arrays Classes Layouts Memory Time References; do has all.txt "^$title"; done
  mm info config -o -
  has out '^Settings'
  exits 1 "$peep" mm "$vm" info config -o missing/config.txt
  has err 'cannot write missing/config.txt: No such file'
  equal "$(stat -c %a all.txt)" 600

  mkdir full
  echo old >full/kept
  for name in kept new; do
    (ulimit -f 1 && exits 1 "$peep" mm "$vm" info all -o "full/$name")
    has err "cannot write full/$name: File too large"
  done
  equal "$(ls -A full) $(<full/kept)" 'kept old'
  stop_subject
}

# JDKs: every
test_asking_a_full_heap_changes_nothing() {
  start_subject -Xmx8m
  echo fill >&3
  eventually grep -q full vm.out
  eventually is_settled
  mm info all --json
  holds '."used-bytes" > ."max-heap-bytes" * 0.95'
  mm info objects java.lang.String java.lang.Thread
  mm check
  request map "page $("$peep" mm "$vm" info map --json | jq '.runs[0].address')"
  equal "$(state_of_vm)" "$settled"
  stop_subject
}

state_of_vm() {
  "$peep" mm "$vm" info config
  "$peep" mm "$vm" info classes | wc -l
}

is_settled() {
  settled=$(state_of_vm)
  [[ $(state_of_vm) == "$settled" ]]
}

test_wrong_calls() {
  wrong() {
    exits 2 "$peep" mm 1 "${@:2}"
    has err "$1"
  }
  wrong 'expected a command \(collect, check, trim, swap-out, set, lock, unlock, info\)$'
  wrong "expected a command .*, not 'sweep'" sweep
  wrong 'partial, full, strings, classes' collect everything
  wrong 'allowed-memory-percent, collect-memory-percent, overhead-percent-exit' set speed 1
  for number in 101 -1 1.5 ten 99999999999; do wrong 'from 0 to 100,' set collect-memory-percent "$number"; done
  wrong 'from 0 to 10000$' set allowed-memory-percent
  wrong 'arrays, areas, objects, .*, refs, all' info
  wrong 'young, old, metadata, code, stacks, off-heap' info refs
  wrong "off-heap\), not 'eden'" info refs old eden
  wrong 'a class, --coldest or --all' swap-out
  wrong "the end of the command, not '--all'" swap-out String --all
  wrong "the end of the command, not 'now'" trim now
  wrong 'go with swap-out' info objects --all
  wrong 'goes with info' trim -o file

  start_subject
  exits 1 "$peep" mm "$vm" info objects Nowhere
  has err "no class named 'Nowhere' is loaded"
  request mm 'mm set collect-memory-percent 101' 'map now' page 'page 0x10' 'page 4096'
  is_empty out
  equal "$(grep -c '^expected' err)" 5
  has err '0x1000 is neither in the heap nor in a library'
  stop_subject
}

# The monitor's map

test_map_and_page() {
  local starts
  start_subject -Xms64m
  order chain 2
  mm collect full
  order keep 1
  mm collect partial
  order keep 3
  request map
  holds '.page_bytes == 4096 and [.runs[:8][].kind]
         == ["old", "aged", "new", "nursery", "free", "metadata", "code", "stacks"]'
  holds '[.runs[:3][].pages / 256 | floor] == [2, 1, 3] and ([.runs[:5][].pages] | add) == 64 * 256'
  holds '.runs as $runs | all(range(4); $runs[.].address + $runs[.].pages * 4096 == $runs[. + 1].address)'
  holds ".runs[5] | .address == 0 and .pages == ($(area metadata) / 4096 | ceil)"
  mapfile -t starts < <(jq '.runs[:5][], (.runs[] | select(.name == "libjava.so")) | .address' out)
  mv out map.json
  mm info map --json
  equal "$(jq -c '.runs[:5]' out)" "$(jq -c '.runs[:5]' map.json)"

  request "page $((starts[0] + mib + 17))" "page $((starts[1] + mib / 2))" "page $((starts[2] + mib))" \
    "page ${starts[3]}" "page ${starts[4]}" "page ${starts[5]}" "page ${starts[0]}"
  holds -s '[.[].kind] == ["old", "aged", "new", "nursery", "free", "library", "old"]'
  holds -s ".[0] | .address == $((starts[0] + mib)) and .area == \"old\""
  holds -s '.[0].classes | length == 1 and (.[0] | .class == "MemorySubject$Node" and .bytes == 4096 and .count >= 64)'
  holds -s 'all(.[1, 2]; .area == "young" and .classes == [{class: "[B", count: 1, bytes: 4096}])'
  holds -s 'all(.[3, 4, 5]; .classes == []) and .[5].name == "libjava.so"'
  holds -s '.[6].classes | length > 1 and ([.[].bytes] | add) == 4096'
  stop_subject
}
