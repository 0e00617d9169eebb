#!/usr/bin/env bash
# Cross-builds Peep for 64-bit Arm and runs the unit tests and the Java tests under qemu, or those that the arguments
# choose. PEEP_DEBIAN names the release that supplies the compiler, the libraries and the JDKs.
#
#   arm.sh [CTEST-ARGUMENT...]
set -euo pipefail
# shellcheck source=tests/platforms/root.sh
source "$(dirname "$0")/root.sh"

readonly qemu=/usr/bin/qemu-aarch64-static

# These are dev's packages, with Arm's copy of each library.
install_packages() {
  local package jdk tool build_packages packages=(g++-aarch64-linux-gnu libstdc++6:arm64 pkgconf:arm64 qemu-user-static)
  eval "$(sed -n '/^readonly build_packages=(/,/^)/{s/^readonly //;p}' dev)"
  local wanted
  wanted=$(declare -f install_packages && echo "${build_packages[*]}")
  [[ $(cat /root/installed 2>/dev/null) != "$wanted" ]] || return 0
  dpkg --add-architecture arm64
  apt-get update -qq
  for package in "${build_packages[@]}"; do
    # From Catch2 3 on, that package only names a compiled library's.
    if [[ $package == catch2 && $(apt-cache depends catch2) == *libcatch2-dev* ]]; then package=libcatch2-dev; fi
    if [[ $package == *-dev && $(apt-cache show "$package") != *'Architecture: all'* ]]; then package+=:arm64; fi
    packages+=("$package")
  done
  for jdk in $(apt-cache search --names-only '^openjdk-[0-9]+-jdk-headless$' | cut -d' ' -f1); do
    packages+=("$jdk" "$jdk:arm64")
  done
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${packages[@]}" >&2
  # Class files are the same on every processor, so they need not be made under emulation.
  for tool in /usr/lib/jvm/java-??-openjdk-arm64/bin/{javac,jar}; do
    ln --symbolic --force "${tool/arm64/amd64}" "$tool"
  done
  echo "$wanted" >/root/installed
}

# From Linux 6.7, a user namespace can have its own table of interpreters, so the rest of the machine sees no change.
emulate_arm_programs() {
  local elf_header='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
  local mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
  mount -t binfmt_misc none /mnt || fail "cannot mount binfmt_misc in a user namespace, which needs Linux 6.7"
  echo ":aarch64:M::$elf_header:$mask:$qemu:PF" >/mnt/register
  # qemu's default processor signs every return address, which takes it several times as long.
  export QEMU_CPU=neoverse-n1
  # By default qemu 10 cannot send SIGRTMAX - 2, with which the JDK interrupts I/O. The first two are glibc's.
  export QEMU_RTSIG_MAP='32 34 2,62 62 1'
}

build_and_test() {
  local homes=(/usr/lib/jvm/java-??-openjdk-arm64) targets
  read -ra targets <<<"$PEEP_TARGETS"
  (($# > 0)) || set -- --label-regex 'unit|java'
  PEEP_JDK_HOMES=$(IFS=: && echo "${homes[*]}") cmake -S . -B build -G Ninja --log-level=WARNING \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CROSSCOMPILING_EMULATOR=$qemu \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DPKG_CONFIG_EXECUTABLE=/usr/bin/aarch64-linux-gnu-pkg-config >&2
  ninja -C build -j "$PEEP_JOBS" "${targets[@]}" >&2
  LC_ALL=C.UTF-8 ctest --test-dir build --parallel "$PEEP_JOBS" --output-on-failure --no-tests=error "$@"
}

case ${PEEP_ARM_STAGE:-} in
  install) install_packages ;;
  test)
    emulate_arm_programs
    build_and_test "$@"
    ;;
  *)
    [[ $(uname -m) == x86_64 ]] || fail "this is for x86-64 machines. On Arm itself, run ./dev test"
    become_root "$@"
    open_root "arm-${PEEP_DEBIAN:=bookworm}" "$PEEP_DEBIAN"
    in_root -- PEEP_ARM_STAGE=install tests/platforms/arm.sh
    in_root --map-root-user -- PEEP_ARM_STAGE=test tests/platforms/arm.sh "$@"
    ;;
esac
