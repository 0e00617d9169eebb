import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Access modes on fields, array elements and byte views, including values narrower than a word. */
public class VarHandleAccess {
  static long counter;
  boolean z;
  byte b, neighbour = 5;
  short s;
  char c;
  int i;
  float f;
  double d;
  String text;
  final int fixed = Integer.parseInt("3");

  static VarHandle field(String name, Class<?> type) throws Exception {
    return MethodHandles.lookup().findVarHandle(VarHandleAccess.class, name, type);
  }

  public static void main(String[] args) throws Exception {
    VarHandleAccess o = new VarHandleAccess();
    VarHandle i = field("i", int.class),
        b = field("b", byte.class),
        d = field("d", double.class),
        text = field("text", String.class),
        fixed = field("fixed", int.class);
    i.set(o, 1);
    i.setOpaque(o, (int) i.get(o) + 1);
    i.setRelease(o, (int) i.getOpaque(o) + 1);
    i.setVolatile(o, (int) i.getAcquire(o) + 1);
    show("plain to volatile", (int) i.getVolatile(o));
    show(
        "compare and set",
        i.compareAndSet(o, 0, 9)
            + " "
            + i.compareAndSet(o, 4, 9)
            + " "
            + (int) i.compareAndExchange(o, 1, 2)
            + " "
            + o.i);
    while (!i.weakCompareAndSet(o, 9, 12)) {}
    show(
        "bitwise",
        (int) i.getAndBitwiseOr(o, 3)
            + " "
            + (int) i.getAndBitwiseAnd(o, 6)
            + " "
            + (int) i.getAndBitwiseXor(o, -1)
            + " "
            + o.i);
    show(
        "byte wraps alone",
        (byte) b.getAndAdd(o, (byte) -1)
            + " "
            + b.compareAndSet(o, (byte) -1, (byte) 127)
            + " "
            + (byte) b.getAndAdd(o, (byte) 1)
            + " "
            + o.b
            + " "
            + o.neighbour);
    show(
        "boolean, short, char",
        field("z", boolean.class).compareAndSet(o, false, true)
            + " "
            + (short) field("s", short.class).getAndSet(o, (short) -2)
            + " "
            + (int) (char) field("c", char.class).getAndAdd(o, '\uffff')
            + " "
            + o.z
            + " "
            + o.s
            + " "
            + (int) o.c);
    show(
        "doubles compare by bits",
        d.compareAndSet(o, -0.0, 1.0)
            + " "
            + d.compareAndSet(o, 0.0, Double.NaN)
            + " "
            + d.compareAndSet(o, Double.NaN, 2.5)
            + " "
            + o.d);
    show("float add", (float) field("f", float.class).getAndAdd(o, 0.25f) + " " + o.f);
    show(
        "references compare by identity",
        text.compareAndSet(o, (String) null, "a")
            + " "
            + text.compareAndSet(o, new String("a"), "b")
            + " "
            + (String) text.getAndSet(o, "c"));
    attempt("converted result", () -> (double) i.get(o));
    attempt(
        "wrong value type",
        () -> {
          i.set(o, 1L);
          return null;
        });
    attempt(
        "wrong reference",
        () -> {
          text.set(o, (Object) 1);
          return null;
        });
    attempt("null holder", () -> (int) i.get((VarHandleAccess) null));
    attempt("exact behaviour", () -> (long) i.withInvokeExactBehavior().get(o));
    attempt("add to a reference", () -> text.getAndAdd(o, "x"));
    attempt(
        "write a final field",
        () -> {
          show("  read", (int) fixed.get(o));
          fixed.set(o, 4);
          return null;
        });
    attempt(
        "as a method handle",
        () -> (int) i.toMethodHandle(VarHandle.AccessMode.GET_AND_ADD).invokeExact(o, 1) + " " + o.i);

    VarHandle element = MethodHandles.arrayElementVarHandle(Object[].class);
    Object[] strings = new String[2];
    attempt("element", () -> element.compareAndSet(strings, 1, null, "x") + " " + Arrays.toString(strings));
    attempt("element out of range", () -> element.getVolatile(strings, 2));
    attempt("element of the wrong type", () -> element.getAndSet(strings, 0, 1));
    byte[] bytes = new byte[12];
    MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060780L);
    VarHandle little = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    show("unaligned views", Arrays.toString(bytes) + " " + Integer.toHexString((int) little.get(bytes, 5)));
    attempt(
        "view past the end",
        () -> {
          try {
            return (int) little.get(bytes, 9);
          } catch (IndexOutOfBoundsException e) {
            return "refused";
          }
        });
    ByteBuffer direct = ByteBuffer.allocateDirect(32).alignedSlice(8);
    VarHandle view = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    attempt(
        "atomic on a direct buffer",
        () -> (long) view.getAndAdd(direct, 8, 258L) + " " + direct.get(14) + " " + direct.getLong(8));
    attempt("misaligned atomic", () -> (long) view.getVolatile(direct, 3));
    attempt(
        "read-only buffer",
        () -> {
          view.set(direct.asReadOnlyBuffer(), 0, 1L);
          return null;
        });

    VarHandle shared = MethodHandles.lookup().findStaticVarHandle(VarHandleAccess.class, "counter", long.class);
    Thread[] threads = new Thread[4];
    for (int t = 0; t < threads.length; t++) {
      threads[t] =
          new Thread(
              () -> {
                for (int n = 0; n < 5000; n++) {
                  long ignored = (long) shared.getAndAdd(0x100000001L);
                  VarHandle.fullFence();
                }
              });
      threads[t].start();
    }
    for (Thread t : threads) {
      t.join();
    }
    show("contended static", Long.toHexString(counter));
  }
}
