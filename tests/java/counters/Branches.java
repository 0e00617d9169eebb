import static com.sun.squawk.VM.Stats.STAT_BRANCH_COUNT;
import static support.Checks.expectEqual;
import static support.Threads.start;

import support.Checks;
import support.Meter;
import support.Threads;

/** BRANCH_COUNT. javac closes a for or while loop with a backward goto, which is taken once for each turn. */
public class Branches {
  static int sink;

  static void check(String label, long branches, Threads.Body work) throws Exception {
    Meter.expectChange(label, STAT_BRANCH_COUNT, branches, work);
  }

  static void loop(int turns) {
    for (int i = 0; i < turns; i++) {
      sink++;
    }
  }

  static void doWhile(long turns) {
    do {
      sink++;
    } while (--turns > 0);
  }

  static void realLoop(double limit) {
    for (double x = 0; x < limit; x += 0.5) {
      sink++;
    }
  }

  static void nested(int outer, int inner) {
    for (int i = 0; i < outer; i++) {
      loop(inner);
    }
  }

  static void withForwardBranches(int turns) {
    for (int i = 0; i < turns; i++) {
      if (i % 3 == 0) {
        continue;
      }
      sink +=
          switch (i % 4) {
            case 0 -> 1;
            case 1 -> 5;
            default -> i > 9 ? 2 : 3;
          };
    }
  }

  static void breakAt(int turn) {
    for (int i = 0; i < 1000; i++) {
      if (i == turn) {
        break;
      }
    }
  }

  static void untilThrow(RuntimeException exception, int turn) {
    try {
      for (int i = 0; ; i++) {
        if (i == turn) {
          throw exception;
        }
      }
    } catch (RuntimeException e) {
      sink++;
    }
  }

  static int recurse(int n) {
    return n < 2 ? n : recurse(n - 1) + recurse(n - 2);
  }

  static long inTwoThreads(int turns) throws Exception {
    return Meter.changes(
        () -> {
          Thread other = start(() -> loop(turns));
          loop(turns);
          Thread.yield();
          other.join();
        })[STAT_BRANCH_COUNT];
  }

  public static void main(String[] args) throws Exception {
    RuntimeException exception = new RuntimeException();
    check("no turns", 0, () -> loop(0));
    check("one turn", 1, () -> loop(1));
    check("many time slices", 3_000_017, () -> loop(3_000_017));
    check("the last test of a do-while is not taken", 99, () -> doWhile(100));
    check("a floating-point condition", 20, () -> realLoop(10));
    check("a loop in a callee", 50_000 + 50_000 * 3, () -> nested(50_000, 3));
    check("forward branches", 1000, () -> withForwardBranches(1000));
    check("break", 7, () -> breakAt(7));
    check("a throw out of the loop", 12, () -> untilThrow(exception, 12));
    check("calls", 0, () -> recurse(25));
    check(
        "a collection",
        10,
        () -> {
          loop(5);
          System.gc();
          loop(5);
        });
    expectEqual("across thread switches", inTwoThreads(700_000) - inTwoThreads(500_000), 2 * 200_000);
    Checks.finish();
  }
}
