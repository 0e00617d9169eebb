# shellcheck shell=bash disable=SC2154,SC2016
# The JDWP server. tests/e2e/debugging/ has the debuggers, and the programs that they look at.
# JDKs by default: one

readonly debugging=${jar%/*}/debugging.jar
readonly agent=-agentlib:jdwp=transport=dt_socket,server=y,address=0
debugger_path=$debugging

# drive [-DNAME=VALUE...] CLASS SESSION COMMAND... leaves what the program prints in program.out and program.err.
drive() { exits 0 "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dpeep="$peep" -cp "$debugger_path" "$@"; }

# same_tour SESSION PROGRAM [OPTION...]
same_tour() {
  drive "${driver_options[@]}" Tours "$1" "$java" "$agent" -cp "$debugging" Debuggee "$2"
  cat out program.out >hotspot.txt
  has hotspot.txt '^status 0$'
  has_lines 3 hotspot.txt || fail "the tour $1 shows nothing"
  drive "${driver_options[@]}" Tours "$1" "$peep" run "${@:3}" "$agent" -cp "$debugging" Debuggee "$2"
  cat out program.out | diff hotspot.txt - || fail "the tour $1 differs from HotSpot's"
}
driver_options=()

# journey SESSION PROGRAM [OPTION...]
journey() { drive Journeys "$1" "$peep" run "${@:3}" --debug 0 -cp "$debugging" Debuggee "$2"; }

# corner SESSION PROGRAM [OPTION...] leaves all that both print in the file `both`, on one line.
corner() {
  drive CornerSessions "$1" "$peep" run "${@:3}" "$agent" -cp "$debugging" Corners "$2"
  cat out program.out | paste -sd, >both
}

# same_corner SESSION [JAVA-OPTION...]
same_corner() {
  drive CornerSessions "$1" "$java" "${@:2}" "$agent" -cp "$debugging" Corners "$1"
  cat out program.out | paste -sd, >hotspot.txt
  corner "$1" "$1" "${@:2}"
  diff hotspot.txt both
}

# mishap SESSION SUSPEND
mishap() { drive Mishaps "$1" "$peep" run --report report.json "$agent,suspend=$2" -cp "$debugging" Debuggee idle; }

# JDKs: every
test_steps_as_hotspot() {
  for session in into over out bytecodes; do same_tour $session tour; done
}

# JDKs: every
test_events_as_hotspot() {
  for session in methods fields exceptions; do same_tour $session tour; done
  same_tour instances grow
}

# JDKs: every
test_types_and_values_as_hotspot() {
  for session in types evaluate set; do same_tour $session tour; done
}

# JDKs: every
test_threads_as_hotspot() {
  same_tour threads threads
  same_tour pause spin
}

# JDKs: 21 25
test_virtual_threads_as_hotspot() { same_tour virtual virtual; }

# JDKs: every
test_inlined_code_as_hotspot() {
  same_tour inlined hot --print-code Debuggee.hot
  has program.err '^\| \| \| Debuggee.java:[0-9]+ in Debuggee.inner'
  for session in lateBreakpoint setInHotLoop; do same_tour $session hot; done
}

test_a_watch_sees_the_write_that_loads_its_class() {
  same_corner statics
  equal "$(grep -o '[0-9] to [0-9]' both | paste -sd,)" '0 to 1,1 to 5,0 to 1,1 to 2'
  corner staticsBackwards statics
  equal "$(grep -o '[0-9] to [0-9]' both | paste -sd,)" '1 to 2,0 to 1,1 to 5,0 to 1'
}

test_a_watch_sees_each_thread_that_waited_for_the_class() {
  local counts='[.counters | to_entries[] | select(.key | test("time|stack") | not)]'
  exits 0 "$peep" run --seed 1 --report plain.json -cp "$debugging" Corners waiting
  mv out plain.out
  corner statics waiting --seed 1 --report watched.json
  equal "$(grep -o '^[0-9] to [0-9]' out | paste -sd,)" '0 to 1,1 to 1,1 to 1'
  diff plain.out program.out
  diff <(jq "$counts" plain.json) <(jq "$counts" watched.json)
}

test_a_new_value_lasts_in_a_parked_thread() {
  same_corner parked
  has both '^it cannot evaluate,status 0,new$'
}

test_what_an_evaluation_makes_can_be_stored() {
  same_corner storing
  has both '^2,status 0,true true true,class java.util.HashMap.Node 7$'
  corner refusing refusing
  has both '^refused,refused,status 0,null$'
  has program.err '^peep: that value cannot be copied into the program'
}

test_a_breakpoint_ends_with_its_class_or_its_version() {
  same_corner reloading
  equal "$(grep -c '^stop at' out)" 4
  printf 'Premain-Class: Corners\nCan-Retransform-Classes: true\n' >manifest
  "$JAVA_HOME/bin/jar" --create --file agent.jar --manifest manifest
  same_corner redefining -javaagent:agent.jar
  equal "$(grep -c '^stop at' out)" 1
}

test_optimised_code_that_moves_as_hotspot() {
  for session in into over set; do same_tour $session tour --warm-up 1; done
  for session in methods fields; do same_tour $session tour --warm-up 1 --gc-stress 20; done
}

test_eclipses_client_steps_as_on_hotspot() {
  debugger_path=$(printf '%s:' "$debugging" /usr/share/java/eclipse-jdt-debug.jar /usr/share/java/eclipse-core-runtime.jar \
    /usr/share/java/{eclipse-osgi,equinox-common,equinox-preferences,eclipse-debug-core}.jar)
  driver_options=(-Djdi=org.eclipse.jdi.Bootstrap)
  for session in into over evaluate; do same_tour $session tour; done
}

jdb_has_said() { tail -c "+$(($1 + 1))" jdb.out | grep -Eqz -- "$2"; }

# jdb_says COMMAND REGEX types the command, and waits for what follows to match.
jdb_says() {
  local before
  before=$(wc -c <jdb.out)
  echo "$1" >&3
  eventually jdb_has_said "$before" "$2"
}

# attach_jdb COMMAND... sets vm to the pid of that command, which listens at a free port.
attach_jdb() {
  rm -f typed vm.out
  "$@" </dev/null >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs '^Listening for transport dt_socket at address: [0-9]' vm.out
  mkfifo typed
  : >jdb.out
  "$JAVA_HOME/bin/jdb" -attach "127.0.0.1:$(sed -n 's/^Listening.* //p' vm.out)" <typed >jdb.out 2>&1 &
  exec 3>typed
  eventually grep -qs 'main\[1\]' jdb.out
}

jdb_session() {
  local prompt='main\[[0-9]\] $' command
  attach_jdb "$@" -cp "$debugging" Debuggee tour
  jdb_says 'stop in Debuggee.factorial' "Deferring.*$prompt"
  jdb_says 'watch Debuggee$Square.made' "Deferring.*$prompt"
  for command in cont cont step step 'step up' 'clear Debuggee.factorial' next; do
    jdb_says "$command" "(line=|Removed).*$prompt"
    jdb_says where "$prompt"
  done
  for command in up locals down 'print n + 1' 'print Debuggee.countDown(3)' 'dump Debuggee.sum' 'methods Debuggee$Late'; do
    jdb_says "$command" "$prompt"
  done
  jdb_says cont 'The application exited'
  wait "$vm"
  # jdb's threads print in no fixed order, and ids and the JDK's own frames differ.
  sed -E 's/main\[[0-9]\] |> //g; s/\(id=[0-9]+\)//g' jdb.out | grep -E 'Debuggee|=' | grep -Ev '^(Set |Deferring)'
}

# JDKs: every
test_jdb_as_hotspot() {
  jdb_session "$java" "$agent" >hotspot.txt
  has hotspot.txt 'Debuggee.countDown\(3\) = 4'
  jdb_session "$peep" run --debug 0 >peep.txt
  diff hotspot.txt peep.txt
}

# As docs/debugging.md has it.
# JDKs: every
test_jdb_goes_from_the_search_to_the_cause() {
  attach_jdb "$peep" explore --debug 0 "$programs/races/VolatileTickets.java"
  jdb_says cont 'Exception occurred: java.lang.AssertionError.*line=17.*main\[1\] $'
  jdb_says 'watch VolatileTickets.next' 'Set watch'
  exits 0 "$peep" direction "$vm" reverse
  jdb_says cont 'is 1, will be 1: "thread=(first|second)".*line=6.*\[1\] $'
  local late early=first
  late=$(sed -n 's/.*is 1, will be 1: "thread=\([a-z]*\)".*/\1/p' jdb.out)
  [[ $late == second ]] || early=second
  jdb_says cont "is 0, will be 1: \"thread=$early\".*line=6.*$early.1. \$"
  jdb_says threads "$late +running"
  jdb_says locals 'No local variables'
  exits 0 "$peep" direction "$vm" forward
  jdb_says 'unwatch VolatileTickets.next' 'Removed'
  jdb_says cont 'Exception occurred.*main\[1\] $'
  jdb_says cont 'The application exited'
  exits 1 wait "$vm"
  equal "$(grep -c 'both have ticket 0' vm.err)" 1
}

# JDKs: every
test_who_wrote_this_value() {
  drive -Dfield=VolatileTickets.next Journeys whoWrote "$peep" explore --debug 0 "$programs/races/VolatileTickets.java"
  has out '^failure: main VolatileTickets.main:17@[0-9]+ .*tickets=\[0, 0\]$'
  grep -o '^writes [^:]*: [a-z]*' out | paste -sd, >writes
  has writes '^writes 1 over 1: (first,writes 1 over 0: second|second,writes 1 over 0: first)$'
  has out '^status 1$'
}

# races_fail_alike PATTERN
races_fail_alike() {
  local source replay status
  for source in "$programs"/races/$1.java; do
    exits 1 "$peep" explore --jobs 1 --json --try all --seeds 1..20000 "$source"
    replay=$(jq -r .failure.replay out)
    status=0
    bash -c "$replay" >plain.out 2>plain.err || status=$?
    ((status != 0)) || fail "the replay of $source passes"
    drive Journeys everyLine bash -c "exec ${replay/ run / run --debug 0 }"
    has out '^stops [1-9]'
    has out "^status $status\$"
    diff plain.out program.out
    grep -v debugger program.err | diff plain.err - || fail "$source fails differently under a debugger"
  done
}

test_races_fail_alike_at_every_line_a_to_f() { races_fail_alike '[A-F]*'; }
test_races_fail_alike_at_every_line_g_to_p() { races_fail_alike '[G-P]*'; }
test_races_fail_alike_at_every_line_q_to_z() { races_fail_alike '[Q-Z]*'; }

test_a_deadlock_and_a_data_race_stop() {
  drive -Dclass='TransferOrder*' Journeys failure "$peep" explore --debug 0 "$programs/races/TransferOrder.java"
  equal "$(grep -c ' awaits ' out)" 2
  has out '^before: .* TransferOrder'
  has out '^events \[StepEvent\], again true$'
  drive -Dclass='LostUpdate*' Journeys failure "$peep" explore --races --debug 0 "$programs/races/LostUpdate.java"
  has out '^failure: .* LostUpdate'
  has program.err '^peep: data race on '
}

# JDKs: every
test_prying_does_not_move_a_seeded_run() {
  local counts='[.counters | to_entries[] | select(.key | test("time|stack") | not)], .run.disturbed'
  exits 0 "$peep" run --seed 5 --report plain.json -cp "$debugging" Debuggee busy
  mv out plain.out
  journey pry busy --seed 5 --report debugged.json
  has out '^shown true$'
  diff plain.out program.out
  diff <(jq "$counts" plain.json) <(jq "$counts" debugged.json)
}

test_prying_does_not_move_a_profile() {
  exits 0 "$peep" run --seed 5 --profile alloc,bytecodes --report plain.json -cp "$debugging" Debuggee busy
  journey pry busy --seed 5 --profile alloc,bytecodes --report debugged.json
  local rows='.profiles | .alloc, .bytecodes | walk(if type == "array" then sort else . end)'
  jq -e "$rows" plain.json >plain.rows
  jq "$rows" debugged.json | diff plain.rows -
}

test_setting_a_value_disturbs() {
  drive Tours set "$peep" run --seed 1 --report report.json --debug 0 -cp "$debugging" Debuggee tour
  equal "$(jq -c .run.disturbed report.json)" '["a debugger set a value"]'
}

# JDKs: every
test_steps_back_and_forth_give_the_same_states() {
  journey wanderInTour tour
  has out '^wandered among [67][0-9] states$'
  journey wanderOverTour tour
  has out '^wandered among 2[0-9] states$'
  equal "$(wc -l <program.out)" 1
}

test_steps_back_and_forth_across_collections() {
  journey wanderInTour tour --gc-stress 7
  has out '^wandered among [67][0-9] states$'
}

test_steps_back_and_forth_among_threads() {
  for seed in 1 2 3; do
    drive -Dseed=$seed Journeys wanderAmongThreads "$peep" run --seed $seed --debug 0 -cp "$debugging" Debuggee busy
    has out '^wandered among 4[01] states$'
  done
  journey wanderAmongThreads busy
  has out '^wandered among 4[01] states$'
}

test_goes_back_through_inlined_code() {
  journey backThroughHotCode hot
  has out '^    Debuggee.outer:[0-9@]+ doubled=40000 round=20000 .* unused="constant"$'
  has out '^out: main Debuggee.inner:[0-9]+@6 value=40003$'
  has out '^over: main Debuggee.inner:[0-9]+@0 '
  has out '^third: .* round=19998 '
  has out '^present: .* total=5400510000$'
}

# JDKs: every
test_the_outside_is_recorded_or_named() {
  journey outside outside
  has out '^", time true$'
  has out '^read "first$'
  has out 'log.txt: Read-only file system'
  has out 'UnsupportedOperationException: Peep evaluates in a copy of the VM, which cannot make a call of the native'
  has out '^stays true$'
  has program.err '^peep: found no earlier stop, and cannot go back past .*a call of the native method sun.nio.ch'
  equal "$(paste -sd, program.out)" 'once,6 true'
  equal "$(paste -sd, moved.txt log.txt | paste -sd' ')" "first,second another's"
}

# JDKs: every
test_evaluations_read_open_files_and_change_none() {
  corner files files
  has out '^present "c of 6, 4" "\[Read-only file system, Read-only file system\]"$'
  has out '^past "c of 6, 4"$'
  has out '^back in Corners.files:'
  has out 'the debugger shows the past, which cannot be changed'
  equal "$(<program.out) $(<letters.txt)" 'c 950 abcdef'
}

test_a_mapped_file_that_has_changed_is_named() {
  for program in mapping mappingUnlinked; do
    corner mapping $program
    has out '^in before$'
    has program.err 'cannot go back past a mapped file that is writable or has changed'
  done
}

test_history_begins_anew_after_a_request() {
  corner serving serving
  has both '^request 7,status 0,7,0$'
}

test_a_dropped_local_is_unavailable_until_one_goes_back() {
  journey dropped drop
  has out '^after: .* kept=Debuggee.Square\[side=9.* lost="<unavailable: '
  has out '^same true$'
  has out '^again: .* lost=Debuggee.Square\[side=8'
}

test_commands_answer_for_the_moment_shown() {
  journey commands grow
  has present.why '^Debuggee.Square: 5 live'
  has past.why '^Debuggee.Square: 2 live'
  has present.heap '^Debuggee.Square:\s+5\s'
  has past.heap '^Debuggee.Square:\s+2\s'
  has present.threads 'at Debuggee.rare'
  ! grep -q 'at Debuggee.rare' past.threads || fail "the threads are the present's"
  (($(counter objects_total_allocated past.stat) < $(counter objects_total_allocated present.stat)))
  has out 'the debugger shows the past, which cannot be changed'
  has out '^refused with 111$'
}

test_peep_test_stops_at_the_failure() {
  # shellcheck source=tests/e2e/suite.sh
  source "$here/suite.sh"
  small_suite <<'END'
static int count;
@Test void passes() {}
@Test void hashes() throws Exception {
  try (var server = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
    int hash = new Object().hashCode();
    Assertions.assertEquals(0, hash, server.getClass().getName());
  }
}
@Test void races() throws Exception {
  Thread other = new Thread(() -> count++);
  other.start();
  count++;
  other.join();
  Assertions.assertEquals(2, count);
}
END
  "$JAVA_HOME/bin/javac" -g -cp "$libraries" -d classes test/small/SmallTest.java
  drive -Dclass='small.*' Journeys failure "$peep" test --debug 0 -cp "$PWD/classes:$libraries"
  has out "small.SmallTest.hashes:7@[0-9]+ .*hash=$(sed -n 's/.*but was: <\([0-9]*\)>.*/\1/p' program.out | head -n 1) "
  has out '^before: main small.SmallTest.hashes:7@'
  has out '^events \[ExceptionEvent, StepEvent\], again true$'
  has out '^status 1$'
  drive -Dfield='small.SmallTest.count' Journeys whoWrote \
    "$peep" test --explore --debug 0 -cp "$PWD/classes:$libraries" 'small.SmallTest#races'
  has out '^writes 1 over 1: '
  has out '^status 1$'
}

test_garbage_does_no_harm() {
  mishap garbage n
  equal "$(paste -sd, out)" 'hung up on -1 -1,length 0: -1,length 10: -1,length -1: -1,length 2147483647: -1,redefining: 99, no such set: 99,says that it can redefine: 0,status 0'
  has program.out '^released$'
}

test_random_commands_do_no_harm() {
  mishap fuzz n
  has out 'error: true$'
  has out '^status 0$'
  equal "$(jq -c .run.disturbed report.json)" '[]'
}

test_a_debugger_that_vanishes_does_no_harm() {
  mishap vanish y
  equal "$(paste -sd, out program.out | paste -sd,)" 'back in idle,has copies true,again true,status 0,ready,released'
}

test_evaluations_that_go_wrong_do_no_harm() {
  mishap badEvaluations y
  equal "$(paste -sd, out program.out | paste -sd,)" 'no exit,no end,"STILL THERE",gone true,status 0,ready,released'
  has program.err '^peep: an evaluation was given up after 10 s$'
}

test_a_stopped_vm_can_be_ended() {
  mishap signal y
  has out '^status 143$'
  rm release report.json
  mishap exit y
  has out '^status 7$'
  has report.json objects_total_allocated
}

test_listens_at_loopback_unless_told_otherwise() {
  local option address port
  while read -r option address; do
    start_vm "$option" -Xdebug -cp "$debugging" Debuggee idle
    port=$(sed -n 's/^Listening.* //p' vm.out)
    has /proc/net/tcp "0${address##*.}00007F:$(printf %04X "$port") 00000000:0000 0A"
    exits 1 "$peep" run --debug "$address:$port" -cp "$debugging" Debuggee idle
    has err "^peep: cannot listen for a debugger at $address:$port: Address already in use"
    exits 1 "$peep" direction "$vm" reverse
    has err 'no debugger is attached'
    release_vm
    is_empty vm.err
    rm release vm.out
  done <<END
$agent,suspend=n 127.0.0.1
-Xrunjdwp:transport=dt_socket,server=y,suspend=n,address=localhost:0 127.0.0.1
$agent,suspend=n,address=127.0.0.2:0 127.0.0.2
END
  attach_jdb "$peep" run --debug 0 -cp "$debugging" Debuggee tour
  has /proc/net/tcp "^ *[0-9]+: 0100007F:$(printf %04X "$(sed -n 's/^Listening.* //p' vm.out)") "
  echo exit >&3
  wait "$vm"
}

test_the_variables_option_is_not_for_the_compiler() {
  echo 'class Fresh { public static void main(String[] args) { System.out.println("ran"); } }' >Fresh.java
  XDG_CACHE_HOME=$PWD/cache JAVA_TOOL_OPTIONS="-Dkept='a b' $agent,suspend=n" exits 0 "$peep" run Fresh.java
  equal "$(cat out err | grep -c '^Listening')" 1
  has out '^ran$'
}

test_connects_to_a_debugger_that_listens() {
  mkfifo typed
  "$JAVA_HOME/bin/jdb" -connect com.sun.jdi.SocketListen:localAddress=127.0.0.1,port=0 <typed >jdb.out 2>&1 &
  exec 3>typed
  eventually grep -qs 'Listening at address' jdb.out
  "$peep" run "-agentlib:jdwp=transport=dt_socket,address=$(sed -n 's/.*Listening at address: //p' jdb.out)" \
    -cp "$debugging" Debuggee uncaught >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs 'main\[1\]' jdb.out
  jdb_says 'catch java.lang.ArrayIndexOutOfBoundsException' 'main\[1\] $'
  jdb_says cont 'Exception occurred: java.lang.ArrayIndexOutOfBoundsException.*Debuggee.uncaught'
  echo exit >&3
  exits 1 wait "$vm"
  is_empty vm.out
}

test_wrong_options_are_refused() {
  local option message
  while IFS='|' read -r option message; do
    exits 1 "$peep" run "$option" -cp "$debugging" Debuggee tour
    has err "^peep: .*$message"
  done <<END
-agentlib:jdwp=server=y|needs transport=dt_socket
-agentlib:jdwp=transport=dt_shmem|Peep has only dt_socket
-agentlib:jdwp=transport=dt_socket|needs server=y, or the address
$agent,suspend=yes|'suspend=yes': expected y or n
$agent,onthrow=Error|'onthrow=Error': Peep does not support it
$agent,colour=red|'colour=red': expected transport
$agent,timeout=50|no debugger has attached within 50 ms
--debug=70000|with a port up to 65535, and not '70000'
END
  start_vm -cp "$debugging" Debuggee idle
  exits 1 "$peep" direction "$vm" reverse
  has err 'started without --debug'
  release_vm
}
