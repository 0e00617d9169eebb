# shellcheck shell=bash disable=SC2154
# Running a .java file when the cache cannot be written, and interrupting its compile.
# JDKs by default: one

spare=$scratch/tmp/peep-classes-$(id -u)
cache=$XDG_CACHE_HOME/peep/classes
mkdir tmp
export TMPDIR=$scratch/tmp
echo 'class Hi { public static void main(String[] args) { System.out.println("hi"); } }' >Hi.java

says_hi() {
  exits 0 "$@" "$peep" run Hi.java
  equal "$(<out)" hi
}

count_in() { find "$1" -mindepth 1 -maxdepth 1 | wc -l; }

# Root can write to any folder, but not below a file.
test_unwritable_cache() {
  touch file
  says_hi env XDG_CACHE_HOME="$scratch/file"
  is_empty err
  equal "$(count_in "$spare") $(stat --format %a "$spare")" '1 700'
  says_hi env -u XDG_CACHE_HOME HOME="$scratch/file"
  says_hi env -u XDG_CACHE_HOME -u HOME
  equal "$(count_in "$spare")" 1
}

test_entry_that_a_cleaner_has_emptied() {
  local folder
  touch file
  for folder in "$XDG_CACHE_HOME" "$scratch/file"; do
    says_hi env XDG_CACHE_HOME="$folder"
    find "$cache" tmp -type f -delete
    says_hi env XDG_CACHE_HOME="$folder"
    equal "$(find "$cache" tmp -name Hi.class | wc -l)" 1
  done
}

test_cache_with_a_colon() { says_hi env XDG_CACHE_HOME="$scratch/a:b"; }

# The first disk has no room for the copy of the source, and the second none for the class.
test_full_disk() {
  mkdir cache
  unshare --map-root-user --mount mount -t tmpfs none cache || skip "a mount namespace cannot be made"
  local pages
  for pages in 0 1; do
    rm -rf tmp/*
    # shellcheck disable=SC2016
    says_hi unshare --map-root-user --mount bash -c '
      mount -t tmpfs -o "nr_blocks=$(($1 + 1))" none cache && echo >cache/filler && exec "${@:2}"' bash "$pages"
    is_empty err
    equal "$(count_in tmp/peep-classes-0)" 1
  done
}

# JDKs: every
test_compiles_under_ulimit() {
  if grep -q __asan_init "$peep"; then skip "this build has a sanitizer"; fi
  # shellcheck disable=SC2016
  says_hi bash -c 'ulimit -v 800000 && exec "$@"' bash
  is_empty err
}

has_ended() { [[ ! -e /proc/$1 ]] || grep -qs '^State:.Z' "/proc/$1/status"; }

# The compiler never finishes, since the file of its VM's options is a FIFO that nobody writes to.
interrupt_compile() {
  local status=0 compiler
  rm -f options
  mkfifo options
  JAVA_TOOL_OPTIONS=-XX:Flags=options env --default-signal=INT "$peep" run Hi.java >vm.out 2>vm.err &
  vm=$!
  exec 3>options # waits for the compiler to open it
  compiler=$(tr -d ' ' <"/proc/$vm/task/$vm/children")
  kill "-$1" "$vm"
  wait "$vm" || status=$?
  equal "$status" $((128 + $(kill -l "$1")))
  eventually has_ended "$compiler"
  exec 3>&-
}

test_interrupted_compile() {
  local signal
  for signal in INT TERM HUP; do
    interrupt_compile "$signal"
    equal "$(count_in "$cache")" 0
  done
  interrupt_compile KILL
  interrupt_compile KILL
  equal "$(count_in "$cache")" 1
  says_hi env
  equal "$(find "$cache" -maxdepth 1 -name '*.*')" ''
}
