# shellcheck shell=bash disable=SC2154,SC2016
# Running a program from its source, as the JDK's own launcher does.
# JDKs by default: every

readonly main='public static void main(String[] args)'

# write FILE LINE...
write() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# prints TEXT ARGUMENT... holds for Peep.
prints() {
  exits 0 "$peep" run "${@:2}"
  equal "$(<out)" "$1"
}

# both_print TEXT ARGUMENT... holds for HotSpot too.
both_print() {
  exits 0 "$java" -XX:TieredStopAtLevel=1 "${@:2}"
  equal "$(<out)" "$1"
  prints "$@"
}

# both_refuse REGEX ARGUMENT...
both_refuse() {
  exits 1 "$java" -XX:TieredStopAtLevel=1 "${@:2}"
  exits 1 "$peep" run "${@:2}"
  has err "$1"
  is_empty out
}

says() { echo "$main { System.out.println($1); }"; }

# Which class runs

# JDKs: 17
test_the_namesake_comes_first() {
  write App.java "class First { $(says 1) }" "public class App { $(says 2) }"
  prints 2 App.java
}

# JDKs: 21 25
test_the_first_class_comes_first() {
  write App.java "class Zebra extends Base {}" "class Base { $(says 1) }" "public class App { $(says 2) }"
  both_print 1 App.java
}

# JDKs: 25
test_the_namesake_comes_second() {
  write App.java 'class First { private void main() {} }' 'class Other { void main() { IO.println(1); } }' \
    'class App { void main() { IO.println(2); } }'
  both_print 2 App.java
}

test_the_only_main_runs_where_the_launcher_gives_up() {
  write App.java 'package not.here;' 'class First {}' "class Second { $(says 2) }"
  prints 2 App.java
  write Two.java 'class First {}' "class Second { $(says 2) }" "class Third { $(says 3) }"
  both_refuse 'cannot tell which class of Two.java' Two.java
}

# JDKs: 21 25
test_the_file_keeps_its_name() {
  write 'my app+.java' "public class App { $main {" \
    'System.out.println(new Error().getStackTrace()[0].getFileName());' \
    'System.out.println(System.getProperty("jdk.launcher.sourcefile")); } }'
  both_print "my app+.java"$'\n'"$(pwd -P)/my app+.java" 'my app+.java'
}

# The language

# JDKs: 21
test_instance_main_is_a_preview() {
  write Hi.java 'String word = "hi";' 'void main() { System.out.println(word); }'
  both_print hi --enable-preview --source 21 Hi.java
  prints hi --enable-preview Hi.java
  is_empty err
  both_refuse 'unnamed classes are a preview feature' Hi.java
  write Named.java 'class Named { void main() {} }'
  both_refuse 'Main method not found in class Named' Named.java
}

# JDKs: 25
test_compact_source_file() {
  write Hi.java 'List<String> words = List.of("hi");' \
    'void main(String[] args) { IO.println(words + args[0] + getClass().getName()); }'
  both_print '[hi]!Hi' Hi.java '!'
}

# JDKs: 25
test_preview_features() {
  write App.java 'void main() { long big = 300; IO.println(big instanceof byte); }'
  both_print false --enable-preview App.java
  is_empty err
  JDK_JAVA_OPTIONS=--enable-preview both_print false App.java
  JAVA_TOOL_OPTIONS=--enable-preview both_print false App.java
  both_refuse 'preview feature' App.java
}

test_source_level() {
  write App.java "class App { $(says 'new Point(1)') }" 'record Point(int x) {}'
  both_print 'Point[x=1]' --source=16 App.java
  both_refuse 'records are not supported in -source 11' --source 11 App.java
  both_refuse "cannot compile App.java with JDK $jdk" --source "$((jdk + 1))" App.java
}

# JDKs: 21 25
test_source_level_limits_the_library() {
  write App.java "class App { $(says 'java.util.List.of(1).getFirst()') }"
  both_refuse 'cannot find symbol' --source 17 App.java
}

test_a_script_goes_to_the_launcher() {
  write greet '#!/usr/bin/env -S java --source 17' \
    "class One { $(says 'System.getProperty("jdk.launcher.sourcefile") + One.class.getClassLoader().getClass().getModule()') }" \
    "class Two { $(says 2) }"
  exits 0 "$java" -XX:TieredStopAtLevel=1 --source 17 greet
  has out 'greetmodule jdk.compiler$'
  prints "$(<out)" --source 17 greet
}

test_options_for_javac_in_the_environment() {
  write App.java 'class App { public static void main(String[] args) throws Exception {' \
    'System.out.println(App.class.getMethod("main", String[].class).getParameters()[0].isNamePresent()); } }'
  prints false App.java
  JDK_JAVAC_OPTIONS="-d 'no where' -parameters" prints true App.java
  write options '# -parameters'
  JDK_JAVAC_OPTIONS=@options prints false App.java
  write options "\"-para\\" '  meters"'
  JDK_JAVAC_OPTIONS=@options prints true App.java
  JDK_JAVAC_OPTIONS=-wrong exits 1 "$peep" run App.java
  has err 'invalid flag: -wrong'
  JDK_JAVAC_OPTIONS='"-g' exits 1 "$peep" run App.java
  has err 'unmatched quote in JDK_JAVAC_OPTIONS'
}

test_options_for_java_in_the_environment() {
  write App.java "class App { $(says 'Subject.class.getName() + jdk.internal.misc.VM.isBooted() + System.getProperty("word")') }"
  write options '--add-exports java.base/jdk.internal.misc=ALL-UNNAMED'
  JDK_JAVA_OPTIONS="-cp '$jar' @options" both_print Subjecttruenull App.java
  write App.java "class App { $(says 'System.getProperty("word")') }"
  JDK_JAVA_OPTIONS="--source $jdk --enable-preview -Dword=\"it's so\"" both_print "it's so" App.java
}

test_libraries_and_modules() {
  mkdir lib
  cp "$jar" lib
  write App.java "class App { $(says 'Subject.class.getName() + jdk.internal.misc.VM.isBooted()') }"
  both_print Subjecttrue -cp 'lib/*' --add-modules ALL-DEFAULT --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED App.java
}

# Several files

# JDKs: 17 21
test_other_files_are_not_compiled() {
  write App.java "class App { $(says Helper.WORD) }"
  write Helper.java 'class Helper { static final String WORD = "one"; }'
  both_refuse 'cannot find symbol' App.java
}

# JDKs: 25
test_several_files() {
  write src/shop/App.java 'package shop;' 'import shop.parts.*;' 'class App { void main() throws Exception {' \
    'IO.println(Helper.word() + new String(App.class.getResourceAsStream("note.txt").readAllBytes()).strip()); } }'
  write src/shop/parts/Helper.java 'package shop.parts;' 'public class Helper { public static String word() { return Deep.WORD; } }'
  write src/shop/parts/Deep.java 'package shop.parts;' 'class Deep { static final String WORD = "one"; }'
  write src/shop/note.txt '!'
  write src/shop/Unused.java 'this is not Java'
  both_print 'one!' src/shop/App.java

  write src/shop/parts/Deep.java 'package shop.parts;' 'class Deep { int WORD = ; }'
  exits 1 "$peep" run src/shop/App.java
  has err 'src/shop/parts/Deep.java:2: error'
  printf 'package shop.parts; class Deep { static final String WORD = "caf\xe9"; }' >src/shop/parts/Deep.java
  exits 1 "$peep" run src/shop/App.java
  has err 'Deep.java:1: error: unmappable character'
}

# JDKs: 25
test_the_cache_follows_the_other_files() {
  entries() { find "$XDG_CACHE_HOME/peep/classes" -name launch | wc -l; }
  write a/App.java 'import java.util.*;' "class App { $(says 'Helper.WORD + new Stack()') }"
  write a/Helper.java 'class Helper { static final String WORD = "one"; }'
  prints 'one[]' a/App.java
  cp -a a b
  sed -i s/one/two/ a/Helper.java
  touch -r b/Helper.java a/Helper.java
  prints 'two[]' a/App.java
  prints 'two[]' a/App.java
  prints 'one[]' b/App.java
  equal "$(entries)" 2
  write a/Stack.java 'record Stack() {}'
  prints 'twoStack[]' a/App.java
  rm a/Helper.java
  exits 1 "$peep" run a/App.java
}

# JDKs: 25
test_classes_that_only_reflection_reaches() {
  write App.java 'void main() throws Exception {' 'IO.println(Class.forName("more.Plugin$Part").getName());' \
    'ServiceLoader.load(Runnable.class).forEach(Runnable::run);' 'IO.println("Broken"); }'
  write more/Plugin.java 'package more;' 'class Plugin { class Part {} }'
  write Job.java 'public class Job implements Runnable { public void run() { IO.println("job"); } }'
  write META-INF/services/java.lang.Runnable 'Job # the only one'
  write Broken.java 'class Broken {'
  both_print $'more.Plugin$Part\njob\nBroken' App.java
  has err 'the class Broken is left out'
}

# JDKs: 25
test_a_source_tree_that_is_a_module() {
  write src/module-info.java 'module shop { requires java.logging; }'
  write src/shop/App.java 'package shop;' 'class App { void main() throws Exception {' \
    'IO.println(new Helper().getClass().getModule() + " " + App.class.getResourceAsStream("note.txt").read()); } }'
  write src/shop/Helper.java 'package shop;' 'class Helper {}'
  write src/shop/note.txt A
  both_print 'module shop 65' src/shop/App.java
}

# JDKs: 25
test_a_module_has_packages_that_the_code_does_not_use() {
  write src/module-info.java 'module shop { opens shop.data; exports shop.api; }'
  write src/shop/App.java 'package shop;' \
    "class App { $(says 'App.class.getResource("data/note.txt") != null && App.class.getModule().isExported("shop.api")') }"
  write src/shop/api/Unused.java 'package shop.api;' 'public class Unused {}'
  write src/shop/data/note.txt A
  both_print true src/shop/App.java
}

# JDKs: 25
test_accents_in_any_file() {
  write App.java "class App { $(says 'Helper.size()') }"
  local name
  for name in Größe 'Gr\u00f6\u00dfe'; do
    write Helper.java "class Helper { static int size() { return $name.class.getName().length(); } }" "class $name {}"
    LC_ALL=C both_print 5 App.java
  done
}

# Class files that are out of date

# write_plugged_app writes src/shop/App.java, which prints its version and the class that its argument names.
write_plugged_app() {
  write src/shop/App.java 'package shop;' 'class App { void main(String[] args) throws Exception { IO.print("old ");' \
    'try { IO.println(Class.forName(args[0]).getConstructor().newInstance()); }' \
    'catch (ClassNotFoundException missing) { IO.println("none"); } } }'
  write src/shop/Plug.java 'package shop;' 'public class Plug { public String toString() { return "old"; } }'
  "${java}c" -J-XX:TieredStopAtLevel=1 -d old src/shop/*.java
  sed -i s/old/new/ src/shop/*.java
}

# JDKs: 25
test_class_files_in_the_tree_never_run() {
  write_plugged_app
  cp -r old/shop src
  prints 'new none' src/shop/App.java shop.Plug
  rm src/shop/Plug.java
  both_print 'new none' src/shop/App.java shop.Plug
}

# JDKs: 25
test_class_files_in_a_module_never_run() {
  write_plugged_app
  write src/module-info.java 'module shop {}'
  cp old/shop/App.class src/shop
  both_print 'new none' src/shop/App.java shop.Missing
  cp old/shop/Plug.class src/shop
  prints 'new none' src/shop/App.java shop.Plug
}

# JDKs: 25
test_the_tree_comes_before_the_class_path() {
  write_plugged_app
  both_print 'new new' -cp old src/shop/App.java shop.Plug
  "${java%java}jar" --create --file old.jar -C old .
  echo 'not Java' >>src/shop/Plug.java
  prints 'new none' -cp old.jar src/shop/App.java shop.Plug
  has err 'the class shop.Plug is left out'
}
