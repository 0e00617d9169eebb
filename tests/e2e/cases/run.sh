# shellcheck shell=bash disable=SC2154
# `peep run`, `peep decode` and `peep heap`.
# JDKs by default: one

subject=(-cp "$jar" Subject)
readonly heap_heading=$'^Class:\t Count: \t Bytes:$' token_row=$'^Subject\\$Token: \t123 \t1968$'

# start_receiver ADDRESS sets receiver to its pid, and address to where it listens.
start_receiver() {
  "$peep" decode --listen "$1" --format json >frames.out 2>receiver.err &
  receiver=$!
  eventually grep -qs 'listening on' receiver.err
  address=$(sed -n 's/.*listening on //p' receiver.err)
}

run_sample() {
  exits 0 "$peep" run "$programs/$1.java"
  is_empty err
}

# Samples

test_sample_perf_meter() {
  run_sample PerfMeter
  has out '^compute +[0-9]+% +[0-9]+% +0% +[0-9]+ +[0-9]+ +[1-9][0-9]*$'
  has out '^allocate +[0-9]+% +[0-9]+% +0% +[0-9]+ +[1-9][0-9]{4,} '
  has out '^sleep +[0-9]+% +[0-9]+% +[1-9][0-9]*% '
}

# JDKs: every
test_sample_producer_consumer() {
  run_sample ProducerConsumer
  has out '^ +1 +200010000 +[34][0-9]{4} +[1-9]'
  has out '^ +1000 +200010000 +[0-9]{2,3} +[1-9]'
}

test_sample_dining_philosophers() {
  run_sample DiningPhilosophers
  has out '^Forks picked up: +20000$'
  has out '^Threads made: +5$'
  has out '^Contended entries: +[1-9]'
}

# JDKs: every
test_sample_exception_storm() {
  run_sample ExceptionStorm
  has out '^indexing past the end +20000 +20000 +[1-9]'
  has out '^a reused exception +20000 +20000 +0$'
  has out '^through three finallys +20000 +80000 +0$'
}

test_sample_tree_allocator() {
  run_sample TreeAllocator
  has out '^a full collection( +[0-9]+){4} +[1-9][0-9]* +[0-9]+$'
  has out '^Nodes built: 4356143$'
}

test_sample_leak() {
  run_sample Leak
  has out $'^Leak\\$Session: \t100 \t1600$'
}

test_sample_leak_watched() {
  "$peep" run "$programs/Leak.java" forever >vm.out 2>vm.err &
  vm=$!
  eventually grep -qs "peep why $vm Session\$" vm.out
  exits 0 "$peep" printHeapStats "$vm"
  has out $'^Leak\\$Session: \t[0-9]{3,} '
}

test_sample_stats_sender() {
  run_sample StatsSender
  has out '^ +5( +[1-9][0-9]{4,}){3}$'
}

# A kernel checks its own answer.
kernel() {
  exits 0 "$peep" run -cp "$jar" "$1"
  has out "^$1 [0-9]+ [1-9][0-9]*\$"
}

# Launching

test_arguments() {
  exits 0 "$peep" run "${subject[@]}" echo 'two words' '' --stats é
  equal "$(<out)" 'echo|two words||--stats|é'
  is_empty err
}

# JDKs: every
test_jar() {
  exits 0 "$peep" run -jar "$jar" echo hello
  equal "$(<out)" 'echo|hello'
}

# JDKs: every
test_exit_statuses() {
  exits 7 "$peep" run "${subject[@]}" exit 7
  exits 1 "$peep" run "${subject[@]}" fail
  has err '^Exception in thread "main" java.lang.IllegalStateException: expected$'
  has err 'at Subject.main\(Subject.java:[0-9]+\)$'
  exits 1 "$peep" run -cp "$jar" Missing
  has err 'Could not find or load main class Missing'
  exits 2 "$peep" run --no-such-option "${subject[@]}" echo
  is_empty out
}

# JDKs: every
test_stock_launcher() {
  local altjvm
  altjvm=-XXaltjvm=$(dirname "$peep")/../lib/peep
  exits 0 "$java" "$altjvm" -Xpeep:stats "${subject[@]}" collect 2
  equal "$(counter full_gc_count err)" 2
  exits 1 "$java" "$altjvm" -Xpeep:no-such-option "${subject[@]}" echo
  has err no-such-option
  is_empty out
}

# Surefire 2 shows nothing of a fork's output but the events of its protocol. X is an error, with three texts.
test_surefire_is_told_of_a_refusal() {
  cp "$jar" surefirebooter1.jar
  local booter=(-jar "$PWD/surefirebooter1.jar" echo started)
  exits 1 "$peep" run -XX:StartFlightRecording=a,b "${booter[@]}"
  has out '^X,0(,peep: -XX:StartFlightRecording=a\\002Cb: Peep does not support this option){3}$'
  has err '^peep: -XX:StartFlightRecording=a,b: '
  exits 1 "$peep" run --add-modules=absent "${booter[@]}"
  has out '^X,0,peep: [^,]*FindException: Module absent not found,'
  exits 0 "$peep" run "${booter[@]}"
  equal "$(<out)" 'echo|started'
}

# JDKs: every
test_heap_limits() {
  local total most
  exits 0 "$peep" run -Xms24m -Xmx48m "${subject[@]}" heap
  read -r total most <out
  ((total >= 24 && total <= 48)) || fail "the heap starts at $total MiB"
  equal "$most" 48
  exits 0 "$peep" run -Xms4m -Xmx48m "${subject[@]}" allocate 40
  equal "$(<out)" 40
  exits 1 "$peep" run -Xmx32m "${subject[@]}" allocate 40
  has err 'OutOfMemoryError: Java heap space'
}

# Output at exit

test_stats() {
  exits 0 "$peep" run --stats "${subject[@]}" collect 3
  is_empty out
  equal "$(grep -Ec '^[a-z_]+ +[0-9]+' err)" 25
  equal "$(counter full_gc_count err)" 3
}

# JDKs: every
test_stats_however_the_program_ends() {
  exits 7 "$peep" run --stats "${subject[@]}" exit 7
  has err '^objects_total_allocated +[1-9]'
  exits 1 "$peep" run --stats "${subject[@]}" fail
  has err '^throw_count +[1-9]'

  local status=0
  start_vm --stats "${subject[@]}" sleep
  kill -TERM "$vm"
  wait "$vm" || status=$?
  equal "$status" 143
  has vm.err '^objects_total_allocated +[1-9]'
}

test_report() {
  exits 0 "$peep" run --report report.json --stats "${subject[@]}" collect 3
  has report.json '"format": 1,'
  equal "$(counter full_gc_count report.json)" 3
  equal "$(counter bytes_total_allocated report.json)" "$(counter bytes_total_allocated err)"
}

test_a_reports_name_may_hold_the_pid() {
  start_vm --report 'r-%p-%%p-%d.json' "${subject[@]}" sleep
  exits 0 "$java" "-XXaltjvm=$(dirname "$peep")/../lib/peep" '-Xpeep:report=r-%p-%%p-%d.json' "${subject[@]}" echo
  release_vm
  has "r-$vm-%p-%d.json" '"format": 1,'
  equal "$(find . -regex '\./r-[0-9]+-%p-%d\.json' | wc -l)" 2
}

test_two_vms_cannot_share_a_report() {
  mkdir reports
  ln -s reports folder-link
  ln -s reports/r.json file-link
  start_vm --report reports/r.json "${subject[@]}" sleep
  local path
  for path in reports/r.json "$PWD/reports/../reports//r.json" folder-link/r.json file-link; do
    exits 1 "$peep" run --report "$path" "${subject[@]}" echo
    has err "^peep: cannot write the report $path: another VM, with pid $vm, .*%p"
    is_empty out
  done
  equal "$(ls -A reports)" ''
  exits 0 "$peep" run --report reports/other.json "${subject[@]}" echo
  exits 0 "$peep" run --report r.json "${subject[@]}" echo
  release_vm
  exits 0 "$peep" run --report file-link "${subject[@]}" echo
  equal "$(ls -A reports)" $'other.json\nr.json'
}

test_one_of_many_vms_that_start_together_gets_the_report() {
  local i
  for i in 1 2 3 4; do "$peep" run --report r.json "${subject[@]}" sleep </dev/null >$i.out 2>&1 & done
  for i in 1 2 3 4; do eventually grep -Eqs 'ready|another VM' $i.out; done
  equal "$(cat ./?.out | grep -c ready)" 1
  touch release
  wait
}

# The program also opens and closes the report's folder, which ends some kinds of lock.
test_a_killed_vm_and_its_subprocess_leave_the_report_free() {
  local child
  start_vm --report r.json "${subject[@]}" parent
  child=$(sed -n 's/^child //p' vm.out)
  exits 1 "$peep" run --report r.json "${subject[@]}" echo
  kill -KILL "$vm"
  wait "$vm" || true
  exits 0 "$peep" run --report r.json "${subject[@]}" echo
  kill "$child"
}

test_vms_may_share_a_device_or_a_pipe_for_their_reports() {
  local path
  mkfifo pipe
  exec 3<>pipe
  for path in /dev/null /dev/stdout pipe; do
    rm -f release vm.out
    start_vm --report $path "${subject[@]}" sleep
    exits 0 "$peep" run --report $path "${subject[@]}" echo
    release_vm
  done
}

test_heap_stats() {
  exits 0 "$peep" run --heap-stats "${subject[@]}" collect 1
  cat out err >both.out
  has both.out "$heap_heading"
  has both.out "$token_row"
}

test_log_gc() {
  exits 0 "$peep" run --log gc "${subject[@]}" collect 3
  is_empty out
  equal "$(grep -c 'Pause Full' err)" 3
}

# Streams

test_stream_to_file() {
  exits 0 "$peep" run --stream run.frames --interval 3600000 --report report.json "${subject[@]}" collect 3
  equal "$(wc -c <run.frames)" $((2 * 225))
  exits 0 "$peep" decode run.frames --format json
  equal "$(counter full_gc_count <(head -n 1 out))" 0
  equal "$(counter full_gc_count out)" 3
  equal "$(counter branch_count out)" "$(counter branch_count report.json)"
}

# Frames must arrive while the program runs, and the last must hold the totals.
stream_to_socket() {
  start_receiver "$1"
  start_vm --stream "$address" --interval 10 --report report.json "${subject[@]}" "$2"
  eventually has_lines 5 frames.out
  release_vm
  wait "$receiver"
  has frames.out '"bytes_total_allocated": [1-9]'
  equal "$(counter bytes_total_allocated frames.out)" "$(counter bytes_total_allocated report.json)"
}

test_stream_to_tcp() { stream_to_socket tcp://127.0.0.1:0 spin; }

test_stream_to_unix_socket() { stream_to_socket unix:frames.sock sleep; }

test_unopenable_destinations() {
  local option
  for option in --stream=missing/run.frames --stream=unix:missing.sock --report=missing/report.json; do
    exits 1 "$peep" run "$option" "${subject[@]}" echo
    has err "cannot .*${option#*=}"
    is_empty out
  done
}

test_receiver_goes_away() {
  start_receiver unix:frames.sock
  start_vm --stream "$address" --interval 10 "${subject[@]}" sleep
  eventually has_lines 1 frames.out
  kill "$receiver"
  wait "$receiver" || true
  release_vm
  has vm.err 'dropped [1-9][0-9]* of [0-9]+ frames .*went away'
}

# Asking a running VM

walk_running_vm() {
  start_vm "${subject[@]}" "$1"
  exits 0 "$peep" printHeapStats "$vm"
  has out "$heap_heading"
  has out "$token_row"
  exits 0 "$peep" heap "$vm" --instances
  equal "$(head -n 1 out)" 'Instances in heap:'
  has out "$token_row"
  release_vm
  equal "$(<vm.out)" $'ready\nreleased'
  equal "$(ls -A "$PEEP_DIR")" ''
}

test_walk_busy_vm() { walk_running_vm spin; }

# JDKs: every
test_walk_sleeping_vm() { walk_running_vm sleep; }

test_walk_other_process() {
  exits 1 "$peep" printHeapStats $$
  has err 'not a Peep VM'
  is_empty out
}

# Deadlocks

# reports_deadlock KIND WHAT: the program goes on, and the cycle is reported once.
reports_deadlock() {
  exits 0 "$peep" run "${subject[@]}" deadlock "$1"
  equal "$(<out)" 'carried on'
  equal "$(grep -c '^peep: deadlock' err)" 1
  has err "^  \"first\" waits for $2, which \"second\""
  has err '^  "second" waits for .*, which "first"'
  has err $'^\tat Deadlocks'
}

# JDKs: every
test_deadlock_of_monitors() { reports_deadlock monitors 'a java.lang.Object'; }

# JDKs: every
test_deadlock_of_a_lock_and_a_monitor() { reports_deadlock mixed 'a java.util.concurrent.locks.ReentrantLock.*'; }

# JDKs: every
test_deadlock_of_initializers() { reports_deadlock classes 'Deadlocks.Egg'; }

# JDKs: every
test_timed_waits_are_no_deadlock() {
  exits 0 "$peep" run "${subject[@]}" deadlock timed
  is_empty err
}
