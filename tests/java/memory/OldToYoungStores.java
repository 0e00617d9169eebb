// gc-stress-1: on
// gc-stress: 500

import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.Function;

/** Each way to store a reference keeps a young object alive from an old one. */
public class OldToYoungStores {
  static final int HOLDERS = 300;
  static Object sink;
  static Object shared;

  static class Holder {
    Object field;
    final Object[] array = new Object[200];

    void set(Object value) {
      field = value;
    }
  }

  interface Store {
    void store(Holder holder, Object value) throws Throwable;
  }

  static void check(String label, Store store, Function<Holder, Object> load) throws Throwable {
    Holder[] holders = new Holder[HOLDERS];
    Arrays.setAll(holders, i -> new Holder());
    System.gc();
    System.gc();
    for (int i = 0; i < HOLDERS; i++) {
      sink = new byte[100_000];
      store.store(holders[i], new int[] {i});
    }
    show(label, Arrays.stream(holders).map(load).mapToInt(value -> ((int[]) value)[0]).sum());
  }

  public static void main(String[] args) throws Throwable {
    Field field = Holder.class.getDeclaredField("field");
    VarHandle handle = MethodHandles.lookup().unreflectVarHandle(field);
    VarHandle elements = MethodHandles.arrayElementVarHandle(Object[].class);
    MethodHandle setter = MethodHandles.lookup().unreflectSetter(field);
    check("putfield", (h, v) -> h.field = v, h -> h.field);
    check("setter", Holder::set, h -> h.field);
    check("putstatic", (h, v) -> shared = v, h -> shared);
    check("reflection", field::set, h -> h.field);
    check("method handle", (h, v) -> setter.invoke(h, v), h -> h.field);
    check("compare and set", (h, v) -> handle.compareAndSet(h, (Object) null, v), h -> h.field);
    check("aastore", (h, v) -> h.array[199] = v, h -> h.array[199]);
    check("Array.set", (h, v) -> Array.set(h.array, 199, v), h -> h.array[199]);
    check("element exchange", (h, v) -> elements.getAndSet(h.array, 199, v), h -> h.array[199]);
    check("arraycopy", (h, v) -> System.arraycopy(new Object[] {null, v}, 0, h.array, 198, 2), h -> h.array[199]);
    check(
        "moved within the array",
        (h, v) -> {
          h.array[0] = v;
          System.arraycopy(h.array, 0, h.array, 199, 1);
          h.array[0] = null;
        },
        h -> h.array[199]);
  }
}
