# shellcheck shell=bash disable=SC2154,SC2016  # run-case.sh sets the variables, and Java's names have dollars.
# `peep why`, `peep threads` and `peep dump`.
# JDKs by default: one

readonly visualvm_heap=/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar

# arrange WHAT [OPTION...] starts Questioned, and waits until it stands still.
arrange() {
  mkfifo input
  exec {input}<>input
  "$peep" run "${@:2}" -cp "$jar" Questioned "$1" <input >vm.out 2>vm.err &
  vm=$!
  eventually is_reading
}

is_reading() { grep -qs ready vm.out && [[ $("$peep" threads "$vm") == *'waiting for I/O'* ]]; }

let_go() {
  echo >&"$input"
  wait "$vm"
  has vm.out '^released$'
}

# why CLASS FILTER prints that part of the answer.
why() { "$peep" why "$vm" "$1" --json | jq -c "$2"; }

read_dump() { exits 0 "$java" -XX:TieredStopAtLevel=1 -cp "$visualvm_heap" "$here/../questions/DumpReader.java" "$@"; }

# Compares what read_dump found with the heap walk. VisualVM spells arrays as source code does.
counts_are_peeps() {
  sed -n 's/^count //p' out | tr + / | sort >theirs.out
  "$peep" heap "$vm" --json | jq -r '
    def source: if startswith("[") then .[1:] | (if startswith("[") then source elif startswith("L") then .[1:-1] else
      {Z: "boolean", B: "byte", C: "char", S: "short", I: "int", J: "long", F: "float", D: "double"}[.] end) + "[]"
      else . end;
    .classes[] | "\(.class | source) \(.count)"' | sort >ours.out
  has_lines 50 ours.out
  diff ours.out theirs.out
}

# peep why

# JDKs: every
test_why_names_the_static_field() {
  arrange leak
  exits 0 "$peep" why "$vm" Session
  is_empty err
  # A session is 16 bytes and its buffer 112. No one session retains the buffer that three share.
  has out '^Questioned\$Session: 1003 live instances, 16048 bytes, retaining 128048$'
  has out '^  and 1 unreachable'
  equal "$(grep -E '^[0-9]|static' out)" '1000 instances, 16000 bytes, retaining 128000
  static field Questioned.openSessions
3 instances, 48 bytes, retaining 48
  static field Questioned.recent'
  has out '^    \.table +java.util.HashMap\$Node\[2048\], retains '
  equal "$(why Session '[.paths[1].steps[] | [.via, .retained_bytes]]')" \
    '[[null,5144],[".elementData",5120],["[0]",16]]'
  exits 0 "$peep" why "$vm" Session --paths 1
  has out '^Not shown: 1 path to 3 instances'
  let_go
}

# JDKs: every
test_why_names_a_local() {
  arrange leak
  exits 0 "$peep" why "$vm" Local
  has out '^  a local of Questioned.main\(Questioned.java:[0-9]+\) in thread "main" #1$'
  exits 0 "$peep" why "$vm" String --paths 100000
  has out 'java.lang.String "'
  ! grep -q $'\e' out || fail "a control character reached the terminal"
  equal "$(why OutOfMemoryError '[.paths[].root.kind] | index("global") != null')" true
}

test_why_understands_names() {
  arrange leak
  local name
  for name in 'Questioned$Session' Questioned.Session Session; do
    equal "$(why "$name" .class)" '"Questioned$Session"'
  done
  for name in 'byte[]' '[B'; do equal "$(why "$name" .class)" '"byte[]"'; done
  for name in 'HashMap.Node[]' '[Ljava.util.HashMap$Node;'; do
    equal "$(why "$name" .class)" '"java.util.HashMap$Node[]"'
  done
  equal "$(why java/lang/String .class)" '"java.lang.String"'
  equal "$(why Held '[.subclasses, .strong.count]')" '[true,1003]'
  # Everything is an Object, and each byte is retained once.
  equal "$("$peep" why "$vm" Object --subclasses --json | jq -c '[.count, (.strong | .bytes + .off_heap_bytes == .retained_bytes)]')" \
    "$("$peep" heap "$vm" --json | jq -c '[([.classes[].count] | add), true]')"
  exits 0 "$peep" why "$vm" Questioned
  equal "$(cat out)" 'Questioned: 0 live instances'
  exits 1 "$peep" why "$vm" Node
  has err "'Node' could be any of .*java.util.HashMap.Node"
  exits 1 "$peep" why "$vm" com.example.session
  has err "no class named 'com.example.session' is loaded.*similar names: Questioned.Session"
  exits 1 "$peep" why "$vm" int
  exits 2 "$peep" why "$vm" --subclasses
  exits 2 "$peep" why "$vm" ''
  exits 2 "$peep" why "$vm" Session --paths 0
}

test_why_collapses_chains() {
  arrange chains
  exits 0 "$peep" why "$vm" Payload
  has out '^    = +Questioned\$Link, retains 1600016$'
  has out '^    \.next x 100000 +Questioned\$Payload, retains 16$'
  equal "$(why Questioned.Link '[.path_count, .strong]')" \
    '[1,{"count":100000,"bytes":1600000,"retained_bytes":1600016,"off_heap_bytes":0}]'
  equal "$(why Cached '.paths[0].steps[1:] | map([.via, .times])')" '[[".rest.next",500]]'
  equal "$(why OddLink '[.paths[].count]')" '[499,1]'
  equal "$(why Aged '.paths[0] | [.root.field, .steps[1].via]')" '["slots","[7]"]'
}

# JDKs: every
test_why_tells_references_apart() {
  arrange references -Xms64m
  equal "$(why Cached '.paths | map([.strength, .count, .retained_bytes, (.steps | length)])')" \
    '[["strong",1,128,3],["soft",1,128,4],["weak",1,128,4],["phantom",1,16,3]]'
  exits 0 "$peep" why "$vm" Finalized
  has out '^  and 1 held only by the finalizer'
}

# JDKs: every
test_why_follows_class_loaders() {
  arrange loader -Xms64m
  equal "$(why 'long[][][]' '[.strong.count, .unreachable.count, .paths[0].root.field, [.paths[0].steps[1:][].via]]')" \
    '[1,1,"plugin",["<class>","static Questioned$Plugin.state"]]'
  equal "$(why URLClassLoader '[.paths[0].steps[1:][].via]')" '["<class>",".classLoader"]'
}

test_why_groups_the_copies_of_a_class() {
  arrange redeployed -Xms64m
  equal "$(why Plugin '.paths | map([.count, .root.kind, .steps[1].via])')" '[[3,"thread",".threadLocals"]]'
  equal "$(why URLClassLoader '[.paths[].count]')" '[3]'
}

test_why_reads_only_the_start_of_a_string() {
  arrange 'long text' -Xms256m
  peak_kib() { awk '/^VmHWM/ { print $2 }' "/proc/$vm/status"; }
  local before
  before=$(peak_kib)
  equal "$("$peep" why "$vm" String --paths 1 --json | jq -r '.paths[0].steps[-1].text')" "$(printf 'x%.0s' {1..59})..."
  (($(peak_kib) < before + 20000)) || fail "the answer took $(($(peak_kib) - before)) KiB"
}

count_after_collecting() {
  "$peep" mm "$vm" collect full >collection.out && "$peep" heap "$vm" --json | jq '[.classes[].count] | add'
}

# agrees_with_collector WHAT: a full collection keeps all that is live, and nothing that is unreachable.
agrees_with_collector() {
  arrange "$1"
  "$peep" why "$vm" Object --subclasses --json >before.out
  equal "$(jq ".strong.count <= $(count_after_collecting)" before.out)" true
  # That has woken the JDK's cleaners, which leave garbage of their own.
  equal "$(jq ".count - .unreachable.count - .weak.count >= $(count_after_collecting)" before.out)" true
}

# JDKs: every
test_why_agrees_with_the_collector_on_threads() { agrees_with_collector threads; }

# JDKs: every
test_why_agrees_with_the_collector_on_loaders() { agrees_with_collector loader; }

test_why_gives_ages() {
  arrange ages
  equal "$(why Cached .paths[0].oldest.collections)" '[0,0]'
  equal "$(why Aged .paths[0].oldest.collections)" '[3,3]'
  equal "$(why Questioned.Link .paths[0].youngest.collections)" '[1,1]'
  equal "$(why Questioned.Link '.paths[0].oldest.collections | .[0] <= 150 and .[1] >= 150')" true
  equal "$(why Payload '.paths[0].oldest | .collections[0] > 140 and .millis[0] <= .millis[1]')" true
}

test_progress_shows_on_a_terminal() {
  arrange chains
  exits 0 script --quiet --return --command "'$peep' why $vm Payload && '$peep' dump $vm heap.hprof" /dev/null
  has out $'\rpeep: following references [0-9]+%'
  has out $'\rpeep: writing objects [0-9]+%'
  has out $' \rQuestioned.Payload: 1 live instance'
  exits 0 script --quiet --return --command "'$peep' mm $vm info all" /dev/null
  has out $'\rpeep: counting objects [0-9]+%'
  has out $'\rpeep: counting references [0-9]+%'
}

# peep threads

# JDKs: every
test_threads_say_who_waits_for_whom() {
  arrange threads
  exits 0 "$peep" threads "$vm"
  has out '^"holder\\u001b\[2J" #[0-9]+ daemon$'
  has out $'^\tat Questioned.standStill\\(Questioned.java:[0-9]+\\)$'
  has out 'waiting to lock <0x[0-9a-f]+> \(a java.lang.Object\), held by "holder'
  has out 'parking to wait for <.*ReentrantLock.NonfairSync\), held by "holder'
  has out '^Deadlock: "first" #[0-9]+ waits for "second" #[0-9]+, which waits for "first"'
  has out 'NonfairSync\), held by "careless", which has ended$'
  "$peep" threads "$vm" --json >threads.out
  equal "$(jq -c '.threads[] | select(.name == "stranded").waits_for' threads.out)" '{"id":null,"name":"careless"}'
  equal "$(jq -c '.threads[] | select(.name | test("^(holder|blocked|parked)")) |
    [.state, [.holds[].kind], .waits_on.kind, .waits_for.name]' threads.out)" \
    '["WAITING",["monitor","synchronizer"],null,null]
["BLOCKED",[],"monitor","holder\u001b[2J"]
["WAITING",[],"synchronizer","holder\u001b[2J"]'
  equal "$(jq -c '[.threads[0].stack[-1].method, [.deadlocks[][].name]]' threads.out)" '["main",["first","second"]]'
  let_go
}

test_busy_vm_answers() {
  start_vm -cp "$jar" Subject spin
  exits 0 "$peep" threads "$vm"
  has out 'at Subject.spinUntilReleased'
  equal "$(why Token '[.strong.count, .paths[0].root.field]')" '[123,"tokens"]'
  release_vm
}

# peep dump

# JDKs: every
test_visualvm_reads_the_dump() {
  arrange leak
  mkdir 'a b'
  (cd 'a b' && "$peep" dump "$vm" heap.hprof --json) >summary.out
  equal "$(stat -c '%a %s' 'a b/heap.hprof')" "600 $(jq .bytes summary.out)"
  read_dump 'a b/heap.hprof' 'Questioned$Values' 'Questioned$Session'
  counts_are_peeps
  has out '^count Questioned\$Session 1004$'
  local line
  for line in 'z true' 'b -2' 'c €' 's -300' 'i -70000' 'j 1099511627776' 'f 1.5' 'd -2.25' 'ints \[1, -2\]'; do
    has out "^field $line\$"
  done
  has out '^answer -42$'
  has out '^vm Peep'
  has out '^at java.io.FileInputStream.readBytes\(Native Method\)$'
  has out '^local Questioned\$Local Questioned.main\(Questioned.java:[0-9]+\)$'
  has out '^path Questioned\$Session java.util.HashMap\$Node java.util.HashMap\$Node\[\] java.util.HashMap$'
  let_go
}

test_visualvm_follows_class_loaders() {
  arrange loader -Xms64m
  exits 0 "$peep" dump "$vm" heap.hprof
  read_dump heap.hprof 'long[][][]'
  counts_are_peeps
  has out '^path long\[\]\[\]\[\] java.lang.Class'
}

test_failed_dump_leaves_nothing() {
  ulimit -S -f 200
  arrange leak
  mkdir dumps
  echo precious >dumps/old
  ln -s elsewhere dumps/link
  exits 1 "$peep" dump "$vm" dumps/old
  has err 'cannot create /.*/dumps/old: File exists'
  exits 1 "$peep" dump "$vm" dumps/link
  exits 1 "$peep" dump "$vm" dumps/missing/new
  has err 'No such file or directory'
  exits 1 "$peep" dump "$vm" dumps/new
  has err 'cannot write /.*/dumps/new: File too large'
  exits 2 "$peep" dump "$vm" -
  equal "$(ls -A dumps) $(cat dumps/old)" $'link\nold precious'
  let_go
}

# JDKs: every
test_dump_on_out_of_memory() {
  local overflow=(-Xmx4m -XX:+HeapDumpOnOutOfMemoryError -cp "$jar" Questioned overflow)
  exits 0 "$peep" run "${overflow[@]}"
  local file=(java_pid*.hprof)
  equal "$(sed -E 's/[0-9]+\.[0-9]{3} secs/T/' out)" "java.lang.OutOfMemoryError: Java heap space
Dumping heap to ${file[*]} ...
Heap dump file created [$(stat -c %s "${file[0]}") bytes in T]"
  read_dump "${file[0]}"
  has out '^count Questioned\$Link [12][0-9]{5}$'
  equal "$(grep -A 1 '^at java.lang.OutOfMemoryError' out | cut -d '(' -f 1 | xargs)" \
    'at java.lang.OutOfMemoryError.<init> at Questioned.fill'

  mkdir dumps
  exits 0 "$peep" run -XX:HeapDumpPath=dumps "${overflow[@]}"
  has out '^Dumping heap to dumps/java_pid[0-9]+.hprof'
  has <(ls dumps) '^java_pid[0-9]+.hprof$'
  echo precious >taken
  exits 0 "$peep" run -XX:HeapDumpPath=taken "${overflow[@]}"
  has out '^Unable to create taken: File exists$'
  equal "$(cat taken)" precious
  exits 0 "$peep" run -Xmx4m -cp "$jar" Questioned overflow
  is_empty out
}

# JDKs: every
test_the_program_can_switch_the_dump_on_out_of_memory() {
  cat >Switch.java <<'END'
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

public class Switch {
  public static void main(String[] args) {
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).setVMOption("HeapDumpOnOutOfMemoryError", args[0]);
    try {
      System.out.println(new long[1 << 24].length);
    } catch (OutOfMemoryError expected) {
      System.out.println("caught");
    }
  }
}
END
  exits 0 "$peep" run -Xmx16m -XX:+HeapDumpOnOutOfMemoryError Switch.java false
  equal "$(<out)" caught
  exits 0 "$peep" run -Xmx16m Switch.java true
  has out '^Heap dump file created'
}

# The program never notices.

# Prints the counters of a frame that is sent from now on, without the two that follow the clock.
fresh_counters() {
  local size
  size=$(stat -c %s run.frames)
  eventually has_grown run.frames $((size + 2 * 225))
  head -c $(((size / 225 + 2) * 225)) run.frames | tail -c 225 | "$peep" decode - --format json |
    jq -c 'del(.wall_time, .wait_time)'
}

has_grown() { (($(stat -c %s "$1") >= $2)); }

# JDKs: every
test_full_heap_answers_and_no_counter_changes() {
  arrange full -Xmx4m --stream run.frames --interval 20
  local before
  before=$(fresh_counters && "$peep" heap "$vm")
  equal "$(fresh_counters | jq '.heap_free < 200000')" true
  equal "$(why Questioned.Link '.paths[0] | [.root.field, .count > 100000]')" '["chain",true]'
  exits 0 "$peep" why "$vm" Class
  equal "$("$peep" why "$vm" --json | jq -r '.holders[0].holder')" Questioned.chain
  exits 0 "$peep" waste "$vm"
  exits 0 "$peep" report "$vm" r.json
  exits 0 "$peep" mark "$vm"
  exits 0 "$peep" why "$vm" --since-mark
  exits 0 "$peep" threads "$vm" --json
  exits 0 "$peep" dump "$vm" heap.hprof
  equal "$(fresh_counters && "$peep" heap "$vm")" "$before"
  let_go
}

# JDKs: every
test_asking_loads_no_class() {
  # Not arrange, which asks.
  mkfifo input
  exec {input}<>input
  "$peep" run -cp "$jar" Questioned 'timed park' <input >vm.out 2>vm.err &
  vm=$!
  eventually eval '"$peep" stat "$vm" --json 2>err | jq -en "input.threadsWaitIO == 1" >out 2>err'
  "$peep" mm "$vm" info classes >before.out
  exits 0 "$peep" threads "$vm"
  exits 0 "$peep" why "$vm" Object --subclasses
  local command
  for command in mark why waste; do exits 0 "$peep" $command "$vm"; done
  exits 0 "$peep" report "$vm" r.json
  exits 0 "$peep" dump "$vm" heap.hprof
  exits 0 "$peep" mm "$vm" info all
  exits 0 "$peep" mm "$vm" info classes
  diff before.out out
}

test_bad_requests_get_errors() {
  arrange leak
  exits 0 "$java" -XX:TieredStopAtLevel=1 "$here/../questions/RawClient.java" "$PEEP_DIR/$vm.sock" \
    '' 'why %' why 'why Session many' 'why Session 1 2' 'threads all' dump 'dump relative' 'dump /a%00b' \
    'holders x' 'holders 1 subclasses' 'waste 1 since-mark' 'mark twice' 'report now' 'heap bytes many' \
    "$(printf 'x%.0s' {1..5000})" heap
  equal "$(uniq -c out | xargs)" '15 error 1 dropped 1 ok'
  let_go
  is_empty vm.err
}

test_stopped_vm_is_explained() {
  arrange leak
  kill -STOP "$vm"
  exits 1 timeout 60 "$peep" why "$vm" Session
  has err "it is stopped \(kill -CONT $vm"
  kill -CONT "$vm"
  exits 0 "$peep" why "$vm" Session
  let_go
}

# Virtual threads

# thread NAME FILTER prints that of the thread in threads.out.
thread() { jq -c ".threads[] | select(.name == \"$1\") | $2" threads.out; }

scene_line() { grep -n "// $1\$" "$here/programs/VirtualScenes.java" | cut -d: -f1; }

# JDKs: 21 25
test_threads_show_virtual_threads() {
  local waits='[.state, [.holds[].kind], .waits_on.kind, .waits_for.name]' pinned='"monitor"' pinned_in_initializer='"monitor"'
  if ((jdk >= 25)); then pinned=null pinned_in_initializer='"native_frame"'; fi
  arrange 'virtual waits' -Djdk.virtualThreadScheduler.parallelism=10
  "$peep" threads "$vm" --json >threads.out
  equal "$(thread v-holder "$waits")" '["WAITING",["monitor","synchronizer"],null,null]'
  equal "$(thread v-blocked "$waits") $(thread p-blocked "$waits")" \
    '["BLOCKED",[],"monitor","v-holder"] ["BLOCKED",[],"monitor","v-holder"]'
  equal "$(thread v-queued "$waits") $(thread p-queued "$waits")" \
    '["WAITING",[],"synchronizer","v-holder"] ["WAITING",[],"synchronizer","v-holder"]'
  equal "$(thread v-waiting "$waits")" '["WAITING",[],"notification",null]'
  equal "$(thread v-sleeping '[.state, .virtual, .carrier, .pinned]')" '["TIMED_WAITING",true,null,null]'
  equal "$(thread v-initializing "$waits")" '["WAITING",["monitor","initialization","synchronizer"],null,null]'
  equal "$(thread v-spinning "$waits")" '["RUNNABLE",["monitor"],null,null]'
  local name
  for name in v-holder v-blocked v-waiting v-spinning; do equal "$name $(thread $name .pinned)" "$name $pinned"; done
  equal "$(thread v-initializing .pinned)" "$pinned_in_initializer"

  equal "$(thread v-spinning '[.stack[0].method, .stack[-1].method]')" '["spin","enter"]'
  equal "$(thread "$(thread v-spinning .carrier.name | xargs)" '[.carries.name, .stack[0].method, .holds]')" \
    '["v-spinning","enterSpecial",[]]'
  equal "$(jq -c '[.deadlocks[] | map(.name) | sort]' threads.out)" '[["p-crossed","v-crossed"],["p-mixed","v-mixed"]]'
  equal "$(jq -c '.virtual_threads | [.count, .starved]' threads.out)" '[10,false]'

  local virtual='\(virtual, Java id [0-9]+\)'
  exits 0 "$peep" threads "$vm"
  has out "^\"v-queued\" #[0-9]+ $virtual\$"
  has out "parking to wait for .*, held by \"v-holder\" #[0-9]+ $virtual\$"
  has out '- mounted on "ForkJoinPool-1-worker-[0-9]+" #[0-9]+, pinned by a '
  has out "^Deadlock: \"p-mixed\" #[0-9]+ waits for \"v-mixed\" #[0-9]+ $virtual, which waits for \"p-mixed\""
  equal "$(grep -c '^peep: deadlock' vm.err)" 2
  has vm.err "^  \"v-mixed\" $virtual waits for a .*ReentrantLock.NonfairSync, which \"p-mixed\" holds"
  let_go
}

# JDKs: 21 25
test_a_deadlock_that_closes_as_a_virtual_thread_unmounts_is_reported() {
  arrange 'virtual deadlock'
  equal "$(grep -c '^peep: deadlock' vm.err)" 1
  has vm.err '^  "v-second" \(virtual, Java id [0-9]+\) waits for a .*NonfairSync, which "v-first" '
  has vm.err $'^\tat java.util.concurrent.locks.ReentrantLock.lock'
}

# JDKs: 21 25
test_threads_tell_of_starvation() {
  local starved='^Starved: 2 virtual threads could run, but every carrier \(1\) is pinned'
  arrange 'virtual starved' -Djdk.virtualThreadScheduler.parallelism=1
  "$peep" threads "$vm" --json >threads.out
  equal "$(thread v-woken '[.state, .detail, .depth > 0]')" '["RUNNABLE","waiting for a carrier",true]'
  equal "$(thread v-new '[.state, .detail, .id, .depth]')" '["RUNNABLE","not yet run",null,0]'
  equal "$(jq -c .virtual_threads threads.out)" '{"count":3,"mounted":1,"awaiting_carrier":2,"omitted":0,"starved":true}'
  kill -QUIT "$vm"
  eventually grep -Eq "$starved" vm.out
  has vm.out '^"v-new" \(virtual, Java id [0-9]+\)$'
  exits 0 "$peep" dump "$vm" heap.hprof
  read_dump heap.hprof
  counts_are_peeps
}

# JDKs: 21 25
test_a_crowd_of_virtual_threads_is_grouped() {
  arrange 'virtual crowd'
  "$peep" threads "$vm" --json >threads.out
  equal "$(jq -c '[.threads[] | select(.virtual)] | [length, (map(1 + .alike) | add)]' threads.out)" '[101,600]'
  equal "$(jq -c '.virtual_threads | [.count, .omitted]' threads.out)" '[651,51]'
  equal "$(jq -c '.threads[] | select(.alike > 0) | [.alike, (.first_alike | length), .waits_for.name]' threads.out)" \
    '[499,5,"v-holder"]'
  equal "$(thread v-holder '[.holds[].kind]')" '["synchronizer"]'
  exits 0 "$peep" threads "$vm"
  has out '^   and 499 more with this state and stack:$'
  has out '^Not shown: 51 virtual threads '
  equal "$("$peep" threads "$vm" --ungrouped | grep -c '^"" #')" 650
}

# JDKs: 21 25
test_why_sees_the_frames_of_virtual_threads() {
  arrange 'virtual locals' -Djdk.trackAllThreads=false -Xms64m
  equal "$(why Unmounted '[.path_count, .strong.count, .strong.retained_bytes]')" '[1,3,3096]'
  equal "$(why Unmounted '.paths[0].steps[-1] | [.via, .frame.method, .frame.line, .thread.name[:8], .thread.virtual]')" \
    "[\"<local>\",\"keepUnmounted\",$(scene_line unmounted),\"v-keeper\",true]"
  equal "$(why Unmounted '.paths[0].steps[-2].retained_bytes > 1032')" true
  equal "$(why Mounted '.paths[0].root | [.kind, .frame.line, .thread.name]')" "[\"local\",$(scene_line mounted),\"v-pinned\"]"
  equal "$(why 'short[][][]' '[.paths[0].steps[-2:][] | .via, .frame.method]')" \
    '["<running class>","run","static VirtualScenes$Plugin.state",null]'
  equal "$(why Lost '[.count, .unreachable.count]')" '[1,1]'
  exits 0 "$peep" why "$vm" Unmounted
  has out '^ +a local of VirtualScenes.keepUnmounted\(VirtualScenes.java:[0-9]+\) in thread "v-keeper[0-2]" #[0-9]+ \(virtual, Java id'

  exits 0 "$peep" mm "$vm" info refs old stacks --json
  equal "$(jq '[.refs[] | select(.holder == "frame of VirtualScenes.keepUnmounted").count] | add' out)" 3
  equal "$(jq '[.refs[] | select(.holder | startswith("unmounted ")).count] | add' out)" 5
  exits 0 "$peep" mm "$vm" info refs old --json
  equal "$(jq '[.refs[] | select(.holder | endswith(" own roots")).count < 1000] | [length, all]' -c out)" '[1,true]'
  stack_bytes() { "$peep" mm "$vm" info areas --json | jq '.areas[] | select(.name == "stacks").bytes'; }
  local before
  before=$(stack_bytes)
  exits 0 "$peep" mm "$vm" collect full
  (($(stack_bytes) < before)) || fail "the frames of the lost thread took no room"
  equal "$(why Lost .count) $(why Unmounted .count) $(why 'short[][][]' .count)" '0 3 1'
}

# JDKs: 21 25
test_why_names_the_line_of_an_inlined_lambda() {
  arrange 'virtual lambdas'
  equal "$(why Inlined '[.paths[] | .count, .steps[-1].frame.line]')" "[1500,$(scene_line inlined)]"
}

# JDKs: 21 25
test_visualvm_reads_the_stacks_of_virtual_threads() {
  arrange 'virtual locals' -Xms64m
  exits 0 "$peep" dump "$vm" heap.hprof
  read_dump heap.hprof
  counts_are_peeps
  equal "$(grep -c "^local VirtualScenes.Unmounted VirtualScenes.keepUnmounted(VirtualScenes.java:$(scene_line unmounted))" out)" 3
  has out "^local VirtualScenes.Mounted VirtualScenes.keepMounted\(VirtualScenes.java:$(scene_line mounted)\)"
  # One line for each of the six, and none in a carrier's stack.
  equal "$(grep -c '^at java.lang.VirtualThread.run(' out)" 6
}
