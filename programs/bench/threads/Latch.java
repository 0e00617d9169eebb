import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

/** The given number of threads wait on one latch through a full collection, then finish. */
public class Latch {
  // A thread that ends searches its group's array, so one large group would time the JDK's quadratic search.
  private static final int GROUP_SIZE = 100;

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[0]);
    CountDownLatch arrived = new CountDownLatch(count);
    CountDownLatch gate = new CountDownLatch(1);
    AtomicLong sum = new AtomicLong();
    Thread[] threads = new Thread[count];
    ThreadGroup group = null;

    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      if (i % GROUP_SIZE == 0) {
        group = new ThreadGroup("waiters");
      }
      int number = i + 1;
      threads[i] = new Thread(group, () -> {
        // Only this thread's stack keeps the array alive.
        long[] held = {number};
        arrived.countDown();
        try {
          gate.await();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
        sum.addAndGet(held[0]);
      });
      threads[i].start();
    }
    arrived.await();
    System.gc();
    long early = sum.get();
    gate.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    long elapsed = System.nanoTime() - start;

    if (early != 0 || sum.get() != count * (count + 1L) / 2) {
      throw new AssertionError("the sum was " + early + " before the latch opened, and " + sum + " after");
    }
    System.out.println("Latch " + sum + " " + elapsed);
  }
}
