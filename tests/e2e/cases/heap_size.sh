# shellcheck shell=bash disable=SC2154
# The heap's size and the processor count, under the flags, `ulimit` and a container's limits.
# JDKs by default: one

sized=(-cp "$jar" Sized)

# under OPTION KIB COMMAND... runs the command with that ulimit.
under() { (ulimit "$1" "$2" && exec "${@:3}"); }

figure() { counter "$1" out; }

# in_container BYTES QUOTA COMMAND... runs the command in a mount namespace of its own, in which a folder of plain
# files stands in for each tree of control groups.
in_container() {
  # shellcheck disable=SC2016
  unshare --map-root-user --mount bash -c '
    for tree in $(findmnt --noheadings --list --types cgroup,cgroup2 --output target); do
      mount --bind groups "$tree" || exit
    done
    echo "$1" | tee groups/memory.max >groups/memory.limit_in_bytes
    echo "$2 100000" >groups/cpu.max
    echo "$2" >groups/cpu.cfs_quota_us
    echo 100000 >groups/cpu.cfs_period_us
    exec "${@:3}"' bash "$@"
}

test_percentages_as_on_hotspot() {
  local flags words expected
  for flags in MaxRAM=100m MaxRAM=300m MaxRAM=2g 'MaxRAM=1g MaxRAMPercentage=62.5' 'MaxRAM=1g MaxRAMPercentage=1' \
    'MaxRAM=200m MinRAMPercentage=20' 'MaxRAM=1g MaxRAMFraction=2' 'MaxRAM=1g InitialHeapSize=400m' \
    'MaxRAM=1g MaxRAMPercentage=90 MaxHeapSize=32m' 'MaxRAM=1g MaxRAMPercentage=7.5e1' \
    'MaxRAM=1g MaxRAMPercentage=40 MaxRAMFraction=2'; do
    read -ra words <<<"$flags"
    exits 0 "$java" -XX:+UseSerialGC "${words[@]/#/-XX:}" "${sized[@]}" flag MaxHeapSize
    expected=$(figure MaxHeapSize)
    exits 0 "$peep" run "${words[@]/#/-XX:}" "${sized[@]}"
    is_empty err
    equal "$flags: $(figure max_mib)" "$flags: $((expected >> 20))"
  done
}

test_initial_percentage() {
  exits 0 "$peep" run -XX:MaxRAM=1g -XX:InitialRAMPercentage=12.5 "${sized[@]}"
  equal "$(figure total_mib)" 128
  exits 0 "$peep" run -XX:MaxRAM=1g -XX:InitialRAMPercentage=50 -Xmx100m "${sized[@]}"
  equal "$(figure total_mib)" 100
  exits 0 "$peep" run -XX:MaxRAM=1g -XX:InitialRAMPercentage=50 -Xms16m "${sized[@]}"
  equal "$(figure total_mib)" 16
}

test_bad_percentages() {
  local flag
  for flag in MaxRAMPercentage=101 MaxRAMPercentage=-1 MaxRAMPercentage=nan MinRAMPercentage=0 InitialRAMPercentage= \
    MaxRAM=0 MaxRAMFraction=0; do
    exits 1 "$peep" run "-XX:$flag" "${sized[@]}"
    has err "^peep: -XX:${flag%=*}"
  done
}

test_default_heap_fits_ulimit() {
  needs_plain_build
  local limit option kib
  for limit in '-v 5000000' '-d 2000000' '-v 800000' '-d 400000'; do
    read -r option kib <<<"$limit"
    exits 0 under "$option" "$kib" "$peep" run -XX:MaxRAM=64g "${sized[@]}"
    is_empty err
    (($(figure max_mib) > kib / 1024 / 7)) || fail "under $limit the heap is only $(figure max_mib) MiB"
  done
  exits 0 under -d 400000 "$peep" run "${sized[@]}" fill
  has out '^full$'
}

test_given_heap_under_ulimit() {
  needs_plain_build
  local size
  for size in 64 256; do
    exits 0 under -v 800000 "$peep" run "-Xmx${size}m" "${sized[@]}"
    equal "$(figure max_mib)" "$size"
  done
  exits 1 under -d 800000 "$peep" run -Xms1g "${sized[@]}"
  has err '^peep: -Xms: a heap of 1.0 GiB .*ulimit -d 800000'
  exits 1 under -v 800000 "$peep" run -Xmx1g "${sized[@]}"
  has err '^peep: -Xmx: a heap of 1.0 GiB .*ulimit -v 800000'
  exits 0 under -v 800000 "$peep" run "$(sed 's/.* //' err)" "${sized[@]}"
  exits 1 under -v 300000 "$peep" run "${sized[@]}"
  has err 'ulimit -v 300000. leaves the VM no room for a heap'
}

test_seeded_heap_under_ulimit() {
  needs_plain_build
  exits 0 under -v 12000000 "$peep" run --seed 1 --report roomy.json "${sized[@]}"
  equal "$(figure max_mib)" 4096
  has roomy.json '"outside": \[\]'
  local kib
  for kib in 3000000 4500000; do
    exits 0 under -v "$kib" "$peep" run --seed 1 --report tight.json "${sized[@]}"
    equal "$(figure max_mib)" 1024
    has tight.json '"outside": \["memory limit"\]'
  done
  exits 0 "$peep" run --seed 1 -XX:MaxRAMPercentage=50 "${sized[@]}"
  equal "$(figure max_mib)" 8192
}

test_container() {
  needs_plain_build
  local limits=($((600 << 20)) 50000)
  mkdir groups
  grep -q ' - cgroup' /proc/self/mountinfo || skip "no control groups are mounted"
  in_container "${limits[@]}" true || skip "a mount namespace cannot be made"

  exits 0 in_container "${limits[@]}" "$peep" run "${sized[@]}"
  equal "$(figure max_mib) $(figure processors)" '150 1'
  exits 0 in_container "${limits[@]}" "$peep" run -XX:MaxRAMPercentage=75 "${sized[@]}"
  equal "$(figure max_mib)" 450
  exits 0 in_container "${limits[@]}" "$peep" run --seed 1 "${sized[@]}"
  equal "$(figure max_mib) $(figure processors)" '256 4'

  local flag expected
  for flag in -XX:{+,-}UseContainerSupport; do
    exits 0 in_container "${limits[@]}" "$java" "$flag" "${sized[@]}" system
    expected=$(figure system_mib)
    exits 0 in_container "${limits[@]}" "$peep" run "$flag" "${sized[@]}" system
    equal "$(figure system_mib)" "$expected"
  done
  (($(figure max_mib) > 150)) || fail "the container's limit was not ignored"
  equal "$(figure processors)" "$(nproc)"
}
