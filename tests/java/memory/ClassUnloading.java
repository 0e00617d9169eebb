// java-flags: -Xint
// gc-stress: off

import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;
import support.Classes;

/**
 * Dead loaders and hidden classes are unloaded, and call sites that knew their classes are none the worse. The flag is
 * for HotSpot, which sometimes keeps a class when its compilers run.
 */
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

  static int hotSum(Class<?> cls) throws Exception {
    IntSupplier supplier = (IntSupplier) cls.getConstructor().newInstance();
    int sum = 0;
    for (int i = 0; i < 2_000; i++) {
      sum += supplier.getAsInt();
    }
    return sum;
  }

  static WeakReference<Class<?>> use(String name, boolean hidden) throws Exception {
    byte[] bytes = Classes.bytesOf("ClassUnloading$" + name);
    Class<?> cls =
        hidden
            ? MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass()
            : new Classes.Loader().define(bytes);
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
