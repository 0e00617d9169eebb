// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;
import static support.Threads.start;

import java.util.Arrays;
import java.util.List;
import support.Garbage;
import support.Threads;

/** Holds more locks than a small cache does, while the thread collects, yields, waits or throws. */
public class NestedLocks {
  static int guarded;

  static void holding(Object[] locks, int from, Threads.Body body) throws Exception {
    if (from == locks.length) {
      body.run();
    } else {
      synchronized (locks[from]) {
        holding(locks, from + 1, body);
      }
    }
  }

  static long held(Object[] locks) {
    return Arrays.stream(locks).filter(Thread::holdsLock).count();
  }

  static void check(int depth, int distinct) throws Exception {
    Object[] locks = new Object[depth];
    Garbage.leaveGap();
    Arrays.setAll(locks, i -> i < distinct ? new Object() : locks[i % distinct]);
    holding(locks, 0, () -> show("depth, distinct, held", depth, distinct, held(locks)));
    holding(locks, 0, () -> show("  after collecting", Garbage.collect(0), held(locks)));
    holding(
        locks,
        0,
        () -> {
          locks[0].wait(1);
          show("  after waiting", held(locks));
        });
    attempt(
        "  throwing",
        () -> {
          holding(locks, 0, () -> Integer.parseInt(""));
          return null;
        });
    show("  still held", held(locks));

    guarded = 0;
    Threads.Body add =
        () -> {
          for (int i = 0; i < 20; i++) {
            holding(
                locks,
                0,
                () -> {
                  int seen = guarded;
                  Thread.yield();
                  guarded = seen + 1;
                });
          }
        };
    for (Thread thread : List.of(start(add), start(add), start(add))) {
      thread.join();
    }
    show("  contended", guarded);
  }

  public static void main(String[] args) throws Exception {
    for (int depth : new int[] {1, 7, 8, 9, 17, 100}) {
      check(depth, depth);
      check(depth, 1);
      check(depth, 3);
    }
  }
}
