// java-flags: -Xmx256m
// gc-stress: off

import static support.Checks.expectEqual;

import java.util.concurrent.CountDownLatch;
import support.Checks;

/** More threads can wait for a class's initialiser than the kernel would map C stacks for. */
public class WaitersHoldNoFiber {
  static final int THREADS = 40_000;
  static final CountDownLatch allArrived = new CountDownLatch(THREADS);
  static final CountDownLatch allDone = new CountDownLatch(THREADS);

  static final class Slow {
    static int users;

    static {
      try {
        allArrived.await();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < THREADS; i++) {
      new Thread(
              () -> {
                allArrived.countDown();
                Slow.users++;
                allDone.countDown();
              })
          .start();
    }
    allDone.await();
    expectEqual("threads that got through", Slow.users, THREADS);
    Checks.finish();
  }
}
