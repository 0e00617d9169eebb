# shellcheck shell=bash disable=SC2154
# The monitor's server. tests/monitor/ drives its page in a browser.
# JDKs by default: one

readonly url_pattern='http://127\.0\.0\.1:[0-9]+/[0-9a-f]{32}/'

# start_monitor ARGUMENT... sets monitor to its pid, url to what it prints, and site to that without the token.
start_monitor() {
  rm -f monitor.out
  "$peep" monitor "$@" >monitor.out 2>monitor.err &
  monitor=$!
  eventually grep -qs / monitor.out
  url=$(head -n 1 monitor.out)
  site=${url%/*/}
}

watch_subject() {
  start_vm -cp "$jar" MonitorSubject
  start_monitor "$vm" "$@"
}

fetch() { curl --silent --noproxy '*' --max-time 60 "$@"; }

# answers STATUS CURL-ARGUMENT... leaves the body in the file out.
answers() { equal "$(fetch --output out --write-out '%{http_code}' "${@:2}")" "$1"; }

# reports_state STATE
reports_state() { [[ $(fetch "${url}api/samples" | jq -r .state) == "$1" ]]; }

metric() { fetch "$site/metrics" | awk -v name="$1" '$1 == name { print $2 }'; }

is_closed() { ! fetch --output /dev/null "$1"; }

end_subject() {
  touch release
  local status=0
  wait "$vm" || status=$?
  equal "$status" 7
}

test_serves_the_page_only_with_its_token() {
  watch_subject
  has monitor.out "^$url_pattern\$"
  answers 200 --dump-header headers.out "$url"
  has out '<title>Peep monitor</title>'
  has headers.out "^Content-Security-Policy: default-src 'none'; script-src 'self';"
  answers 200 "${url}chart.min.js"
  answers 404 "${url}missing.js"
  local path
  for path in / /main.js /api/target /api/samples "/$(printf '0%.0s' {1..32})/" /metrics/; do
    answers 403 "$site$path"
    has out 'token'
  done
  answers 403 --data '{"words": ["mm", "collect", "full"]}' "$site/api/command"
  equal "$(metric 'peep_gc_collections_total{kind="full"}')" 0

  local first=$url
  start_monitor "$vm"
  [[ ${url#http://*/} != "${first#http://*/}" ]] || fail "two monitors have one token"
}

test_refuses_other_sites() {
  watch_subject
  local port=${site##*:} target origin
  for target in "$url" "$site/metrics"; do
    answers 200 --header "Host: localhost:$port" "$target"
    answers 200 --header "Origin: $site" "$target"
    answers 403 --header "Host: foreign.example:$port" "$target"
    answers 403 --header "Host: localhost.foreign.example" "$target"
    answers 403 --header "Host:" "$target"
    for origin in http://foreign.example null http://127.0.0.1:1; do
      answers 403 --header "Origin: $origin" "$target"
    done
  done
}

test_commands_are_posts() {
  watch_subject
  local collect='{"words": ["mm", "collect", "full"]}'
  answers 404 --request GET --data "$collect" "${url}api/command"
  answers 400 --data "$collect" "${url}api/ask"
  equal "$(metric 'peep_gc_collections_total{kind="full"}')" 0
  answers 200 --data "$collect" "${url}api/command"
  eventually has_collected_fully
}

has_collected_fully() { [[ $(metric 'peep_gc_collections_total{kind="full"}') == 1 ]]; }

test_refuses_bad_requests() {
  watch_subject
  local body
  for body in '' '{' '[]' '{"words": 1}' '{"words": [1]}' '{"words": []}' '{"words": ["exit"]}'; do
    answers 400 --data "$body" "${url}api/command"
  done
  answers 400 --data '{"tab": "a", "view": "nothing"}' "${url}api/watch"
  answers 400 --data '{"tab": "a", "view": "objects", "seconds": 76}' "${url}api/watch"
  answers 400 "${url}api/samples?from=-1"
  answers 413 --data "$(printf '%5000s' '')" "${url}api/command"
  answers 400 --header 'Transfer-Encoding: chunked' --data '{"words": ["threads"]}' "${url}api/command"
  for _ in {1..20}; do printf 'Filler: %04000d\n' 0; done >filler
  [[ $(fetch --output out --write-out '%{http_code}' --header @filler "$url") != 200 ]] || fail "took 80 KB of headers"
  echo precious >kept
  answers 422 --data '{"words": ["dump", "kept"]}' "${url}api/command"
  has out 'kept.*exists'
  equal "$(cat kept)" precious
  answers 200 "$url"
}

test_metrics_pass_promtool() {
  watch_subject
  answers 200 "$site/metrics"
  promtool check metrics <out
  has out '^peep_up 1$'
  has out '^peep_user_value\{index="3"\} 42$'
  local before after
  before=$("$peep" stat "$vm" --json | jq .objects_total_allocated)
  objects=$(metric peep_allocated_objects_total)
  after=$("$peep" stat "$vm" --json | jq .objects_total_allocated)
  ((100000 < before && before <= objects && objects <= after)) || fail "$objects is not from $before to $after"

  end_subject
  answers 200 "$site/metrics"
  promtool check metrics <out
  equal "$(grep -v '^#' out)" 'peep_up 0'
}

# scraped PORT prints the subject's user counter, as Prometheus has it.
scraped() {
  fetch --get --data-urlencode 'query=peep_user_value{index="3"}' "http://127.0.0.1:$1/api/v1/query" |
    jq --exit-status --raw-output '.data.result[0].value[1]' >out 2>err && [[ -s out ]]
}

test_prometheus_scrapes_it() {
  watch_subject
  cat >prometheus.yml <<EOF
scrape_configs:
  - job_name: peep
    scrape_interval: 1s
    static_configs:
      - targets: ['${site#http://}']
EOF
  prometheus --config.file=prometheus.yml --storage.tsdb.path=data --web.listen-address=127.0.0.1:0 2>prometheus.err &
  eventually grep -qs 'msg="Listening on"' prometheus.err
  eventually scraped "$(sed -n 's/.*msg="Listening on" address=127.0.0.1:\([0-9]*\).*/\1/p' prometheus.err)"
  equal "$(cat out)" 42
}

test_a_stopped_vm_is_named() {
  watch_subject
  kill -STOP "$vm"
  eventually reports_state stopped
  answers 422 --data '{"words": ["heap"]}' "${url}api/ask"
  has out '^it is stopped'
  kill -CONT "$vm"
  eventually reports_state running
}

is_left_waiting() { [[ $(fetch --output out --write-out '%{http_code}' --data "$1" "${url}api/ask") == 202 ]]; }

test_a_stalled_vm_leaves_the_overview_going() {
  watch_subject
  mkfifo stall
  eventually grep -qs stalling vm.out
  eventually is_left_waiting '{"words": ["map"]}'
  # More of them than the server has threads.
  local askers=() next
  for _ in {1..40}; do
    fetch --data '{"words": ["threads"]}' "${url}api/command" >>commands.txt &
    askers+=($!)
  done
  eventually grep -qs 'has not answered' commands.txt
  next=$(fetch "${url}api/samples" | jq .next)
  eventually has_samples_from "$next"
  answers 200 "$site/metrics"
  : >stall
  wait "${askers[@]}"
  has commands.txt 'MonitorSubject.main'
}

has_samples_from() { fetch "${url}api/samples?from=$1" | jq --exit-status '.samples | length > 0' >/dev/null; }

# ask WORDS prints the answer, however slow the VM is. WORDS is a JSON array.
ask() {
  local answer=null
  while [[ $answer == null ]]; do answer=$(fetch --data "{\"words\": $1}" "${url}api/ask"); done
  echo "$answer"
}

# tell WORDS leaves the reply in the file out.
tell() { answers 200 --data "{\"words\": $1}" "${url}api/command"; }

# answer_holds WORDS JQ-CONDITION leaves the answer in the file out.
answer_holds() { ask "$1" >out && jq --exit-status "$2" out >/dev/null; }

# watch_work KIND [OPTION...]
watch_work() {
  start_vm "${@:2}" -cp "$jar" ViewSubject "$1"
  start_monitor "$vm"
}

# JDKs: every
test_a_string_counts_with_its_array_and_no_other() {
  watch_work texts --gc-stress 7
  local enough='.rows[] | select(.name | endswith(".refused")) | .count > 50'
  eventually answer_holds '["view", "strings"]' "$enough"
  equal "$(jq -r '.rows[] | select(.name | contains("Texts")) | "\(.name[18:]) \(.bytes / .count)"' out | paste -sd,)" \
    'built 136,concatenated 144,copied 24,copiedAtOnce 24,number 40,refused 24,uuid 72,wide 56'

  # The JDK's own methods now make most of them. These are the one place where it makes each kind.
  tell '["lists", "delete", "library", "jdk"]'
  tell '["view", "strings", "reset"]'
  eventually answer_holds '["view", "strings"]' "$enough"
  local method methods=(Integer.toString:40 StringBuilder.toString:136)
  ((jdk != 17)) || methods=(Integer.toString:40 Long.fastUUID:72 StringLatin1.newString:136)
  for method in "${methods[@]}"; do
    equal "$(jq ".rows[] | select(.name == \"java.lang.${method%:*}\") | .bytes / .count" out)" "${method#*:}"
  done
}

test_short_bursts_of_work_are_seen() {
  watch_work bursts
  eventually answer_holds '["view", "running"]' \
    '[.rows[] | select(.name | test("Bursts.(first|second)$")) | select(.count > 0)] | length == 2'
}

test_the_census_tells_garbage_without_collecting() {
  watch_work visits -Xms512m # so that nothing is collected before the lock
  tell '["mm", "lock"]'
  local collections
  collections=$("$peep" stat "$vm" --json | jq '.partial_gc_count + .full_gc_count')
  eventually answer_holds '["census"]' '.classes[] | select(.class | endswith("Visit")) | .reachable > 20'
  jq '.classes | map({key: (.class | sub(".*[$]"; "")), value: .}) | from_entries' out >census.json
  equal "$(jq -c '[.Soft, .Weak] | map(.reachable)' census.json)" '[1,0]'
  # A slice can end within a step, which then has one visit more.
  equal "$(jq '.Visit | .reachable - (.count / 100 | floor) | . == 0 or . == 1' census.json)" true
  equal "$(jq -c '[.Visit.monitored, ."java.lang.Integer".monitored]' census.json)" '[true,false]'
  equal "$("$peep" stat "$vm" --json | jq '.partial_gc_count + .full_gc_count')" "$collections"
}

# Each question keeps the view open for another ten seconds.
has_closed_by_itself() { sleep 12 && answer_holds '["view", "objects"]' '.round == 2'; }

test_a_view_that_nobody_asks_for_closes() {
  watch_work bursts
  answer_holds '["view", "objects"]' '.round == 1'
  eventually has_closed_by_itself
}

trace_has_failed() { [[ $(ask '["trace"]' | jq -r .failure) == 'File too large' ]]; }

test_a_trace_that_cannot_be_written_says_so_at_once() {
  ulimit -f 200
  watch_subject
  tell '["trace", "start", "run.trace"]'
  eventually trace_has_failed
  local lines
  lines=$(ask '["trace"]' | jq .lines)
  tell '["mm", "collect", "full"]'
  equal "$(ask '["trace"]' | jq .lines)" "$lines"
  answers 422 --data '{"words": ["trace", "stop"]}' "${url}api/command"
  has out 'run.trace is incomplete: File too large'
}

test_outlives_the_program() {
  watch_subject
  end_subject
  eventually reports_state ended
  answers 410 --data '{"words": ["heap"]}' "${url}api/ask"
  eventually grep -qs "process $vm has ended" monitor.err
  answers 200 "$url"
}

test_run_starts_it_beside_the_program() {
  start_vm --monitor -cp "$jar" MonitorSubject
  has vm.err "^peep: the monitor is at $url_pattern\$"
  url=$(grep -Eo "$url_pattern" vm.err)
  eventually reports_state running
  equal "$(fetch "${url}api/target" | jq -c '[.pid, .name]')" "[$vm,\"MonitorSubject\"]"
  end_subject
  equal "$(cat vm.out)" $'ready\nreleased with 0 children'
  eventually is_closed "$url"
}

test_run_leaves_no_monitor_when_the_vm_fails_or_is_killed() {
  exits 1 "$peep" run --monitor -XX:+NoSuchOption NoSuchClass
  eventually is_closed "$(grep -Eo "$url_pattern" err)"
  start_vm --monitor -cp "$jar" MonitorSubject
  kill -KILL "$vm"
  eventually is_closed "$(grep -Eo "$url_pattern" vm.err)"
}

test_chosen_address() {
  watch_subject --host 127.0.0.2
  has monitor.out '^http://127\.0\.0\.2:'
  answers 200 "$url"

  start_monitor "$vm"
  local port=${site##*:}
  exits 1 "$peep" monitor "$vm" --port "$port"
  has err "cannot listen on 127.0.0.1 port $port: Address already in use"
  exits 1 "$peep" run --monitor --monitor-port "$port" -cp "$jar" MonitorSubject
  has err 'the program was not run'
  kill "$monitor"
  wait "$monitor" || true
  start_monitor "$vm" --port "$port"
  equal "$site" "http://127.0.0.1:$port"
}

test_recording() {
  touch release
  exits 7 "$peep" run --stream run.frames --interval 10 -cp "$jar" MonitorSubject
  "$peep" decode run.frames --json | jq --slurp --sort-keys . >decoded
  head -c 100 run.frames >part
  cat part >>run.frames
  start_monitor run.frames
  has monitor.err 'the last frame of run.frames is cut off'
  fetch "${url}api/samples" | jq --sort-keys .samples | cmp - decoded
  answers 404 "$site/metrics"
  answers 404 --data '{"words": ["heap"]}' "${url}api/ask"
}

test_wrong_calls() {
  exits 2 "$peep" monitor
  exits 2 "$peep" monitor 0
  exits 2 "$peep" monitor 1 --port 65536
  exits 2 "$peep" run --monitor-port 8000 Main
  exits 1 "$peep" monitor $$
  has err 'not a Peep VM'
  exits 1 "$peep" monitor missing.frames
  has err 'cannot read missing.frames'
  echo 'some text' >text
  exits 1 "$peep" monitor text
  has err 'text is not a stream of frames'
  touch empty
  exits 1 "$peep" monitor empty
  has err 'empty has no frames'
  is_empty out
}
