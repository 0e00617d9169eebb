// jdk: 25+
// java-flags: --enable-native-access=ALL-UNNAMED

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import support.C;
import support.Garbage;
import support.Threads;

/** Critical functions, which are given the Java heap itself. */
public class ForeignCritical {
  static final Linker.Option HEAP = Linker.Option.critical(true);
  static volatile boolean done;

  static void arrays() {
    FunctionDescriptor type = ofVoid(ADDRESS, ADDRESS, JAVA_LONG);
    MethodHandle memmove = C.function("memmove", type, HEAP);
    long[] longs = {1, 2, 3, 4};
    byte[] bytes = new byte[10];
    C.call(memmove, MemorySegment.ofArray(bytes).asSlice(1), MemorySegment.ofArray(longs).asSlice(8), 9L);
    show("heap to heap", bytes);
    C.call(memmove, MemorySegment.ofArray(longs).asSlice(16), Arena.ofAuto().allocateFrom(JAVA_LONG, -7), 8L);
    show("native to heap", longs);

    MemorySegment heap = MemorySegment.ofArray(bytes);
    attempt("not critical", () -> C.call(C.function("memmove", type), heap, heap, 0L));
    attempt("no heap access", () -> C.call(C.function("memmove", type, Linker.Option.critical(false)), heap, heap, 0L));
    show("no pointers", C.call(C.function("next_int", of(JAVA_INT, JAVA_INT), Linker.Option.critical(false)), 1));
  }

  static void onTheStack() {
    FunctionDescriptor type = of(JAVA_INT, ADDRESS, ADDRESS);
    byte[] text = new byte[40];
    Object[] arguments = new Object[12];
    arguments[0] = MemorySegment.ofArray(text);
    arguments[1] = MemorySegment.ofArray(("%s,".repeat(10) + '\0').getBytes());
    for (int i = 0; i < 10; i++) {
      type = type.appendArgumentLayouts(ADDRESS);
      arguments[2 + i] = MemorySegment.ofArray(("-" + i + '\0').getBytes()).asSlice(i % 2);
    }
    int length = (int) C.call(C.function("sprintf", type, HEAP, Linker.Option.firstVariadicArg(2)), arguments);
    show("on the stack", new String(text, 0, length));
  }

  static void errno() {
    Linker.Option capture = Linker.Option.captureCallState("errno");
    int[] state = new int[3];
    C.call(C.function("fail_with", of(JAVA_INT, JAVA_INT), HEAP, capture), MemorySegment.ofArray(state).asSlice(4), 61);
    show("errno", state);
    MethodHandle ldiv = C.function("ldiv", of(MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG), JAVA_LONG, JAVA_LONG), HEAP, capture);
    MemorySegment result = (MemorySegment) C.call(ldiv, Arena.ofAuto(), MemorySegment.ofArray(state), 47L, 5L);
    show("with a struct", result.toArray(JAVA_LONG));
  }

  static void whileAnotherThreadCollects() throws InterruptedException {
    MethodHandle fill = C.function("fill_slowly", ofVoid(ADDRESS, JAVA_INT), HEAP);
    Thread collector = Threads.start(() -> {
      while (!done) {
        Garbage.collect(0);
        Thread.yield();
      }
    });
    for (int round = 0; round < 3; round++) {
      Garbage.leaveGap();
      int[] values = new int[8];
      C.call(fill, MemorySegment.ofArray(values), values.length);
      show("unmoved", values);
    }
    done = true;
    collector.join();
  }

  public static void main(String[] args) throws InterruptedException {
    arrays();
    onTheStack();
    errno();
    whileAnotherThreadCollects();
  }
}
