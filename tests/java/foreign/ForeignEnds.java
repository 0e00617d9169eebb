// jdk: 25+
// gc-stress: off

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.List;
import support.C;
import support.ChildVm;

/** An exception that leaves an upcall ends the VM, and so does System.exit in one. */
public class ForeignEnds {
  static void end(String how) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("the hook ran")));
    MethodHandle callBack = C.function("call_back", of(JAVA_INT, ADDRESS, JAVA_INT));
    MemorySegment stub = C.stub(Arena.global(), of(JAVA_INT, JAVA_INT), arguments -> {
      if (how.equals("exit")) {
        System.exit(7);
      }
      throw new ArithmeticException("as asked");
    });
    try {
      C.call(callBack, stub, 0);
    } finally {
      System.err.println("the downcall ended");
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      end(args[0]);
      return;
    }
    for (String how : List.of("throw", "exit")) {
      Process child = ChildVm.start(List.of("--enable-native-access=ALL-UNNAMED"), ForeignEnds.class, how);
      List<String> lines = child.inputReader().lines().toList();
      show(how, child.waitFor(), lines.stream().filter(line -> !line.matches("\tat (java|support).*")).toList());
    }
  }
}
