# shellcheck shell=bash disable=SC2154,SC2016  # run-case.sh sets the variables, and Java's names have dollars.
# HotSpot's attach protocol, with the JDK's own tools; and the JMX agent.
# JDKs by default: every

readonly visualvm_heap=/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar
readonly quickly=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
readonly on_loopback=-Djava.system.class.loader=OnLoopback

# stand COMMAND... starts a program that stands still until let_go.
stand() {
  rm -f input vm.out
  mkfifo input
  exec {input}<>input
  "$@" <input >vm.out 2>vm.err &
  vm=$!
  socket=/tmp/.java_pid$vm
  eventually grep -qs ready vm.out
}

attached() { stand "$peep" run "$@" -cp "$jar" Attached; }

let_go() {
  echo >&"$input"
  wait "$vm"
  equal "$(<vm.out)" $'ready\nreleased'
  [[ ! -e $socket ]] || fail "the socket is left behind"
}

# tool STATUS NAME ARGUMENT...
tool() { exits "$1" "$JAVA_HOME/bin/$2" "${quickly[@]/#/-J}" "${@:3}"; }

# jcmds COMMAND... runs them all with one jcmd.
jcmds() {
  printf '%s\n' "$@" >commands
  tool 0 jcmd "$vm" -f commands
}

client() { exits 0 "$java" "${quickly[@]}" -cp "$jar" Attaching "$@"; }

read_dump() { exits 0 "$java" "${quickly[@]}" -cp "$visualvm_heap" "$here/../questions/DumpReader.java" "$1"; }

make_agent() {
  echo 'Agent-Class: Attaching' >manifest
  tool 0 jar --create --file agent.jar --manifest manifest
}

counts_in() { jq -c '.counters | to_entries[8:] | from_entries' "$1"; }

# The tools

# Leaves the program's threads, and the deadlock, without the numbers that differ by VM.
programs_threads() {
  awk '/^"|^JNI/ { is_wanted = /^"t-/ } /^Found/ { is_wanted = 1 } is_wanted' out |
    sed -E 's/ #[0-9]+( \[[0-9]+\])?//; s/ (cpu|elapsed|allocated|defined_classes|tid|nid)=[^ ]+//g' |
    sed -E 's/Lambda(\$[0-9]+)?/Lambda/; s/0x[0-9a-f]{16}/ADDRESS/g'
}

test_threads_and_properties_read_as_hotspots() {
  local side
  for side in hotspot peep; do
    if [[ $side == peep ]]; then attached; else stand "$java" "${quickly[@]}" -cp "$jar" Attached; fi
    tool 0 jstack -l -e "$vm"
    programs_threads >$side.out
    has out '^"main" #[0-9]+ .*prio=5 os_prio=0 .*tid=0x[0-9a-f]{16} nid=[0-9a-fx]+ runnable  \[0x[0-9a-f]{16}\]$'
    has out '^Full thread dump .*\):?$'
    tool 0 jinfo -sysprops "$vm"
    grep -E '^(t\.|java\.home=)' out | sort >>$side.out
    let_go
  done
  has peep.out '^Found 1 deadlock'
  has peep.out 'waiting to re-lock in wait'
  equal "$(grep -c '^t\.' peep.out)" 65
  diff hotspot.out peep.out
}

test_looking_changes_no_count() {
  attached --seed 1 --report alone.json -Xmx64m
  let_go
  attached --seed 1 --report watched.json -Xmx64m
  tool 0 jmap -histo:live "$vm"
  has out '^ num     #instances         #bytes  class name \(module\)$'
  has out '^ +[0-9]+:          1000          16000  Attached\$Kept$'
  has out "^ +[0-9]+: +[0-9]+ +[0-9]+  \[B \(java.base@${jdk}[^)]*\)$"
  equal "$(awk '/^ *[0-9]+:/ { count += $2; bytes += $3 } END { print "Total", count, bytes }' out)" "$(tail -n 1 out | xargs)"
  jcmds 'GC.class_histogram -all' 'Thread.print -l' "GC.heap_dump -all '$PWD/all of it.hprof'" VM.version VM.flags \
    'VM.flags -all' VM.system_properties VM.command_line VM.uptime help 'help GC.run'
  has out ' 1500          24000  Attached\$Kept$'
  has out '^Found one Java-level deadlock:$'
  has out "^Heap dump file created \[$(stat -c %s 'all of it.hprof') bytes in "
  has out "^JDK $jdk"
  has out '^-XX:.* -XX:MaxHeapSize=67108864 '
  has out '^ +bool HeapDumpOnOutOfMemoryError += false +\{manageable\} \{default\}$'
  has out '^java.vm.name=Peep$'
  has out '^java_command: Attached$'
  has out '^VM.system_properties$'
  has out '^Syntax : GC.run$'
  let_go
  equal "$(counts_in watched.json)" "$(counts_in alone.json)"
  equal "$(jq -c .run.disturbed watched.json)" '[]'
}

# JDKs: one
test_what_intervenes_is_reported() {
  stand "$peep" run --report run.json -cp "$jar" Questioned leak
  tool 0 jmap -dump:live,format=b,file=live.hprof "$vm"
  read_dump live.hprof
  has out '^count Questioned\$Session 1003$'
  tool 0 jinfo -flag +HeapDumpOnOutOfMemoryError "$vm"
  tool 0 jinfo -flag HeapDumpOnOutOfMemoryError "$vm"
  equal "$(<out)" -XX:+HeapDumpOnOutOfMemoryError
  echo mine >taken.hprof
  local before
  before=$("$peep" stat "$vm" --json | jq .gcFullGCs)
  jcmds GC.run "GC.heap_dump -all $PWD/taken.hprof"
  has out '^Unable to create .*taken.hprof: File exists$'
  equal "$(<taken.hprof)" mine
  equal "$("$peep" stat "$vm" --json | jq .gcFullGCs)" $((before + 1))
  let_go
  equal "$(jq -c .run.disturbed run.json)" '["GC.run","VM.set_flag HeapDumpOnOutOfMemoryError","a dump of live objects"]'
}

test_a_tool_loads_an_agent() {
  make_agent
  attached --report run.json
  jcmds "JVMTI.agent_load $PWD/agent.jar \"a=b c\"" VM.system_properties
  has out '^return code: 0$'
  has out '^agent.ran=a\\=b c on Attach Listener, a daemon$'
  client failing "$vm"
  has out '^Agent JAR not found or no Agent-Class attribute$'
  has out '^Failed to load agent library: absent was not loaded: .*libabsent.so'
  has out '^java.lang.RuntimeException: .*AgentConfigurationError'
  let_go
  equal "$(jq -c .run.disturbed run.json)" '["JVMTI.agent_load","ManagementAgent.start"]'
}

# The socket

# JDKs: one
test_malformed_requests_go_unnoticed() {
  attached --seed 1 --report alone.json -XX:+StartAttachListener
  let_go
  attached --seed 1 --report asked.json -XX:+StartAttachListener
  client malformed "$vm"
  sed -E '$s/[0-9]+\.[0-9]+/TIME/' out | diff - <(
    cat <<'END'
-1|the request is incomplete: expected a version, an operation and three arguments|
-1|the request is incomplete: expected a version, an operation and three arguments|
101|Peep speaks version 1 of the attach protocol|
101|Peep speaks version 1 of the attach protocol|
-1|the request is longer than 65536 bytes|
-1|Operation fly\u001b not recognized!|
-1|Unknown diagnostic command 'GC.fly': 'help' lists those that Peep has|
-1|Unknown argument 'now' in diagnostic command.|
-1|expected -l, -l=true or -l=false|
-1|a quote is not closed in the diagnostic command|
-1|The argument 'filename' is mandatory.|
-1|Peep does not compress heap dumps: leave gz out|
-1|expected -live or -all, not '-some'|
-1|flag 'MaxHeapSize' cannot be changed|
0|TIME s|
END
  )
  let_go
  equal "$(counts_in asked.json)" "$(counts_in alone.json)"
  equal "$(jq -c .run.disturbed asked.json)" '[]'
}

# JDKs: one
test_another_user_is_refused() {
  ((EUID == 0)) || skip "only root can act as another user"
  local as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups "$java" -XX:-UsePerfData "${quickly[@]}")
  chmod 755 .
  install -m 644 "$jar" client.jar
  "${as_nobody[@]}" -version 2>/dev/null || skip "another user cannot run this JDK"
  attached -XX:+StartAttachListener
  equal "$(stat -c %a "$socket")" 600
  # The file's mode is not the only guard.
  chmod 666 "$socket"
  exits 0 "${as_nobody[@]}" -cp client.jar Attaching ask "$vm"
  equal "$(<out)" ''
  client ask "$vm"
  has out '^0\|Peep version '
  let_go
}

# JDKs: one
test_the_socket_comes_on_demand() {
  attached
  [[ ! -e $socket ]]
  tool 0 jcmd -l
  has out "^$vm Attached$"
  tool 0 jcmd "$vm" VM.version
  # As a cleaner of /tmp would.
  rm "$socket"
  tool 0 jcmd "$vm" VM.version
  has out '^Peep version '
  equal "$(<vm.out)" ready
  kill -QUIT "$vm"
  eventually grep -q '^Full thread dump' vm.out
  kill "$vm"
  wait "$vm" || true
  [[ ! -e $socket ]]
}

# JDKs: one
test_a_file_in_the_sockets_place_is_replaced() {
  echo precious >target
  stand bash -c 'ln -s "$PWD/target" "/tmp/.java_pid$$" && exec "$@"' - "$peep" run -cp "$jar" Attached
  [[ -S $socket && ! -L $socket ]]
  client ask "$vm"
  has out '^0\|Peep version '
  let_go
  equal "$(<target)" precious
}

# JDKs: one
test_it_can_be_disabled_and_needs_no_signals() {
  attached -XX:+DisableAttachMechanism -XX:+StartAttachListener
  [[ ! -e $socket ]]
  tool 1 jcmd "$vm" VM.version
  has err 'does not support the attach mechanism'
  let_go
  ! grep -q warning vm.err || fail "a flag was ignored"
  attached -Xrs
  tool 0 jcmd "$vm" ManagementAgent.status
  has out '^Agent: disabled$'
  let_go
}

# JDKs: one
test_a_child_from_before_the_program_disturbs_it() {
  local collect='until grep -qs ready vm.out; do sleep 0.1; done; "$JAVA_HOME/bin/jcmd" $$ GC.run && touch collected'
  stand bash -c "($collect) >jcmd.out & exec \"\$@\"" bash "$peep" run --report run.json -cp "$jar" Attached
  eventually test -e collected
  let_go
  equal "$(jq -c .run.disturbed run.json)" '["GC.run"]'
}

# JDKs: one
test_a_misspelt_setting_starts_no_connector() {
  attached
  tool 1 jcmd "$vm" ManagementAgent.start jmxremote.hots=127.0.0.1
  has <(cat out err) "Unknown argument 'jmxremote.hots'"
  let_go
}

# A program that attaches to itself

# The pid's digits are work too, so only runs with equally many are compared.
repeats() {
  local pid digits=0 earlier=
  make_agent
  for _ in 1 2 3 4; do
    "$peep" run --seed 1 --report run.json -Djdk.attach.allowAttachSelf=true -cp "$jar" Attaching "$1" >out 2>err &
    pid=$!
    wait "$pid"
    has out '^[0-9]+ turns until '
    equal "$(jq -c .run.disturbed run.json)" '[]'
    [[ ! -e /tmp/.java_pid$pid ]]
    counts_in run.json >>out
    # The children's pids come a little later.
    pid+=$(bash -c 'echo $$')
    if ((${#pid} == digits && digits % 2 == 0)); then
      equal "$(<out)" "$earlier"
      return
    fi
    digits=${#pid} earlier=$(<out)
  done
  skip "the pids kept changing in length"
}

test_a_seeded_self_attach_repeats() { repeats self; }

test_a_seeded_attach_through_a_child_repeats() { repeats child; }

# JDKs: one
test_a_child_that_needs_the_program_is_not_waited_for() {
  exits 0 "$peep" run --seed 1 -cp "$jar" Attaching mute
  equal "$(<out)" 42
}

# JDKs: one
test_explored_runs_attach_to_themselves() {
  local how pid pids
  make_agent
  # A search takes back what a run writes to a file, but not to a pipe.
  mkfifo pids
  exec {pids}<>pids
  for how in self child; do
    exits 0 "$peep" explore --seeds 1 -Djdk.attach.allowAttachSelf=true -cp "$jar" Attaching explored "$how"
    has out '^No failure in 1 schedule'
    read -r -t 0 -u "$pids"
    while read -r -t 0.1 -u "$pids" pid; do
      [[ ! -e /tmp/.java_pid$pid ]]
    done
  done
}

# Management

test_a_console_starts_the_jmx_agent() {
  attached --report run.json $on_loopback
  client console "$vm"
  equal "$(<out)" $'command Attached\nwas started false\nvm Peep\ndeadlocked 2'
  let_go
  equal "$(jq -c .run.disturbed run.json)" '["ManagementAgent.start_local"]'
}

# JDKs: one
test_properties_start_the_jmx_agent() {
  local prefix=-Dcom.sun.management.jmxremote
  attached $on_loopback $prefix
  client console "$vm"
  has out '^was started true$'
  has out '^vm Peep$'
  let_go
  attached $on_loopback $prefix.port=0 $prefix.ssl=false $prefix.authenticate=false
  tool 0 jcmd "$vm" ManagementAgent.status
  client beans "$(awk '/^Connection Type/ { kind = $3 } kind == "remote" && /^URL/ { print $3 }' out)"
  has out '^vm Peep$'
  let_go
  exits 1 "$peep" run $prefix.port=none -cp "$jar" Subject echo
  has err 'Invalid com.sun.management.jmxremote.port number'
  is_empty out
}

test_the_bean_dumps_the_heap() {
  exits 0 "$peep" run -cp "$jar" Attaching dump
  equal "$(<out)" $'java.io.IOException: File exists\njava.io.IOException: No such file or directory'
  (($(stat -c %s all.hprof) > $(stat -c %s live.hprof)))
  read_dump live.hprof
  has out '^count Attached\$Kept 60$'
}
