// jdk: 21+
// preview: on
// java-flags: --enable-native-access=ALL-UNNAMED

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import support.C;
import support.Garbage;
import support.Output;

/** Numbers and pointers, down and up, in registers and on the stack; variadic calls; errno. */
@SuppressWarnings("restricted")
public class ForeignScalars {
  static final Arena ARENA = Arena.global();

  static MemorySegment toC(String text) {
    return ARENA.allocate(text.length() + 1).copyFrom(MemorySegment.ofArray(text.getBytes()));
  }

  static String fromC(MemorySegment text, Object length) {
    return new String(text.asSlice(0, (int) length).toArray(JAVA_BYTE));
  }

  static void scalar(ValueLayout layout, Object... values) {
    String name = layout.carrier().getName();
    MethodHandle next = C.function("next_" + name, of(layout, layout));
    MethodHandle widen = C.function("widen_" + name, of(JAVA_DOUBLE, layout));
    MethodHandle back = C.function("back_" + name, of(JAVA_DOUBLE, ADDRESS, layout));
    MemorySegment stub = C.stub(ARENA, of(layout, layout), arguments -> C.call(next, arguments));
    for (Object value : values) {
      show(name, C.call(next, value), C.call(widen, value), C.call(back, stub, value));
    }
  }

  static void upperHalves() throws Throwable {
    long[] widened = {0, 1, 2, 3, 4, 55};
    int result = (int) C.function("dirty_int", of(JAVA_INT)).invokeExact();
    show("dirty result", result, widened[result]);
    MemorySegment stub = C.stub(ARENA, of(JAVA_INT, JAVA_INT), arguments -> (int) widened[(int) arguments[0]]);
    show("dirty argument", C.call(C.function("back_dirty_int", of(JAVA_INT, ADDRESS)), stub));
  }

  static void many() {
    FunctionDescriptor type = of(JAVA_FLOAT);
    List<Object> values = new ArrayList<>();
    for (int n = 1; n <= 5; n++) {
      type = type.appendArgumentLayouts(JAVA_BYTE, JAVA_FLOAT, JAVA_INT, JAVA_DOUBLE, JAVA_LONG);
      values.addAll(List.of((byte) -n, n + 0.5f, -1000 * n, n + 0.25, (long) n << 40));
    }
    FunctionDescriptor withPointer = type.insertArgumentLayouts(0, ADDRESS);
    MemorySegment text = ARENA.allocate(400);
    values.add(0, text);
    show("many", fromC(text, C.call(C.function("print_many", withPointer.changeReturnLayout(JAVA_INT)), values.toArray())));
    values.set(0, C.stub(ARENA, type, arguments -> {
      show("many, up", arguments);
      return -1.5f;
    }));
    show("and back", C.call(C.function("back_many", withPointer), values.toArray()));
  }

  static void print(String format, Object... values) {
    FunctionDescriptor type = of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS);
    MemorySegment text = ARENA.allocate(2000);
    List<Object> arguments = new ArrayList<>(List.of(text, text.byteSize(), toC(format)));
    for (Object value : values) {
      MemoryLayout layout = switch (value) {
        case Integer i -> JAVA_INT;
        case Long l -> JAVA_LONG;
        case Double d -> JAVA_DOUBLE;
        default -> ADDRESS;
      };
      type = type.appendArgumentLayouts(layout);
      arguments.add(value);
    }
    MethodHandle snprintf = C.function("snprintf", type, Linker.Option.firstVariadicArg(3));
    show("snprintf", fromC(text, C.call(snprintf, arguments.toArray())));
  }

  static void variadic() {
    print("nothing");
    print("%d %s %.2f %ld", -7, toC("text"), 2.5, Long.MIN_VALUE);
    Object[] values = new Object[90];
    Arrays.setAll(values, i -> i % 2 == 0 ? (Object) (i + 0.5) : (Object) (-i));
    print("%g %d ".repeat(values.length / 2), values);
  }

  static void errno() {
    Linker.Option capture = Linker.Option.captureCallState("errno");
    MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
    show("errno", C.call(C.function("fail_with", of(JAVA_INT, JAVA_INT), capture), state, 77), state.get(JAVA_INT, 0));
    show("close", C.call(C.function("close", of(JAVA_INT, JAVA_INT), capture), state, -1), state.get(JAVA_INT, 0));
    MemorySegment collect = C.stub(ARENA, ofVoid(), arguments -> Garbage.collect(0));
    MethodHandle around = C.function("fail_around", of(JAVA_INT, JAVA_INT, ADDRESS), capture);
    show("after an upcall", C.call(around, state, 33, collect), state.get(JAVA_INT, 0));
  }

  static void pointers() {
    MethodHandle unbound = Linker.nativeLinker().downcallHandle(of(JAVA_INT, JAVA_INT));
    show("pointer", C.call(unbound, C.call(C.function("function_pointer", of(ADDRESS))), 41));
    attemptWithMessage("null", () -> C.call(unbound, MemorySegment.NULL, 1));

    MemorySegment numbers = ARENA.allocate(4 * 12, 4);
    for (int i = 0; i < 12; i++) {
      numbers.setAtIndex(JAVA_INT, i, i * 7 % 12 - 5);
    }
    MemoryLayout element = ADDRESS.withTargetLayout(JAVA_INT);
    MemorySegment compare = C.stub(ARENA, of(JAVA_INT, element, element), pair -> Garbage.collect(
        Integer.compare(((MemorySegment) pair[0]).get(JAVA_INT, 0), ((MemorySegment) pair[1]).get(JAVA_INT, 0))));
    C.call(C.function("qsort", ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS)), numbers, 12L, 4L, compare);
    show("qsort", numbers.toArray(JAVA_INT));
  }

  static void nesting() {
    MethodHandle callBack = C.function("call_back", of(JAVA_INT, ADDRESS, JAVA_INT));
    MemorySegment[] self = {null};
    self[0] = C.stub(ARENA, of(JAVA_INT, JAVA_INT), arguments -> {
      int depth = (int) arguments[0];
      if (depth == 48) {
        show("frames", Output.ownFrames(new Throwable()));
      }
      return depth == 0 ? Garbage.collect(0) : depth + (int) callBack.invokeExact(self[0], depth - 1);
    });
    show("nested", C.call(callBack, self[0], 50));
  }

  public static void main(String[] args) throws Throwable {
    scalar(JAVA_BOOLEAN, false, true);
    scalar(JAVA_BYTE, (byte) -2, Byte.MAX_VALUE);
    scalar(JAVA_CHAR, 'a', '\ufffd');
    scalar(JAVA_SHORT, (short) -2, Short.MAX_VALUE);
    scalar(JAVA_INT, -2, Integer.MIN_VALUE);
    scalar(JAVA_LONG, -2L, 1L << 40);
    scalar(JAVA_FLOAT, -2.5f, Float.NaN);
    scalar(JAVA_DOUBLE, -0.0, 1e300);
    upperHalves();
    many();
    variadic();
    errno();
    pointers();
    nesting();
  }
}
