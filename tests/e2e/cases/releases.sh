# shellcheck shell=bash disable=SC2154
# Where the VM meets a JDK's launcher, its native libraries and its class file versions.
# JDKs by default: every

readonly vm_folder=${peep%/bin/peep}/lib/peep

# vm_symbols NM-ARGUMENT...
vm_symbols() { nm --dynamic "$@" | grep -Eo '\b(JVM|JNI|jio)_\w+' | sort --unique; }

# One that is missing stops the whole library from loading, or the process when it is first called.
test_the_vm_has_all_that_the_libraries_import() {
  # Debian's headless JDK has links to libraries that are not installed.
  local libraries
  mapfile -t libraries < <(find -L "$JAVA_HOME/lib" -maxdepth 1 -type f -name '*.so')
  vm_symbols --undefined-only "${libraries[@]}" >imported
  vm_symbols --defined-only "$vm_folder/libjvm.so" >exported
  has imported '^JVM_StartThread$'
  has imported '^JVM_GetManagement$'
  comm -23 imported exported >missing.out
  is_empty missing.out
}

test_the_launcher_of_another_jdk_is_refused() {
  needs_plain_build
  # The launcher and the VM find their JDK by where these files really are.
  cp --recursive --symbolic-link "$JAVA_HOME" other
  cp --remove-destination "$java" other/bin/java
  cp --remove-destination "$JAVA_HOME/lib/libjli.so" other/lib/libjli.so
  exits 0 other/bin/java "-XXaltjvm=$vm_folder" -version
  rm other/release
  echo 'JAVA_VERSION="22.0.1"' >other/release
  exits 1 other/bin/java "-XXaltjvm=$vm_folder" -version
  has err '/other is JDK 22\.0\.1, and Peep runs on OpenJDK 17, 21 or 25$'
}

# run_class_of FEATURE runs a class file that says that it is for that release.
run_class_of() {
  "${java%java}jar" --extract --file "$jar" Subject.class
  printf '%b' "\\x$(printf %x $(($1 + 44)))" | dd of=Subject.class bs=1 seek=7 conv=notrunc status=none
  exits 1 "$peep" run -cp . Subject
  has err "UnsupportedClassVersionError: Subject has been compiled by a more recent version .* up to $((jdk + 44))\\.0"
}

# JDKs: 17 21
test_a_class_that_is_too_new_names_the_jdk_for_it() {
  run_class_of $((jdk + 1))
  has err "^peep: a class file is for Java $((jdk + 1)), and this is JDK $jdk\\. .* peep run --jdk $((jdk + 4))\$"
  run_class_of 25
  has err 'JDK 25 would run it: peep run --jdk 25$'
}

test_a_class_that_is_too_new_for_any_jdk_says_how_to_compile_it() {
  run_class_of 26
  has err "^peep: a class file is for Java 26, .* compile with --release $jdk\$"
}
