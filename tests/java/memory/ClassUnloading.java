// gc-stress: off

import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;

/** Dead loaders and hidden classes are unloaded, and call sites that knew their classes are none the worse. */
public class ClassUnloading {
  public static class One implements IntSupplier {
    @Override
    public int getAsInt() {
      return 1;
    }
  }

  public static class Two implements IntSupplier {
    @Override
    public int getAsInt() {
      return 2;
    }
  }

  static final class Throwaway extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static byte[] bytesOf(String name) throws Exception {
    try (var in = ClassUnloading.class.getResourceAsStream("ClassUnloading$" + name + ".class")) {
      return in.readAllBytes();
    }
  }

  static int hotSum(Class<?> cls) throws Exception {
    IntSupplier supplier = (IntSupplier) cls.getConstructor().newInstance();
    int sum = 0;
    for (int i = 0; i < 2_000; i++) {
      sum += supplier.getAsInt();
    }
    return sum;
  }

  static WeakReference<Class<?>> use(String name, boolean hidden) throws Exception {
    Class<?> cls =
        hidden
            ? MethodHandles.lookup().defineHiddenClass(bytesOf(name), true).lookupClass()
            : new Throwaway().define(bytesOf(name));
    show(name, hotSum(cls));
    return new WeakReference<>(cls);
  }

  public static void main(String[] args) throws Exception {
    // Each class may take over the id of the one before, whose method was inlined at the call.
    for (int round = 0; round < 6; round++) {
      WeakReference<Class<?>> used = use(round % 2 == 0 ? "One" : "Two", round >= 4);
      System.gc();
      show("unloaded", used.get() == null);
    }
  }
}
