import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** The given number of virtual threads stay parked through a full collection, then finish. It needs Java 21. */
public class Parked {
  private static volatile boolean isOpen;

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[0]);
    CountDownLatch arrived = new CountDownLatch(count);
    AtomicLong sum = new AtomicLong();
    Thread[] threads = new Thread[count];

    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      int number = i + 1;
      threads[i] = Thread.startVirtualThread(() -> {
        // Only this thread's stack keeps the array alive.
        long[] held = {number};
        arrived.countDown();
        while (!isOpen) {
          LockSupport.park();
        }
        sum.addAndGet(held[0]);
      });
    }
    arrived.await();
    for (Thread thread : threads) {
      while (thread.getState() != Thread.State.WAITING) {
        Thread.yield();
      }
    }
    System.gc();
    long early = sum.get();
    isOpen = true;
    for (Thread thread : threads) {
      LockSupport.unpark(thread);
    }
    for (Thread thread : threads) {
      thread.join();
    }
    long elapsed = System.nanoTime() - start;

    if (early != 0 || sum.get() != count * (count + 1L) / 2) {
      throw new AssertionError("the sum was " + early + " before the threads were woken, and " + sum + " after");
    }
    System.out.println("Parked " + sum + " " + elapsed);
  }
}
