# shellcheck shell=bash disable=SC2154,SC2016  # run-case.sh sets the variables, and Java's names have dollars.
# From a growing heap to the line: holders, marks, memory off the heap, waste, and answers at exit.
# JDKs by default: every

api=$(dirname "$peep")/../lib/peep/peep-api.jar

# stage SCENE [OPTION...] starts Leaking, and waits for its first pause.
stage() {
  mkfifo input
  exec {input}<>input
  "$peep" run "${@:2}" -cp "$jar" Leaking "$1" <input >vm.out 2>vm.err &
  vm=$!
  eventually is_paused 1
}

is_paused() { grep -qsx "ready $1" vm.out && [[ $("$peep" threads "$vm" | grep -A 1 '^"main"') == *'waiting for I/O'* ]]; }

go_on_to() {
  echo >&"$input"
  eventually is_paused "$1"
}

line() { grep -n "// $1\$" "$here/programs/Leaking.java" | cut -d: -f1; }

# ask FILTER COMMAND [ARGUMENT...]
ask() { "$peep" "$2" "$vm" "${@:3}" --json | jq -c "$1"; }

# holder NAME FILTER [ARGUMENT...]
holder() { ask ".holders[] | select(.holder == \"$1\") | $2" why "${@:3}"; }

test_holders_rank_fields() {
  stage holders
  exits 0 "$peep" why "$vm"
  is_empty err
  has out '^ +static field Leaking.traces$'
  has out 'peep mark'
  equal "$(ask '.holders[0].holder' why)" '"Leaking.traces"'
  # An entry is a node, two strings with their arrays, and a list with its array.
  equal "$(holder Leaking.traces '[.count, .bytes == .retained_bytes]')" '[35002,true]'
  # A large field of the program's is a holder by itself, a small one is not, and a chain belongs to its head.
  equal "$(holder 'Leaking$Service.history' '[.count, .bytes, .root.field]' --paths 100)" '[1002,260040,"service"]'
  equal "$(holder Leaking.service '[.count, .bytes]' --paths 100000)" '[2,40]'
  equal "$(ask '[.holders[] | select(.holder | test("^Leaking.(chain|Link)")) | .bytes] | add' why --paths 100000)" 120000
  equal "$(ask '[([.holders[].bytes] | add) == .bytes, (.holders | length) == .holder_count]' why --paths 100000)" '[true,true]'
  equal "$(ask '[.records_sites, .holders[0].born]' why)" '[false,[]]'
}

test_the_allocation_profile_gives_birth_sites() {
  stage holders --profile alloc --report r.json
  local born='.born[0] | [.count, .bytes, .method, .line]' expected
  expected="[1000,256000,\"Leaking.holders\",$(line history)]"
  equal "$(holder 'Leaking$Service.history' "$born" --paths 100)" "$expected"
  equal "$(ask ".paths[0] | $born" why 'long[]')" "$expected"
}

test_the_callers_are_those_of_most_bytes() {
  stage callers --profile alloc --report r.json
  equal "$(holder Leaking.audit '.born[0] | [.count, .callers, .callers_bytes / 80]' --paths 100)" \
    '[1000,["Leaking.loginFromDepth","Leaking.loginFromDepth","Leaking.loginFromDepth"],810]'
  exits 0 "$peep" why "$vm" --paths 100
  has out 'called by Leaking.loginFromDepth.* \(for 81%\)$'
}

test_since_the_mark() {
  stage warm-up -Xmx32m
  exits 1 "$peep" why "$vm" --since-mark
  has err 'there is no mark; set one with peep mark'
  exits 0 "$peep" mark "$vm"
  go_on_to 2
  local born='.born | map([.count, .bytes, .method, .line])' expected
  expected="[[600,48000,\"Leaking.login\",$(line login)]]"
  equal "$(ask ".holders[0] | [.holder, .count, .bytes, ($born)]" why --since-mark)" "[\"Leaking.audit\",600,48000,$expected]"
  equal "$(holder Leaking.cache .bytes --since-mark --paths 100000)" ''
  equal "$(ask ".paths[0] | [.root.field, ($born)]" why 'byte[]' --since-mark)" "[\"audit\",$expected]"
  exits 0 "$peep" why "$vm" --since-mark
  has out "Leaking.login\(Leaking.java:$(line login)\)"
  equal "$(ask '.holders[0] | [.holder, .born[0].unrecorded]' why)" '["Leaking.cache",true]'

  exits 0 "$peep" mark "$vm"
  equal "$(ask .count why --since-mark)" 0
  exits 0 "$peep" mark "$vm" --clear
  exits 1 "$peep" waste "$vm" --since-mark
  equal "$(ask '[.records_sites, .mark_millis]' why)" '[false,null]'
}

test_a_leak_in_a_server_is_traced_to_its_field_and_line() {
  stage server
  local url
  url=http://127.0.0.1:$(sed -n 's/^port //p' vm.out)
  curl --silent --show-error --noproxy '*' "$url/early/[1-100]"
  exits 0 "$peep" mark "$vm"
  curl --silent --show-error --noproxy '*' "$url/late/[1-300]"
  equal "$(ask '.holders[0] | [.holder, (.classes[0] | .class), (.born[0] | .bytes / 300000 | floor), (.born[0] | .method, .line)]' \
    why --since-mark)" "[\"Leaking\$Shop.visits\",\"byte[]\",1,\"Leaking\$Shop.visit\",$(line visit)]"
  exits 0 "$peep" why "$vm" --since-mark --paths 1
  has out '^Leaking\$Shop.visits'
  has out "Leaking\\\$Shop.visit\(Leaking.java:$(line visit)\)"
}

test_direct_buffers_count_in_what_is_retained() {
  stage direct --profile alloc --report r.json
  equal "$(ask '.paths | map([.count, .off_heap_bytes, .retained_bytes > .off_heap_bytes])[:2]' why java.nio.DirectByteBuffer)" \
    '[[8,83886080,true],[20,320,true]]'
  equal "$(ask '.holders[0] | [(.off_heap_bytes / 1048576 | floor), (.born[0] | .count, .bytes, .line)]' why)" \
    "[80,8,83886080,$(line write)]"
}

test_a_view_retains_its_mapped_file() {
  stage mapped --profile alloc --report r.json
  equal "$(ask '.holders[0] | [.holder, .off_heap_bytes, (.born[0] | .area, .line)]' why)" \
    "[\"Leaking.view\",4194304,\"mapped\",$(line map)]"
  equal "$(ask '.areas[] | select(.name == "mapped").bytes' mm info areas)" 4194304
}

# zlib asks for five blocks, of about 256 KiB in all, and touches only a part.
test_native_memory_is_charged_to_its_line() {
  needs_plain_build
  stage deflaters --profile alloc --report r.json -Xms64m
  local deflaters resident
  deflaters=".off_heap[] | select(.area == \"native\" and .line == $(line deflater))"
  equal "$(ask "$deflaters | [.bytes / 500 / 1024 | . > 250 and . < 400] + [.resident_bytes < .bytes]" why)" '[true,true]'
  equal "$(holder Leaking.deflaters '5 * .off_heap_bytes')" "$(ask "$deflaters | .bytes" why)"
  equal "$(ask '[.holders[:2][].holder]' why)" '["dead java.util.zip.Deflater","Leaking.deflaters"]'

  "$peep" mm "$vm" info areas --json >areas.out
  resident=$(awk '/^VmRSS/ { print $2 * 1024 }' "/proc/$vm/status")
  equal "$(jq -c "INDEX(.areas[]; .name) | map_values(.bytes) | [(add / $resident - 1 | fabs < 0.1), .native > add / 2, .other < add / 8]" \
    areas.out)" '[true,true,true]'

  go_on_to 2
  exits 0 "$peep" mm "$vm" collect full
  eventually eval '[[ -z $(ask "$deflaters" why) ]]'
}

# JDKs: one
test_untouched_memory_does_not_hide_the_rest() {
  needs_plain_build
  stage untouched -Xmx512m
  local before other='.areas[] | select(.name == "other").bytes'
  before=$(ask "$other" mm info areas)
  go_on_to 2
  equal "$(ask "$other | [. > 0, (. - $before | fabs < 1e7)]" mm info areas)" '[true,true]'
}

test_waste() {
  stage waste --profile alloc --report r.json
  "$peep" waste "$vm" --all --json >waste.out
  row() { jq -c "[.rows[] | select(.owner == \"Leaking\$$1\") | [.kind, .count, .saving_bytes$2]]" waste.out; }
  # One string of 24 bytes and its array of 32 would stay.
  equal "$(row Meter.unit ', .example.text, .born[0].line')" "[[\"equal_strings\",5000,$((4999 * 56)),\"events/second\",$(line unit)]]"
  equal "$(row Meter.tags '')" '[["empty_collections",5000,200000]]'
  equal "$(row Meter.samples ', .used_slots, .slots')" "[[\"sparse_collections\",5000,$((5000 * (272 - 16))),5000,320000]]"
  equal "$(row Reading.bounds '')" "[[\"equal_arrays\",1000,$((999 * 32))]]"
  equal "$(row Reading.errors '')" '[["empty_collections",1000,56000]]'
  equal "$(row Reading.large '')" '[["boxed_numbers",1000,16000]]'
  equal "$(row Meter.name '') $(row Meter.used '') $(row Reading.small '')" '[] [] []'
  equal "$(jq -c '[.rows[] | select(.owner == "Leaking.clustered").kind]' waste.out)" '["boxed_numbers"]'
  equal "$(jq '([.rows[].saving_bytes] | add) == .saving_bytes' waste.out)" true
  exits 0 "$peep" waste "$vm" --limit 1
  has out 'Leaking\$Meter.samples'
  equal "$(grep -c 'Leaking\$Meter\.[ut]' out)" 0
  exits 0 "$peep" mark "$vm"
  equal "$(ask .row_count waste --since-mark)" 0
}

test_an_assertion_gives_the_path_and_the_birth() {
  exits 1 "$peep" run -cp "$jar" Leaking assertions
  has out '^a SoftReference keeps its object alive'
  has err 'AssertionError: The object is still reachable'
  has err '^ *static field Leaking.notes$'
  has err '^ *\.value +java.util.ImmutableCollections\$List12'
  has err "Leaking.make\(Leaking.java:$(line job)\)"
  has err "Leaking.noted"
}

# JDKs: one
test_a_search_lets_an_assertion_wait() {
  exits 0 "$peep" explore --try timeouts --seeds 1..100 -cp "$jar" Leaking thread
}

# JDKs: one
test_an_assertion_holds_on_hotspot_too() {
  exits 1 "$java" -cp "$jar:$api" Leaking assertions
  has out '^a SoftReference keeps its object alive'
  has err 'AssertionError: The object is still reachable. Run on Peep to see why.'
}

# JDKs: one
test_a_halt_is_answered_too() {
  exits 3 "$peep" run -Xmx16m -XX:+ExitOnOutOfMemoryError --why all -cp "$jar" Leaking exhaust
  has err '^Leaking.cache: 9[0-9]%'
}

# With a second argument the program ends by System.exit.
test_what_is_alive_is_taken_before_the_hooks() {
  local status
  for status in '' 3; do
    exits "${status:-0}" "$peep" run --profile alloc --report r.json --why 'byte[]' --why all --why Missing -cp "$jar" Leaking hook $status
    equal "$(jq "[.profiles.alloc[] | select(.line == $(line login)).live_bytes] | add" r.json)" 48000
    has err '^600 instances, 48000 bytes'
    has err '^ +static field Leaking.audit$'
    has err "Leaking.login\(Leaking.java:$(line login)\)"
    has err "^peep: --why Missing: no class named 'Missing' is loaded"
    equal "$(jq -c '[.why[0].class, any(.why[1].holders[]; .holder == "Leaking.audit")]' r.json)" '["byte[]",true]'
  done
}

# JDKs: one
test_a_report_of_the_run_so_far() {
  stage warm-up --seed 1 --profile alloc,bytecodes,locks,lifetimes --report final.json
  exits 0 "$peep" report "$vm" early.json
  go_on_to 2
  "$peep" report "$vm" - >late.json
  logins() { jq -c "[.run.running, ([.profiles.alloc[] | select(.line == $(line login)) | .bytes, .live_bytes])]" "$1"; }
  equal "$(logins early.json) $(logins late.json)" '[true,[]] [true,[48000,48000]]'
  equal "$(jq '([.profiles.alloc[].bytes] | add) == .counters.bytes_total_allocated' late.json)" true
  exits 0 "$peep" show late.json --view lifetimes
  exits 1 "$peep" diff early.json late.json
  has err 'warning: early.json was taken while its program ran'
  exits 1 "$peep" report "$vm" missing/r.json
  has err 'missing/r.json: No such file or directory'

  # The final report is that of a run that nobody asked.
  echo >&"$input"
  wait "$vm"
  mv final.json asked.json
  rm input vm.out
  stage warm-up --seed 1 --profile alloc,bytecodes,locks,lifetimes --report final.json
  printf '\n\n' >&"$input"
  wait "$vm"
  own() { jq -c '.profiles | map_values(map(select(.stack >= 0 and (.linkage | not) and .line == '"$(line login)"') | del(.stack)))' "$1"; }
  equal "$(own asked.json)" "$(own final.json)"
  has <(own final.json) '"peak_bytes":48000'
}

# JDKs: one
test_the_census_is_sorted_and_limited() {
  stage holders
  "$peep" heap "$vm" --json >all.out
  equal "$(ask '[.classes[].class]' heap --sort bytes --limit 3)" "$(jq -c '.classes | sort_by(-.bytes)[:3] | map(.class)' all.out)"
  equal "$(ask '[.classes[].count]' heap --sort count)" "$(jq -c '[.classes[].count] | sort | reverse' all.out)"
  equal "$(ask '[.classes[].class]' heap --sort name)" "$(jq -c '[.classes[].class] | sort' all.out)"
  equal "$(ask '[.classes[].class]' heap --limit 1)" "$(jq -c '[.classes | max_by(.bytes).class]' all.out)"
  exits 2 "$peep" heap "$vm" --sort size
  exits 2 "$peep" heap "$vm" --limit 0
}
