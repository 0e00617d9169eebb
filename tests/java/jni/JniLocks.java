// gc-stress-1: on
import static support.Output.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import support.Blocked;
import support.NativeLibrary;
import support.Threads;

/** A library's locks exclude Java threads from each other, though a callback blocks or is preempted under them. */
public class JniLocks {
  static final String[] KINDS = {
    "mutex", "recursive", "shared", "timed", "semaphore", "spin", "futex", "yielding", "napping", "in a dependency",
    "inheriting"
  };

  static native void under(int kind, Runnable callback);

  static native void underBareSpin(Runnable callback);

  static native void reading(Runnable callback);

  static native boolean canWrite();

  static native void lock();

  static native void unlock();

  static native int lockTwice();

  static native int guardedStatic(Runnable callback);

  static native int once(Runnable callback);

  static native int take();

  static native int takeInShortWaits();

  static native void put(int value);

  static native int takeOnOwnThread();

  static int total;

  public static void main(String[] args) throws Exception {
    NativeLibrary.load(args.length > 0 ? args[0] : "jni_threads");
    for (int i = 0; i < KINDS.length; i++) {
      int kind = i;
      show(KINDS[kind], totalOf(3, () -> under(kind, () -> add(Threads::nap))));
    }
    show("twice over", totalOf(3, () -> under(1, () -> under(1, () -> add(Threads::nap)))));
    show("preempted", totalOf(2, () -> under(0, () -> add(() -> count(200_000)))));
    // Linking can block, which a lock that only spins would not survive.
    Runnable brief = () -> add(() -> count(50));
    brief.run();
    show("bare spin", totalOf(3000, () -> underBareSpin(brief)));
    show("between calls", totalOf(3, JniLocks::addBetweenCalls));
    show("locked twice", lockTwice());

    CountDownLatch readers = new CountDownLatch(3);
    inThreeThreads(() -> {
      reading(() -> Threads.meet(readers));
      return 0;
    });
    reading(() -> show("writer beside a reader", canWrite()));

    AtomicInteger runs = new AtomicInteger();
    Runnable slowly = () -> {
      Threads.nap();
      runs.incrementAndGet();
    };
    show("static", inThreeThreads(() -> guardedStatic(slowly)), runs.getAndSet(0));
    show("once", inThreeThreads(() -> once(slowly)), runs);

    Blocked taker = Blocked.in("takeInShortWaits", JniLocks::takeInShortWaits);
    put(4);
    show("timed condition", taker.outcome());
    taker = Blocked.in("take", JniLocks::take);
    put(5);
    show("condition", taker.outcome());
    taker = Blocked.in("takeOnOwnThread", JniLocks::takeOnOwnThread);
    put(6);
    show("future", taker.outcome());
  }

  /** Loses updates unless it is under a lock. */
  static void add(Runnable between) {
    int before = total;
    between.run();
    total = before + 1;
  }

  static void addBetweenCalls() {
    lock();
    add(Threads::nap);
    unlock();
  }

  static void count(int times) {
    for (int i = 0; i < times; i++) {
      Thread.onSpinWait();
    }
  }

  static int totalOf(int rounds, Runnable round) throws InterruptedException {
    total = 0;
    inThreeThreads(() -> {
      for (int i = 0; i < rounds; i++) {
        round.run();
      }
      return 0;
    });
    return total;
  }

  static int[] inThreeThreads(IntSupplier work) throws InterruptedException {
    int[] results = new int[3];
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < results.length; i++) {
      int index = i;
      threads.add(Threads.start(() -> results[index] = work.getAsInt()));
    }
    for (Thread thread : threads) {
      thread.join();
    }
    Arrays.sort(results);
    return results;
  }
}
