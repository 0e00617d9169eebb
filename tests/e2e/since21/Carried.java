import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Programs of virtual threads, for the explorer and for seeds. The argument names one. */
public class Carried {
  static final Object LEFT = new Object();
  static final Object RIGHT = new Object();
  static final StringBuilder ORDER = new StringBuilder();
  static int count;
  static volatile String text = "set";
  static volatile boolean isSet;

  static void together(Runnable first, Runnable second) throws InterruptedException {
    Thread named = Thread.ofVirtual().name("named").start(first);
    Thread nameless = Thread.startVirtualThread(second);
    named.join();
    nameless.join();
  }

  static void lostUpdate() throws InterruptedException {
    together(() -> count++, () -> count++);
    assert count == 2;
  }

  static void lockBoth(Object first, Object second) {
    synchronized (first) {
      synchronized (second) {
        count++;
      }
    }
  }

  static void checkThenUse() {
    if (text != null) {
      count = text.length();
    }
  }

  static void correct() throws InterruptedException {
    together(
        () -> {
          while (!isSet) {
            Thread.yield();
          }
          lockBoth(LEFT, RIGHT);
        },
        () -> {
          isSet = true;
          lockBoth(LEFT, RIGHT);
        });
    assert count == 2;
  }

  /** Needs more threads in their locks at once than there are carriers. */
  static void pinning() {
    int threads = Runtime.getRuntime().availableProcessors() + 1;
    CountDownLatch all = new CountDownLatch(threads);
    try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < threads; i++) {
        executor.submit(
            () -> {
              synchronized (new Object()) {
                all.countDown();
                all.await();
              }
              return null;
            });
      }
    }
  }

  static void busy() {
    long start = System.nanoTime();
    try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 200; i++) {
        executor.submit(
            () -> {
              Thread.sleep((long) (Math.random() * 100_000));
              synchronized (ORDER) {
                Thread.yield();
                ORDER.append(Thread.currentThread());
              }
              return null;
            });
      }
    }
    System.out.println("order " + ORDER.toString().hashCode());
    System.out.println("seconds " + (System.nanoTime() - start) / 1_000_000_000);
  }

  public static void main(String[] arguments) throws InterruptedException {
    switch (arguments[0]) {
      case "lostUpdate" -> lostUpdate();
      case "deadlock" -> together(() -> lockBoth(LEFT, RIGHT), () -> lockBoth(RIGHT, LEFT));
      case "uncaught" -> together(Carried::checkThenUse, () -> text = null);
      case "correct" -> correct();
      case "pinning" -> pinning();
      case "busy" -> busy();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }
}
