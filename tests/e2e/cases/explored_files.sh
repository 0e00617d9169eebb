# shellcheck shell=bash disable=SC2154
# `peep explore` puts the user's files back, and never loses one.
# JDKs by default: one

prepare() {
  mkdir -p work/data
  printf mine >work/data/kept
  touch -d 2020-01-01 work/data/kept
}

# untidy STATUS METHOD
untidy() { exits "$1" env -C work "$peep" explore --strict --seeds 1..3 -cp "$jar" Untidy "$2"; }

files() { (cd work && find . -type f -printf '%p %s %TY\n' -o ! -name . -print | sort | paste -sd,); }

# JDKs: every
test_each_kind_of_change_is_undone() {
  local method
  prepare
  for method in backUp failToRename deleteAndReplace changeWithinFolder writeBySymbolicLink writeByHardLink setTime bindSocket \
    rotateAndCompress editAfterRename; do
    untidy 0 $method
    equal "$method: $(files)" "$method: ./data,./data/kept 4 2020"
  done
}

test_what_a_subprocess_has_moved_is_left() {
  local method
  for method in archiveBySubprocess archiveBeforeThreads; do
    rm -rf work
    prepare
    untidy 1 $method
    has err '^peep: /.*/work/archive/data is older than the search, and was moved or linked there by a subprocess'
    equal "$(files)" './archive,./archive/data,./archive/data/kept 4 2020'
  done
}

test_a_file_whose_place_is_taken_is_written_beside_it() {
  prepare
  printf theirs >work/other
  # Another name does not make the moved file spare.
  ln work/data/kept work/snapshot
  untidy 1 overwriteBySubprocess
  has err 'A file whose place was taken is now /.*/work/other\.saved$'
  equal "$(cat work/other work/other.saved)" minetheirs
}

test_a_pipe_comes_back() {
  prepare
  mkfifo work/pipe
  untidy 0 deletePipe
  [[ -p work/pipe ]]
}

test_a_file_is_saved_once_and_a_links_target_not_at_all() {
  prepare
  truncate -s 10M work/log
  truncate -s 257M work/large
  ln -s large work/latest
  untidy 0 appendBetweenRenames
  equal "$(stat -c %s work/log) $(readlink work/latest)" '10485760 large'
}

test_a_file_that_is_too_large_is_not_touched() {
  prepare
  truncate -s 257M work/large
  untidy 1 packLargeFile
  has err 'is about to change .*/work/large, which could not be put back: a search saves at most 256 MiB'
  equal "$(echo work/*)" 'work/data work/large'
}

test_after_a_broken_pipe() {
  prepare
  env -C work "$peep" explore --max-steps 1000000000000 -cp "$jar" Untidy moveAsideForLong >out 2>err &
  eventually test -e work/aside
  kill -PIPE $!
  wait $! || equal $? 141
  equal "$(files)" './data,./data/kept 4 2020'
}
