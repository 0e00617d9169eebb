import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;

/** StackOverflowError can be caught anywhere, runs finally blocks, releases monitors and leaves the thread usable. */
public class StackOverflowRecovery {
  static final Object LOCK = new Object();
  static int entered, left;
  static Method reflected;
  static MethodHandle handle;

  static int plain(int n) {
    return plain(n + 1) + 1;
  }

  static long wide(long a, double b, long c, double d) {
    long e = a + c;
    double f = b * d;
    return wide(e, f, a, b) + e;
  }

  static int bounded(int n) {
    return n == 0 ? 0 : bounded(n - 1) + 1;
  }

  static void balanced() {
    entered++;
    try {
      balanced();
    } finally {
      left++;
    }
  }

  static void block(Object lock) {
    synchronized (lock) {
      block(lock);
    }
  }

  static synchronized void method() {
    method();
  }

  static void fresh(List<Object> locks) {
    Object o = new Object();
    locks.add(o);
    synchronized (o) {
      fresh(locks);
    }
  }

  static int catchAtTheBottom(int n) {
    try {
      return catchAtTheBottom(n + 1);
    } catch (StackOverflowError e) {
      return n;
    }
  }

  static void viaReflection() throws Throwable {
    try {
      reflected.invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static void viaHandle() throws Throwable {
    handle.invokeExact();
  }

  static class Nest {
    final Nest inner = new Nest();
  }

  static class Doomed {
    static int value = plain(0);
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 3; i++) {
      attempt("plain " + i, () -> plain(0));
    }
    attempt("wide frames", () -> wide(1, 2, 3, 4));
    attempt("constructors", () -> new Nest());
    attempt(
        "finally",
        () -> {
          balanced();
          return null;
        });
    show("  every finally ran", entered == left && entered > 100);
    attempt(
        "synchronized block",
        () -> {
          block(LOCK);
          return null;
        });
    attempt(
        "synchronized method",
        () -> {
          method();
          return null;
        });
    show("  still held", Thread.holdsLock(LOCK) + " " + Thread.holdsLock(StackOverflowRecovery.class));
    List<Object> locks = new LinkedList<>();
    Thread small =
        new Thread(
            null,
            () -> {
              attempt(
                  "a monitor per frame",
                  () -> {
                    fresh(locks);
                    return null;
                  });
              show("  any still held", locks.stream().anyMatch(Thread::holdsLock));
            },
            "small",
            256 << 10);
    small.start();
    small.join();
    attempt("caught in the deepest frame", () -> catchAtTheBottom(0) > 100);
    attempt(
        "library recursion",
        () -> {
          List<Object> a = new ArrayList<>();
          a.add(List.of(a));
          return a.hashCode();
        });
    reflected = StackOverflowRecovery.class.getDeclaredMethod("viaReflection");
    handle =
        MethodHandles.lookup().findStatic(StackOverflowRecovery.class, "viaHandle", MethodType.methodType(void.class));
    attempt(
        "through reflection",
        () -> {
          viaReflection();
          return null;
        });
    attempt(
        "through a method handle",
        () -> {
          viaHandle();
          return null;
        });
    for (int i = 0; i < 2; i++) {
      attempt("in a static initializer", () -> Doomed.value);
    }

    int[] caught = new int[12];
    Thread[] threads = new Thread[caught.length];
    for (int i = 0; i < threads.length; i++) {
      int me = i;
      threads[i] =
          new Thread(
              () -> {
                try {
                  plain(0);
                } catch (StackOverflowError e) {
                  caught[me]++;
                }
                try {
                  block(LOCK);
                } catch (StackOverflowError e) {
                  caught[me]++;
                }
                caught[me] += bounded(1000);
              });
      threads[i].start();
    }
    for (Thread t : threads) {
      t.join();
    }
    show("many threads", Arrays.toString(caught));
    show("usable afterwards", bounded(1000));
  }
}
