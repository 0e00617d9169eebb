#include "tools/launcher/source_compiler.h"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {
namespace {

using Catch::Contains;

std::string main_printing(const std::string& expression) {
  return "public static void main(String[] args) { System.out.print(" + expression + "); }";
}

class CompilerFixture {
 protected:
  // The rewritten command line suits any JVM, so HotSpot runs it.
  std::string run(JavaCommandLine command_line) const {
    compiler_.substitute_classes(command_line);
    Command command = command_line.words();
    command.insert(command.begin(), jdk_.java());
    return run_process(command).output;
  }

  testing::TempFolder folder_;
  testing::TempFolder cache_;
  testing::ScopedVariable no_class_path_{"CLASSPATH", ""};
  Jdk jdk_ = find_jdk();
  SourceCompiler compiler_{jdk_, PEEP_API_JAR, cache_.path()};
};

TEST_CASE_METHOD(CompilerFixture, "a source file in a package sees Peep's API and gets its arguments") {
  const std::string source = folder_.write(
      "my sources/App.java", "package a.b; class First {} public class App { " +
                                 main_printing("args[0] + com.sun.squawk.VM.Stats.NUM_STAT_VALUES") + " }");
  CHECK(run({{}, {source, "tags: "}}) == "tags: 25");
}

TEST_CASE_METHOD(CompilerFixture, "the cache is keyed by content") {
  const std::string source = folder_.write("App.java", "class App { " + main_printing("1") + " }");
  const CompiledSource first = compiler_.compile(source);

  const SourceCompiler without_javac({folder_ / "no-jdk", jdk_.version}, PEEP_API_JAR, cache_.path());
  CHECK(without_javac.compile(folder_.write("copy/App.java", testing::read_file(source))).classes == first.classes);

  folder_.write("App.java", "class App { " + main_printing("2") + " }");
  CHECK_THROWS_WITH(without_javac.compile(source), Contains("needs javac"));
  CHECK(run({{}, {source}}) == "2");
}

TEST_CASE_METHOD(CompilerFixture, "the user's class path is honoured, and a change in it compiles again") {
  const std::string source =
      folder_.write("App.java", "class App { " + main_printing("Lib.CONSTANT + Lib.field") + " }");
  for (const std::string constant : {"one", "three"}) {
    const std::string library = folder_.write(
        "Lib.java", "class Lib { static final String CONSTANT = \"" + constant + "\"; static String field = \"!\"; }");
    REQUIRE(run_process({jdk_.javac(), "-d", folder_ / "lib", library}).status == 0);
    CHECK(run({{{{"-cp", folder_ / "missing.jar:" + folder_ / "lib"}}}, {source}}) == constant + "!");
  }
}

TEST_CASE_METHOD(CompilerFixture, "the main class need not be named after the file") {
  CHECK(compiler_.compile(folder_.write("one.java", "class A {} class B { " + main_printing("1") + " }")).main_class ==
        "B");
  const std::string none = folder_.write("none.java", "class A {}");
  CHECK_THAT(testing::capture_stderr([&] { CHECK_THROWS(compiler_.compile(none)); }),
             Contains("cannot tell which class"));
}

TEST_CASE_METHOD(CompilerFixture, "a compile error is shown and leaves nothing in the cache") {
  const std::string source = folder_.write("App.java", "class App { int x = ; }");
  const std::string diagnostics = testing::capture_stderr(
      [&] { CHECK_THROWS_WITH(compiler_.compile(source), Contains("cannot compile " + source + " with JDK ")); });
  CHECK_THAT(diagnostics, Contains("App.java:1: error"));
  CHECK(cache_.entry_count() == 0);
  CHECK_THROWS_WITH(compiler_.compile(folder_ / "Missing.java"), Contains("Missing.java: No such file"));
}

}  // namespace
}  // namespace peep::tools
