# shellcheck shell=bash
# A Debian system in a folder, with a copy of the checkout in /peep. It is kept between runs, with its build and its
# ccache. Whatever it needs mounted is mounted in a private namespace, so the folder can be removed at any time.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
readonly checkout roots=${PEEP_ROOTS:-/var/cache/peep-roots}

say() { echo "$(basename "$0"): $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Takes the script's arguments.
become_root() {
  ((EUID != 0)) || return 0
  command -v sudo >/dev/null || fail "debootstrap and chroot need root"
  exec sudo --preserve-env=PEEP_ROOTS,PEEP_JOBS,PEEP_DEBIAN,PEEP_TARGETS "$0" "$@"
}

# Prints the mirror from which this machine takes Debian. If there is none, debootstrap has its own default.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p
}

# open_root NAME RELEASE makes the system if need be, sets `root` to its folder, and brings its /peep up to date.
open_root() {
  local release=$2 tool
  for tool in debootstrap rsync; do
    command -v $tool >/dev/null || fail "$tool is missing. On Debian: apt-get install debootstrap rsync"
  done
  root=$roots/$1
  mkdir -p "$root"
  exec {lock}>"$root.lock"
  flock --nonblock "$lock" || fail "another run is using $root"

  if [[ ! -d $root/peep ]]; then
    say "installing Debian $release in $root"
    # shellcheck disable=SC2046 # There may be no mirror.
    unshare --mount debootstrap --variant=minbase "$release" "$root" $(debian_mirror) >"$root.log" ||
      fail "debootstrap failed: see $root.log"
    # No package may start a server.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    # A company's proxy may have an authority of its own.
    [[ ! -d /usr/local/share/ca-certificates ]] ||
      cp --recursive /usr/local/share/ca-certificates "$root/usr/local/share/"
  fi
  cp --dereference /etc/hosts /etc/resolv.conf "$root/etc/"
  apt-config dump | grep -E '^Acquire::(https?::|Check-)' >"$root/etc/apt/apt.conf.d/99host" || true
  # Files are compared by content, so that a change of branch or of checkout builds only what differs.
  rsync --recursive --links --perms --checksum --delete --exclude=/.git --filter=':- .gitignore' \
    "$checkout/" "$root/peep/"
}

# in_root [UNSHARE-OPTION...] -- COMMAND... runs the command in /peep, with an environment of its own.
in_root() {
  local options=()
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  # shellcheck disable=SC2016 # The inner shell expands them.
  unshare --mount "${options[@]}" sh -ec '
    for folder in dev proc sys; do mount --rbind "/$folder" "$0/$folder"; done
    exec chroot "$0" "$@"' "$root" \
    env --ignore-environment --chdir=/peep HOME=/root PATH=/usr/sbin:/usr/bin TERM="${TERM:-dumb}" \
    PEEP_JOBS="${PEEP_JOBS:-$(nproc)}" PEEP_TARGETS="${PEEP_TARGETS:-}" "$@" {lock}>&-
}
