# shellcheck shell=bash disable=SC2154
# What the commands write is whole, or leaves the old file in place and fails with the cause.
# JDKs by default: one

sample=$here/../tools/reports/sample.json

# Every format of this report is larger than the one block that `with_little_room` allows.
write_large_report() {
  jq '.methods += [range(3000) | {class: "shop.C\(. * 7919)", name: "m\(. * .)"}] | .stacks += [range(3000) | [0, . + 6]] |
    .profiles.alloc += [range(3000) | {stack: (. + 5), line: ., class: "int[]", objects: 1, bytes: (. * 8)}]' \
    "$sample" >large.json
}

with_little_room() (ulimit -f 1 && exec "$@")

# Root may write in any folder.
as_ordinary_user() {
  if ((EUID == 0)); then setpriv --bounding-set=-dac_override "$@"; else "$@"; fi
}

test_failed_write_keeps_the_old_file() {
  write_large_report
  mkdir folder
  echo old >folder/kept
  ln -s kept folder/link
  local format name
  for format in table json folded pprof html; do
    local show=("$peep" show large.json --format "$format")
    [[ $format != table ]] || show+=(--all)
    for name in kept link new; do
      exits 1 with_little_room "${show[@]}" -o folder/$name
      equal "$(<err)" "peep: cannot write folder/$name: File too large"
    done
    equal "$(ls -A folder)" $'kept\nlink'
    equal "$(<folder/kept)" old
    exits 0 "${show[@]}" -o whole
    "${show[@]}" | cmp - whole
  done
}

test_links_and_modes_stay() {
  "$peep" show "$sample" >expected
  mkdir folder
  echo old >folder/kept
  chmod 604 folder/kept
  ln -s kept folder/link
  ln -s folder/link chain
  ln -s absent folder/dangling
  local long
  long=$(printf 'n%.0s' {1..255})
  umask 027
  for name in chain folder/dangling "$long"; do
    exits 0 "$peep" show "$sample" -o "$name"
    cmp "$name" expected
  done
  equal "$(stat -c '%F %a' chain folder/{link,dangling,kept,absent} | paste -sd,)" \
    'symbolic link 777,symbolic link 777,symbolic link 777,regular file 604,regular file 640'
  ln -s loop loop
  exits 1 "$peep" show "$sample" -o loop
  has err 'cannot write loop: Too many levels of symbolic links'
  exits 1 "$peep" show "$sample" -o folder
  has err 'cannot write folder: it is a directory'
  exits 1 "$peep" show "$sample" -o nowhere/file
  has err 'cannot write nowhere/file: No such file'
}

test_pipes_and_descriptors() {
  "$peep" show "$sample" >expected
  "$peep" show "$sample" -o /dev/stdout | cmp - expected
  { echo before && "$peep" show "$sample" -o /dev/stdout && echo after; } >both
  equal "$(<both)" "before"$'\n'"$(<expected)"$'\n'"after"
  mkfifo fifo
  "$peep" show "$sample" -o fifo &
  cmp fifo expected
  wait $!
  [[ -p fifo ]]
  exec 3<>removed
  rm removed
  "$peep" show "$sample" -o /dev/fd/3
  cmp - expected <&3
}

test_file_in_a_closed_folder() {
  write_large_report
  mkdir closed
  seq 100000 >closed/kept
  chmod a-w closed
  as_ordinary_user true || skip 'cannot give up the right to write anywhere'
  exits 1 as_ordinary_user "$peep" show "$sample" -o closed/new
  has err 'cannot write closed/new: Permission denied'
  for report in "$sample" large.json; do
    exits 0 as_ordinary_user "$peep" show "$report" --all -o closed/kept
    "$peep" show "$report" --all | cmp - closed/kept
  done
  chmod u+w closed
  chmod a-w closed/kept
  exits 1 as_ordinary_user "$peep" show "$sample" -o closed/kept
  has err 'cannot write closed/kept: Permission denied'
}

test_full_standard_output() {
  "$peep" run --stream run.frames -version 2>/dev/null
  cp "$sample" r.json
  local call words status
  for call in --help --version --man-page 'show --help' 'show r.json' 'show r.json --format pprof' 'diff r.json r.json' \
    'decode run.frames'; do
    read -ra words <<<"$call"
    status=0
    "$peep" "${words[@]}" >/dev/full 2>err || status=$?
    equal "$call: $status $(<err)" "$call: 1 peep: cannot write the output: No space left on device"
  done
}
