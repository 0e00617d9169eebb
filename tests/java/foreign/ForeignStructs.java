// jdk: 21+
// preview: on
// java-flags: --enable-native-access=ALL-UNNAMED
// gc-stress: 20000

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import support.C;

/** Structs and unions by value, down and up, of every class that x86-64 or aarch64 passes in its own way. */
public class ForeignStructs {
  static final Arena ARENA = Arena.global();
  static final Object[] CROWD = {1L, 2L, 3L, 4L, 5L, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0};
  static final MemoryLayout[] CROWD_LAYOUTS =
      Arrays.stream(CROWD).map(value -> value instanceof Long ? JAVA_LONG : JAVA_DOUBLE).toArray(MemoryLayout[]::new);

  static GroupLayout layoutOf(String name) {
    List<MemoryLayout> members = new ArrayList<>();
    for (char letter : name.replace("union_", "").toCharArray()) {
      members.add(List.of(JAVA_BYTE, JAVA_SHORT, JAVA_INT, JAVA_LONG, JAVA_FLOAT, JAVA_DOUBLE).get("BSIJFD".indexOf(letter)));
    }
    if (name.equals("BD")) {
      members.add(1, MemoryLayout.paddingLayout(7));
    }
    MemoryLayout[] all = members.toArray(MemoryLayout[]::new);
    return name.startsWith("union_") ? MemoryLayout.unionLayout(all) : MemoryLayout.structLayout(all);
  }

  static MemorySegment filled(GroupLayout layout, int first) {
    MemorySegment value = ARENA.allocate(layout);
    for (int i = 0; i < layout.byteSize(); i++) {
      value.set(JAVA_BYTE, i, (byte) (first + i));
    }
    return value;
  }

  /** Its bytes, less any padding. */
  static String text(GroupLayout layout, Object value) {
    StringBuilder text = new StringBuilder();
    long offset = 0;
    for (MemoryLayout member : layout.memberLayouts()) {
      if (!(member instanceof PaddingLayout)) {
        text.append(HexFormat.of().formatHex(((MemorySegment) value).asSlice(offset, member.byteSize()).toArray(JAVA_BYTE)));
      }
      offset += layout instanceof StructLayout ? member.byteSize() : 0;
    }
    return text.toString();
  }

  /** Has C call an upcall, which hands its arguments on to the downcall. */
  static MemorySegment roundTrip(String back, FunctionDescriptor type, MethodHandle down, MemorySegment... pair) {
    MemorySegment result = ARENA.allocate(type.returnLayout().orElseThrow());
    MemorySegment stub = C.stub(ARENA, type, arguments -> C.call(down, arguments));
    C.call(C.function(back, ofVoid(ADDRESS, ADDRESS, ADDRESS, ADDRESS)), stub, pair[0], pair[1], result);
    return result;
  }

  static void check(String name) {
    GroupLayout shape = layoutOf(name);
    MemorySegment one = filled(shape, 1);
    MemorySegment other = filled(shape, 0x50);
    show(name, shape.byteSize(), C.call(C.function("size_" + name, of(JAVA_LONG))));

    FunctionDescriptor plain = of(shape, shape, shape);
    MethodHandle mix = C.function("mix_" + name, plain).bindTo(ARENA);
    show("  plain", text(shape, C.call(mix, one, other)), text(shape, roundTrip("back_" + name, plain, mix, one, other)));

    FunctionDescriptor crowded = of(shape, CROWD_LAYOUTS).appendArgumentLayouts(shape, shape, JAVA_INT, JAVA_FLOAT);
    MethodHandle mixCrowded = C.function("crowded_" + name, crowded).bindTo(ARENA);
    List<Object> arguments = new ArrayList<>(List.of(CROWD));
    arguments.addAll(List.of(one, other, 13, 14f));
    show("  crowded", text(shape, C.call(mixCrowded, arguments.toArray())),
        text(shape, roundTrip("back_crowded_" + name, crowded, mixCrowded, one, other)));

    MethodHandle variadic = C.function(
        "variadic_" + name, of(shape, JAVA_INT, shape, shape, JAVA_DOUBLE), Linker.Option.firstVariadicArg(1));
    show("  variadic", text(shape, C.call(variadic, ARENA, 3, one, other, 4.0)), "untouched", text(shape, one));
  }

  public static void main(String[] args) {
    String shapes = "B BBB SSSSSSS II IF III JJ JD DJ BD FFI F FF FFF FFFF FFFFF D DD DDD DDDD JJJ JDJDJDJDJD";
    for (String name : (shapes + " union_IF union_FD union_DJ").split(" ")) {
      check(name);
    }
    GroupLayout pair = layoutOf("JJ");
    MethodHandle ldiv = C.function("ldiv", of(pair, JAVA_LONG, JAVA_LONG), Linker.Option.captureCallState("errno"));
    MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
    show("ldiv", ((MemorySegment) C.call(ldiv, ARENA, state, -47L, 5L)).toArray(JAVA_LONG));
  }
}
