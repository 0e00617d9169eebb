# shellcheck shell=bash
# What the end-to-end tests share. Each case runs in a scratch folder of its own.

scratch=$(mktemp -d)
cd "$scratch" || exit
export LC_ALL=C.UTF-8 PEEP_DIR=$scratch/peep XDG_CACHE_HOME=$scratch/cache

clean_up() {
  local result=$? job file
  for job in $(jobs -pr); do kill -KILL "$job" || true; done
  if ((result != 0)); then
    for file in out err ./*.out ./*.err; do
      if [[ -s $file ]]; then printf -- '--- %s\n%s\n' "$file" "$(tail -n 40 "$file")"; fi
    done
  fi
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() {
  echo "SKIPPED: $*" >&2
  exit 77
}

# exits STATUS COMMAND... runs the command with its output in the files out and err.
exits() {
  local expected=$1 status=0
  shift
  "$@" </dev/null >out 2>err || status=$?
  ((status == expected)) || fail "$* exited with $status, not $expected"
}

# has FILE REGEX
has() { grep -Eq -- "$2" "$1" || fail "no line of $1 matches: $2"; }

is_empty() { [[ ! -s $1 ]] || fail "$1 is not empty"; }

equal() { [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"; }

# eventually COMMAND... retries for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never happened: $*"
    sleep 0.05
  done
}

# counter NAME FILE prints the counter's last value in a table or in JSON.
counter() { sed -En "s/(^|.*\")$1\"?:? +([0-9]+).*/\2/p" "$2" | tail -n 1; }

# has_lines COUNT FILE
has_lines() { (($(wc -l <"$2") >= $1)); }
