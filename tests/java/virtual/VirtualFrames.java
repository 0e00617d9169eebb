// jdk: 21+
// java-flags: -Djdk.trackAllThreads=false
import static support.Output.show;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import support.Garbage;
import support.Threads;
import support.Virtual;

/** An unmounted thread's frames keep their values and their objects, and go when nothing can wake it. */
public class VirtualFrames {
  static long mixed(int depth, long wide, double real, String text, Threads.Body atBottom) throws Exception {
    Garbage.leaveGap();
    int[] own = {depth, (int) wide};
    float narrow = depth / 3f;
    long below = 0;
    if (depth == 0) {
      atBottom.run();
    } else {
      below = mixed(depth - 1, wide * 31 + depth, real / 3, text + depth % 7, atBottom);
    }
    return below * 7 + wide + Double.doubleToLongBits(real) + Float.floatToIntBits(narrow) + text.hashCode() + own[0] + own[1];
  }

  /** More than are left unpacked, at a few depths, and with a collection while all of them wait. */
  static void many() throws Exception {
    int count = 1500;
    CountDownLatch ready = new CountDownLatch(count);
    CountDownLatch gate = new CountDownLatch(1);
    AtomicLong sum = new AtomicLong();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int own = i;
      threads.add(Virtual.start(() -> sum.addAndGet(mixed(own % 4, own * 0x1234567891L, own, "t" + own, () -> {
        ready.countDown();
        gate.await();
      }))));
    }
    ready.await();
    Garbage.collect(0);
    Garbage.collect(0);
    gate.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    show("many", sum.get());
  }

  static void deep() throws Exception {
    Virtual.run(() -> show("deep", mixed(400, 1, 1, "", () -> {
      for (int i = 0; i < 5; i++) {
        Thread.yield();
        Garbage.collect(0);
      }
    })));
  }

  static void awaitCleared(String label, WeakReference<?> reference) {
    for (int i = 0; i < 1000 && reference.get() != null; i++) {
      System.gc();
      Threads.nap();
    }
    show(label, reference.get() == null);
  }

  static void lifetimes() throws Exception {
    List<WeakReference<Object>> held = new ArrayList<>();
    Thread thread = Virtual.startUntil(Thread.State.WAITING, () -> {
      Object local = new Object();
      held.add(new WeakReference<>(local));
      LockSupport.park();
      show("woken", local);
    });
    System.gc();
    show("held by a frame", held.get(0).get() != null, thread.getState());
    WeakReference<Thread> weak = new WeakReference<>(thread);
    thread = null;
    awaitCleared("thread collected", weak);
    awaitCleared("local collected", held.get(0));
  }

  /** Runs in a loader that only its frame keeps. */
  public static class Guest {
    public static void stay(CountDownLatch gate) throws InterruptedException {
      gate.await();
      System.out.println("the guest goes on");
    }
  }

  static Method loadGuest() throws Exception {
    String name = Guest.class.getName();
    byte[] bytes;
    try (var in = VirtualFrames.class.getResourceAsStream(name + ".class")) {
      bytes = in.readAllBytes();
    }
    return new ClassLoader(null) {
      Class<?> define() {
        return defineClass(name, bytes, 0, bytes.length);
      }
    }.define().getMethod("stay", CountDownLatch.class);
  }

  static void classes() throws Exception {
    CountDownLatch gate = new CountDownLatch(1);
    List<WeakReference<Object>> loaders = new ArrayList<>();
    Thread thread = Virtual.startUntil(Thread.State.WAITING, () -> {
      Method stay = loadGuest();
      loaders.add(new WeakReference<>(stay.getDeclaringClass().getClassLoader()));
      stay.invoke(null, gate);
    });
    Garbage.collect(0);
    show("loader kept", loaders.get(0).get() != null);
    gate.countDown();
    thread.join();
  }

  public static void main(String[] arguments) throws Exception {
    many();
    deep();
    lifetimes();
    classes();
  }
}
