# shellcheck shell=bash disable=SC2154
# Choosing a JDK.
# JDKs by default: one

readonly cmake_module=$here/../../cmake/Jdks.cmake
echo 'class V { public static void main(String[] a) { System.out.println(Runtime.version().feature()); } }' >V.java

# make_jdk FOLDER VERSION makes one whose commands fail.
make_jdk() {
  mkdir -p "$1"/{bin,include}
  echo "JAVA_VERSION=\"$2\"" >"$1/release"
  printf '#!/bin/sh\nexit 9\n' | tee "$1/bin/java" >"$1/bin/javac"
  chmod +x "$1"/bin/*
  touch "$1/include/jni.h"
}

# configure STATUS ARGUMENT... runs the build's search for JDKs alone.
configure() {
  mkdir -p project
  # shellcheck disable=SC2016
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(P NONE)' "include([[$cmake_module]])" \
    'message("builds with ${PEEP_JDK_FEATURE}; has ${PEEP_JDKS}; 21 is at ${PEEP_JDK_HOME_21}")' >project/CMakeLists.txt
  exits "$1" cmake --fresh -G Ninja -S project -B project "${@:2}"
}

test_another_java_is_passed_over() {
  make_jdk other 22.0.1
  local home
  for home in "$PWD/other" "$PWD/missing"; do
    JAVA_HOME=$home PATH=$home/bin:$PATH exits 0 "$peep" run V.java
    equal "$(<out)" "$jdk"
    PEEP_JDK_HOMES=${java%/bin/java} JAVA_HOME=$home PATH=$home/bin:$PATH configure 0
    has err '^builds with (17|21|25);'
  done
}

test_the_build_finds_each_version() {
  local version
  for version in 17.0.1 21 22.0.1 25.0.1; do make_jdk "$version" "$version"; done
  export PEEP_JDK_HOMES=$PWD/25.0.1:$PWD/22.0.1:$PWD/21:$PWD/17.0.1
  configure 0
  has err "^builds with 17; has 17;21;25; 21 is at $(realpath 21)\$"
  configure 0 -DPEEP_JDK_HOME="$PWD/25.0.1"
  has err '^builds with 25; has 17;21;25;'
  configure 1 -DPEEP_JDK_HOME="$PWD/22.0.1"
  has <(xargs <err) 'Peep needs a JDK 17, 21 or 25, and .*/22.0.1 is not one'
}

# JDKs: every
test_by_version_or_by_folder() {
  local choice
  for choice in "$jdk" "$JAVA_HOME"; do
    PEEP_JDK_HOMES=${java%/bin/java} JAVA_HOME='' exits 0 "$peep" run --jdk "$choice" V.java
    equal "$(<out)" "$jdk"
  done
}

test_a_missing_version_says_what_there_is() {
  make_jdk other 22.0.1
  # Hides every real JDK.
  # shellcheck disable=SC2016
  local hidden=(unshare --map-root-user --mount bash -c '
    for folder in $(sed -n "s/^PEEP_JDK_HOME_[0-9]*:PATH=//p" "${1%/bin/peep}/CMakeCache.txt") /usr/lib/jvm; do
      [[ ! -d $folder ]] || mount -t tmpfs none "$folder" || exit
    done
    PATH=/nowhere PEEP_JDK_HOMES= JAVA_HOME=$PWD/other exec "$@"' bash)
  unshare --map-root-user --mount mount -t tmpfs none other || skip "a mount namespace cannot be made"
  exits 1 "${hidden[@]}" "$peep" run --jdk 21 V.java
  has err 'found no JDK 21 in JAVA_HOME, in PEEP_JDK_HOMES, on PATH, under /usr/lib/jvm'
  has err "^  22.0.1 at $PWD/other\$"
  has err 'openjdk-21-jdk-headless \(Debian 13, not 12\).* --jdk HOME'
  exits 1 "${hidden[@]}" "$peep" run --jdk 17 V.java
  has err 'openjdk-17-jdk-headless \(Debian 12, not 13\)'
  exits 1 "${hidden[@]}" "$peep" run V.java
  has err 'found no JDK 17, 21 or 25 '
}

# JDKs: every
test_a_replay_keeps_the_jdk() {
  exits 1 "$peep" explore "$programs/races/LostUpdate.java"
  tail -n 1 out >replay.sh
  has replay.sh " --jdk $jdk "
  # Another JDK has become the first choice.
  make_jdk other "$((jdk == 17 ? 21 : 17))"
  PEEP_JDK_HOMES=${java%/bin/java} JAVA_HOME=$PWD/other exits 1 bash replay.sh
  has err AssertionError
}

# JDKs: 17 21
test_a_class_that_is_too_new_names_its_jdk() {
  "${java}c" V.java
  # Java 25's major version is 69.
  printf '\x45' | dd of=V.class bs=1 seek=7 conv=notrunc status=none
  exits 1 "$peep" run -cp . V
  has err UnsupportedClassVersionError
  has err "^peep: a class file is for Java 25, and this is JDK $jdk. .*--jdk 25$"
}
