import static support.Output.show;
import static support.Threads.start;

import java.util.List;
import java.util.stream.Stream;

/** A static synchronized method holds the lock of the class object throughout a sleep, even if that object moves. */
public class SleepHoldingClassLock {
  static int inside;
  static int overlaps;
  static int held;

  static synchronized void nap() throws InterruptedException {
    overlaps += inside++;
    Thread.sleep(5);
    System.gc();
    held += Thread.holdsLock(SleepHoldingClassLock.class) ? 1 : 0;
    inside--;
  }

  public static void main(String[] args) throws Exception {
    List<Thread> threads = Stream.generate(() -> start(SleepHoldingClassLock::nap)).limit(4).toList();
    nap();
    for (Thread thread : threads) {
      thread.join();
    }
    show("overlaps, held, still held", overlaps, held, Thread.holdsLock(SleepHoldingClassLock.class));
  }
}
