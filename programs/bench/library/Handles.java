import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** Calls direct, bound and combined method handles, and a call site whose target changes. */
public class Handles {
  private static final int CALLS = 1_000_000 * Integer.getInteger("scale", 1);

  private static final MethodHandle MIX = find("mix", int.class, int.class);
  private static final MethodHandle HALF = find("half", int.class);
  private static final MethodHandle BOUND = MethodHandles.insertArguments(MIX, 1, 17);
  private static final MethodHandle COMBINED = MethodHandles.filterReturnValue(BOUND, HALF);
  private static final MutableCallSite SITE = new MutableCallSite(HALF);
  private static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();

  static int mix(int left, int right) {
    return left * 31 ^ right;
  }

  static int half(int value) {
    return value >>> 1;
  }

  static MethodHandle find(String name, Class<?>... parameters) {
    try {
      return MethodHandles.lookup().findStatic(Handles.class, name, MethodType.methodType(int.class, parameters));
    } catch (ReflectiveOperationException error) {
      throw new AssertionError(error);
    }
  }

  static long callAll(MethodHandle given) throws Throwable {
    long sum = 0;
    for (int i = 0; i < CALLS / 2; i++) {
      sum += (int) MIX.invokeExact(i, 3) + (int) COMBINED.invokeExact(i);
      sum += (int) THROUGH_SITE.invokeExact(i) + (int) given.invokeExact(i);
    }
    return sum;
  }

  public static void main(String[] args) throws Throwable {
    long start = System.nanoTime();
    long checksum = callAll(BOUND);
    SITE.setTarget(BOUND);
    checksum += callAll(HALF);
    System.out.println("Handles " + checksum + " " + (System.nanoTime() - start));
  }
}
