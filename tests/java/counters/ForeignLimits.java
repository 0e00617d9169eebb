// jdk: 25+
// java-flags: --enable-native-access=ALL-UNNAMED
// gc-stress: off

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.ValueLayout.*;
import static support.Checks.expect;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import support.C;
import support.Checks;
import support.ChildVm;

/** What the foreign linker refuses, and what it must give back. HotSpot runs or crashes in these places. */
public class ForeignLimits {
  static final FunctionDescriptor CALLBACK = of(JAVA_INT, JAVA_INT);

  static void attempt(String what) {
    MemorySegment stub = C.stub(Arena.global(), CALLBACK, arguments -> 0);
    if (what.equals("thread")) {
      C.call(C.function("call_back_on_new_thread", ofVoid(ADDRESS)), stub);
    } else {
      MethodHandle critical = C.function("call_back_with_memory", of(JAVA_INT, ADDRESS, ADDRESS), Linker.Option.critical(true));
      C.call(critical, stub, MemorySegment.ofArray(new int[1]));
    }
  }

  static void expectRefusal(String what, String words, String... flags) throws Exception {
    Process child = ChildVm.start(List.of(flags), ForeignLimits.class, what);
    String output = new String(child.getInputStream().readAllBytes());
    expect(what + ": " + output, output.contains(words));
    expectEqual(what + "'s status", child.waitFor(), 1);
  }

  static void stubsAreReused() {
    Set<Long> addresses = new HashSet<>();
    for (int i = 0; i < 200; i++) {
      try (Arena arena = Arena.ofConfined()) {
        addresses.add(C.stub(arena, CALLBACK, arguments -> 0).address());
      }
    }
    expectBetween("addresses of stubs", addresses.size(), 1, 10);
  }

  /** Each level takes 32 KiB of a C stack of 4 to 8 MiB, which so runs out before the Java stack. */
  static void overflowCanBeCaught() {
    MethodHandle callBack = C.function("call_back_from_large_frame", of(JAVA_INT, ADDRESS, JAVA_INT));
    MemorySegment[] self = {null};
    self[0] = C.stub(Arena.global(), CALLBACK, arguments -> {
      try {
        return (int) callBack.invokeExact(self[0], (int) arguments[0] + 1);
      } catch (StackOverflowError e) {
        return arguments[0];
      }
    });
    expectBetween("depth", (int) C.call(callBack, self[0], 0), 50, 256);
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      attempt(args[0]);
      return;
    }
    expectRefusal("thread", "as from an OS thread that native code started");
    expectRefusal("critical", "an upcall from a critical function");
    expectRefusal("convention", "UnsupportedOperationException: Peep supports only", "-Djdk.internal.foreign.CABI=WIN_64");
    stubsAreReused();
    overflowCanBeCaught();
    Checks.finish();
  }
}
