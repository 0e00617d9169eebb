# shellcheck shell=bash disable=SC2154,SC2016
# The installed tree and the package, and the help that they carry.
# JDKs by default: one

readonly build_dir=${peep%/bin/peep} root=$here/../..

# Sets tree to an installation that has been moved since, and puts a link to its command on PATH.
install_and_move() {
  exits 0 cmake --install "$build_dir" --prefix first
  tree="$PWD/mes outils/pép 日本"
  mkdir "mes outils" links
  mv first "$tree"
  ln -s "../mes outils/pép 日本/bin/peep" links/peep
  PATH=$PWD/links:$PATH
}

commands() { "$peep" --help | sed -En '/^Options:/q; s/^  ([a-zA-Z]+).*/\1/p'; }

test_a_moved_tree_works_through_a_link() {
  install_and_move
  LC_ALL=C exits 0 peep run --stats "$tree/share/doc/peep/programs/TreeAllocator.java"
  has err '^objects_total_allocated +[1-9]'
  cmp "$root/LICENSE" "$tree/share/doc/peep/LICENSE"
  cmp "$root/docs/install.md" "$tree/share/doc/peep/docs/install.md"

  peep=links/peep
  LC_ALL=C start_vm --monitor -cp "$jar" Subject sleep
  grep -qF "$tree/lib/peep/libjvm.so" "/proc/$vm/maps"
  exits 0 curl --silent --fail --noproxy '*' "$(grep -ho 'http://127[^ ]*' vm.out vm.err)"
  has out '<html'
  release_vm
}

test_the_package_holds_a_working_tree() {
  if ! command -v dpkg; then return; fi
  exits 0 "$root/packaging/build-deb.sh" "$build_dir" .
  local package
  package=$(<out)
  exits 0 dpkg-deb --field "$package"
  has out '^Depends: openjdk-17-jdk-headless \| openjdk-21-jdk-headless \| openjdk-25-jdk-headless, .*libc6 .*libcpp-httplib'
  has out '^Recommends: libpfm4$'
  dpkg-deb --extract "$package" unpacked
  exits 0 ls unpacked/usr/share/{man/man1/peep.1.gz,bash-completion/completions/peep,zsh/vendor-completions/_peep}
  has unpacked/usr/share/doc/peep/copyright 'Chart.js'
  exits 0 unpacked/usr/bin/peep run -version
  has err '^Peep'
}

test_help_starts_with_run_and_an_example_that_works_anywhere() {
  equal "$(commands | head -n 4 | xargs)" 'run test explore ps'
  "$peep" --help | sed -n '/^Example:/,/^$/s/^  //p' >example.sh
  PATH=${peep%/*}:$PATH exits 0 bash -e example.sh
  equal "$(<out)" hi
  has err '^objects_total_allocated'
}

test_every_command_has_an_example_and_is_in_the_man_page() {
  install_and_move
  exits 0 mandoc -Tlint -Werror "$tree/share/man/man1/peep.1"
  mandoc -Tascii -Owidth=200 "$tree/share/man/man1/peep.1" | sed 's/.\x08//g' >page
  (($(commands | wc -l) >= 13))
  local command option
  for command in $(commands); do
    exits 0 peep "$command" --help
    sed -En '/^Examples?:/,$s/^  //p' out >examples
    has examples "^peep ${command/printHeapStats/heap}"
    if grep -vFxf <(sed 's/^ *//' page) examples; then fail "the man page lacks these examples"; fi
    sed -En "/^   peep $command /,/^ {7}Examples?:/p" page >section
    for option in $(peep --complete "$command" -- | cut -f1 | grep -vx -- --help); do
      has out "^  (-.,)?$option( |$)"
      has section "^ +(-., )?$option( |$)"
    done
  done
}

# completes EXPECTED WORD... compares what bash would offer for the last word. FILES stands for file names.
completes() {
  local COMP_WORDS=(peep "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=() files=()
  # shellcheck disable=SC2317  # It replaces the builtin, which works only during a real completion.
  compopt() { files=(FILES); }
  _peep peep "${COMP_WORDS[COMP_CWORD]}"
  equal "$(xargs <<<"${COMPREPLY[*]} ${files[*]}")" "$1"
}

test_bash_completion() {
  install_and_move
  # shellcheck source=/dev/null
  source "$tree/share/bash-completion/completions/peep"
  completes 'show stat' s
  completes heap h
  completes '--stats --stream' run --st
  completes '--seeds' explore --se
  completes 'bytes bytecodes' show run.json --view by
  completes 'csv json table' decode --format =
  completes 'alloc,throws alloc,time' run --profile alloc,t
  completes FILES run --stats ''
  completes FILES run Main --st
  completes FILES show --limit 3 ''
  completes "$jdk FILES" explore --jdk "$jdk"
  completes '' run --seed ''
  completes '' walk ''
  completes '' stat ''

  start_vm -cp "$jar" Subject sleep
  completes "$vm" why ''
  completes "$vm FILES" monitor ''
  completes FILES dump "$vm" ''
  completes 'collect check' mm "$vm" c
  completes 'partial full strings classes' mm "$vm" collect ''
  completes '' mm "$vm" walk ''
  release_vm
}

test_zsh_completion() {
  install_and_move
  start_vm -cp "$jar" Subject sleep
  touch some.json
  # Types each line into an interactive shell with a tab after it, and writes down what the line has become.
  cat >typist.zsh <<'EOF'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($FUNCTIONS $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'note() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N note; bindkey "^N" note; print READY$?'
zpty -r shell seen '*READY0*'
for line; do zpty -w -n shell "$line"$'\t\C-n'; done
zpty -w shell 'print DONE$?'
zpty -r shell seen '*DONE0*'
EOF
  FUNCTIONS=$tree/share/zsh/site-functions TERM=xterm exits 0 timeout 100 zsh -f typist.zsh \
    'peep expl' 'peep run --stat' 'peep show --view=thr' 'peep show so' 'peep threads '
  equal "$(sed 's/ $//' lines)" "peep explore
peep run --stats
peep show --view=throws
peep show some.json
peep threads $vm"
  release_vm
}

# greets FILE runs a source file with no cached classes, in the C locale.
greets() {
  rm -rf "$XDG_CACHE_HOME"
  LC_ALL=C exits 0 "$peep" run "$1" ñ
  equal "$(<out)" 'Größe 日本 2 ñ'
  exits 0 ls "$XDG_CACHE_HOME"/peep/classes/*/source/Größe.class
}

readonly greeter='public class Größe {
  public static void main(String[] words) {
    System.out.println(Größe.class.getName() + " 日本 " + "日本".length() + " " + words[0]);
  }
}'

# JDKs: every
test_a_source_file_from_windows_in_a_folder_with_accents() {
  mkdir 'mes données'
  printf '\xef\xbb\xbf%s\r\n' "${greeter//$'\n'/$'\r\n'}" >'mes données/Größe.java'
  greets 'mes données/Größe.java'
  cd 'mes données' || exit
  iconv -t UTF-16 <<<"$greeter" >'пример 1.JAVA'
  greets 'пример 1.JAVA'
}

test_a_source_file_in_another_encoding_is_refused() {
  printf '\xef\xbb\xbfclass A {\n  public static void main(String[] a) { System.out.println("caf\xe9"); }\n}\n' >A.java
  exits 1 "$peep" run A.java
  has err '^A.java:2: error: unmappable character \(0xE9\)'
  has err 'save it as UTF-8'
}

test_a_program_in_ascii_keeps_its_locale() {
  echo 'class L { public static void main(String[] a) { System.out.println(System.getenv("LC_ALL")); } }' >L.java
  LC_ALL=C exits 0 "$peep" run --report é.json L.java
  equal "$(<out)" C
  has é.json counters
  LC_ALL=xx_XX.UTF-8 exits 0 "$peep" run L.java é
  equal "$(<out)" C.UTF-8
}
