import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Faulty programs of 100 threads that nearly always pass: each fails only if one particular thread is scheduled
 * specially. None has a data race. The argument names the case; without one they are listed.
 */
public class Crowds extends ThreadedCases {
  static final int SIZE = 100;
  static final int LAST = SIZE - 1;

  static volatile int low;
  static volatile int high;
  static int ordered;
  static int shipped;

  public static void main(String[] args) throws Throwable {
    runCase(Crowds.class, args);
  }

  /** Rethrows a member's failure, since an uncaught one would leave the exit status at 0. */
  static void crowd(IntConsumer work) throws InterruptedException {
    Thread[] members = new Thread[SIZE];
    Throwable[] failures = new Throwable[SIZE];
    for (int i = 0; i < SIZE; i++) {
      int number = i;
      members[i] = new Thread(() -> {
        try {
          work.accept(number);
        } catch (Throwable e) {
          failures[number] = e;
        }
      }, "member-" + i);
      members[i].start();
    }
    for (Thread member : members) {
      member.join();
    }
    for (Throwable failure : failures) {
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw new IllegalStateException(failure);
      }
    }
  }

  /** Fails if another member runs while number 73 is between its get and its set. */
  public static void pausedInWindow() throws Exception {
    AtomicInteger total = new AtomicInteger();
    crowd(number -> {
      if (number == 73) {
        total.set(total.get() + 1);
      } else {
        total.incrementAndGet();
      }
    });
    assert total.get() == SIZE : total;
  }

  /** Fails if the last to be started runs before all the others. */
  public static void runsFirst() throws Exception {
    AtomicInteger tickets = new AtomicInteger();
    crowd(number -> {
      int ticket = tickets.getAndIncrement();
      assert number != LAST || ticket != 0 : "the last came first";
    });
  }

  /** Fails if number 7 finishes after all the others. */
  public static void finishesLast() throws Exception {
    AtomicInteger remaining = new AtomicInteger(SIZE);
    crowd(number -> {
      int left = remaining.decrementAndGet();
      assert number != 7 || left != 0 : "an early starter came last";
    });
  }

  /** Fails if the checker looks after some setter's first step and before any setter's second. */
  public static void checkerAmongSetters() throws Exception {
    crowd(number -> {
      if (number == LAST) {
        assert low == 0 || high == 1 : "half set";
      } else {
        low = 1;
        high = 1;
      }
    });
  }

  /** Fails if the reader takes both locks after some writer's first stage and before any writer's second. */
  public static void readerBetweenStages() throws Exception {
    Object orders = new Object();
    Object shipments = new Object();
    crowd(number -> {
      if (number == LAST) {
        int seen;
        synchronized (orders) {
          seen = ordered;
        }
        synchronized (shipments) {
          assert seen == 0 || shipped != 0 : "ordered but not shipped";
        }
      } else {
        synchronized (orders) {
          ordered++;
        }
        synchronized (shipments) {
          shipped++;
        }
      }
    });
  }
}
