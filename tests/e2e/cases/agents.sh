# shellcheck shell=bash disable=SC2154
# Agents: real ones, native ones, and what they do to counts. tests/java/agents/ compares the rules with HotSpot's.
# JDKs by default: one

readonly jars=/usr/share/java
readonly mockito=classes:$jars/mockito-core.jar:$jars/byte-buddy.jar:$jars/byte-buddy-agent.jar:$jars/objenesis.jar
native_agent=$(dirname "$jar")/libnative_agent.so

# compile CLASS-PATH CLASS... takes them from agents/, for the oldest Java that each library can read.
compile() {
  local sources=("${@:2}" Price)
  sources=("${sources[@]/#/$here/agents/}")
  "$JAVA_HOME/bin/javac" --release 11 -g -Xlint:all,-path,-classfile -Werror -cp "$1" -d classes "${sources[@]/%/.java}"
}

compile_with_mockito() {
  compile "$mockito" "$@"
  mkdir classes/mockito-extensions
  echo mock-maker-inline >classes/mockito-extensions/org.mockito.plugins.MockMaker
}

# on_hotspot ARGUMENT... keeps the output in hotspot.out. A system's libraries are as old as its own JDK.
on_hotspot() {
  "$java" "$@" >hotspot.out 2>hotspot.err && return
  ((jdk > 17)) || fail "HotSpot cannot run $*"
  skip "this system's library does not support JDK $jdk"
}

# agent_jar FILE MANIFEST-LINE...
agent_jar() {
  printf '%s\n' "${@:2}" >manifest
  "$JAVA_HOME/bin/jar" --create --file "$1" --manifest manifest
}

churning_agent() { agent_jar churn.jar 'Premain-Class: ChurningAgent' 'Can-Retransform-Classes: true'; }

# JDKs: every
test_jacoco_records_hotspots_probes() {
  "$JAVA_HOME/bin/jar" --extract --file "$jars/org.jacoco.agent.jar" jacocoagent.jar
  compile "$jars/org.jacoco.core.jar" Probes
  local vm program=(-cp "$jar" TreeMaps)
  on_hotspot -javaagent:jacocoagent.jar=destfile=hotspot.exec "${program[@]}"
  exits 0 "$peep" run --report run.json -javaagent:jacocoagent.jar=destfile=peep.exec "${program[@]}"
  for vm in hotspot peep; do
    "$java" -cp "classes:$jars/org.jacoco.core.jar:$jars/asm-all.jar" Probes $vm.exec | grep -v '^sun/' >$vm.probes
  done
  has hotspot.probes '^TreeMaps .*true'
  diff hotspot.probes peep.probes
  has <(jq -r '.run.agents[]' run.json) '^org\.jacoco\..*PreMain$'

  # Its own work at exit depends on its options.
  local options
  for options in first.exec second.exec,sessionid=of_quite_another_length; do
    exits 0 "$peep" run --seed 1 --profile bytecodes --skip jacocoagent.jar --report ${options%%.*}.json \
      -javaagent:jacocoagent.jar=destfile=$options -jar "$jar" exit 0
  done
  exits 0 "$peep" diff first.json second.json
  has err "differ in their agents' options"
}

# JDKs: every
test_aspectj_weaves_at_load() {
  compile "$jars/aspectjweaver.jar" Woven
  mkdir classes/META-INF
  echo '<aspectj><aspects><aspect name="Woven"/></aspects><weaver/></aspectj>' >classes/META-INF/aop.xml
  local program=(--add-opens java.base/java.lang=ALL-UNNAMED "-javaagent:$jars/aspectjweaver.jar" -cp classes Woven)
  on_hotspot "${program[@]}"
  exits 0 "$peep" run -- "${program[@]}"
  equal "$(<out)" 6
}

# JDKs: every
test_a_jar_starts_its_own_agent() {
  mkdir classes
  cat >Own.java <<'END'
public class Own {
  static long size;

  public static void agentmain(String arguments, java.lang.instrument.Instrumentation instrumentation) {
    size = instrumentation.getObjectSize(new long[10]);
  }

  public static void main(String[] args) {
    System.out.println(size);
  }
}
END
  "$JAVA_HOME/bin/javac" -d classes Own.java
  agent_jar own.jar 'Main-Class: Own' 'Launcher-Agent-Class: Own'
  "$JAVA_HOME/bin/jar" --update --file own.jar -C classes .
  exits 0 "$peep" run --report run.json -jar own.jar
  equal "$(<out)" 96
  equal "$(jq -c .run.agents run.json)" '["Own"]'
}

# JDKs: every
test_a_native_agent_is_told_what_is_lacking() {
  exits 0 "$peep" run --report run.json "-agentpath:$native_agent" -jar "$jar" exit 0
  equal "$(paste -sd, out)" 'retransforming 0,tagging 98,breakpoints 98,started 1 96,JVMTI_ERROR_NOT_AVAILABLE,sees Subject ca,unloaded'
  has err 'capability can_tag_objects, which Peep lacks'
  has err 'event Breakpoint, which Peep lacks'
  has err 'function GetAllThreads, which Peep lacks'
  equal "$(jq -c .run.agents run.json)" '["libnative_agent.so"]'
}

test_an_agent_that_cannot_start_is_named() {
  agent_jar plain.jar 'Main-Class: Subject'
  local option reason
  while IFS='|' read -r option reason; do
    exits 1 "$peep" run "$option" -jar "$jar" exit 0
    has err "$reason"
  done <<END
-javaagent:absent.jar=options|agent 'absent.jar': No such file
-javaagent:plain.jar|agent 'plain.jar': it must be a jar whose manifest names a Premain-Class
-agentpath:$native_agent=fail|libnative_agent.so': its Agent_OnLoad returned 7
-agentlib:absent|agent 'absent': libabsent.so: cannot open
-agentlib:zip|libzip.so has no Agent_OnLoad
END
}

test_transforming_is_linkage_and_diff_warns() {
  churning_agent
  local run=("$peep" run --seed 1 --profile 'alloc,bytecodes') program=(-cp "$jar" SmallRecords)
  exits 0 "${run[@]}" --report plain.json "${program[@]}"
  exits 0 "${run[@]}" --report agent.json -javaagent:churn.jar "${program[@]}"
  # shellcheck disable=SC2016
  equal "$(jq -c '[.profiles.alloc[] | select(.class == "ChurningAgent$Waste") | .linkage] | unique' agent.json)" '[true]'
  exits 0 "${run[@]}" --report busy.json -javaagent:churn.jar=SmallRecords "${program[@]}"
  # shellcheck disable=SC2016
  equal "$(jq -c '[.profiles.alloc[] | select(.class == "ChurningAgent$Waste") | .linkage] | unique' busy.json)" '[true]'
  exits 0 "$peep" diff plain.json agent.json
  has err 'differ in agents .*: none in plain.json, ChurningAgent in agent.json'
  exits 0 "$peep" diff agent.json agent.json
  is_empty err
}

# Frames leave their optimised code thousands of times in the one run, and never in the other.
test_redefinition_changes_no_count_of_optimised_code() {
  churning_agent
  local kernel warm_up
  for kernel in Streams LocksAndThrows InterfaceDispatch; do
    for warm_up in 20 2000000000; do
      exits 0 "$peep" run --seed 1 --warm-up $warm_up --profile alloc,bytecodes,throws --report run.json \
        "-javaagent:churn.jar=$kernel.*|java.util.(ArrayList|stream.Sink).*" -cp "$jar" $kernel
      has err '^rounds [1-9][0-9]+$'
      { cut -d' ' -f1,2 out && "$peep" show run.json --view bytecodes --format folded | sort &&
        "$peep" show run.json --view bytes --format folded | sort; } >$warm_up.counts
    done
    diff 20.counts 2000000000.counts
  done
}

# With no profile, whose instructions would keep the sites apart.
test_optimised_code_sees_a_redefinition_just_when_plain_code_does() {
  agent_jar loops.jar 'Premain-Class: RedefinedLoops' 'Can-Redefine-Classes: true'
  local seed program=(-javaagent:loops.jar -cp "$jar" RedefinedLoops)
  for seed in 1 2 3 4; do
    "$peep" run --seed $seed --warm-up 2000000000 "${program[@]}" >plain.out
    has plain.out '^loop 1[0-9]{6}$'
    exits 0 "$peep" run --seed $seed --print-code RedefinedLoops.atLoopHeader "${program[@]}"
    has err '^\| RedefinedLoops.java:[0-9]+ in RedefinedLoops.Leaf.step'
    diff plain.out out
  done
}

# JDKs: every
test_a_jar_that_the_run_writes_does_not_move_its_counts() {
  local round
  for round in 1 2 3 4; do
    exits 0 "$peep" run --seed 1 --stats -cp "$jar" FreshJars
    counter branch_count err >$round.count
    has $round.count '^[1-9]'
    diff 1.count $round.count
    equal "$(<out)" '40 entries, and real times: true'
  done
}

# Mockito attaches Byte Buddy's agent through a child process, unless the VM may attach to itself.
test_mockito_mocks_a_hot_final_class_and_repeats() {
  compile_with_mockito Mocking
  on_hotspot -cp "$mockito" Mocking
  local in_process name
  for in_process in false true; do
    for name in first second third; do
      exits 0 "$peep" run --seed 1 --profile alloc,bytecodes --report $name.json \
        -Djava.io.tmpdir=. -Djdk.attach.allowAttachSelf=$in_process -cp "$mockito" Mocking
      diff hotspot.out out
      equal "$(jq -c '.run | [.agents, .disturbed]' $name.json)" '[["net.bytebuddy.agent.Installer"],[]]'
      exits 0 "$peep" diff first.json $name.json
      exits 0 "$peep" diff $name.json first.json
    done
  done
}

test_explore_finds_a_race_among_mocks() {
  compile_with_mockito MockedRace
  on_hotspot -cp "$mockito" MockedRace locked
  exits 1 "$peep" explore -Djava.io.tmpdir=. -cp "$mockito" MockedRace
  has out 'AssertionError: total 7'
  exits 0 "$peep" explore --seeds 1..20 -Djava.io.tmpdir=. -cp "$mockito" MockedRace locked
}
