import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** ForkRing, corrected. Each diner takes the lower-numbered fork first, which breaks the ring. */
public class ForkRingFixed {
  private static final Lock[] forks = {new ReentrantLock(), new ReentrantLock(), new ReentrantLock()};

  private static void dine(int left, int right) {
    Lock first = forks[Math.min(left, right)];
    Lock second = forks[Math.max(left, right)];
    first.lock();
    try {
      second.lock();
      second.unlock();
    } finally {
      first.unlock();
    }
  }

  public static void main(String[] args) {
    for (int seat = 0; seat < forks.length; seat++) {
      int left = seat;
      new Thread(() -> dine(left, (left + 1) % forks.length), "diner-" + seat).start();
    }
  }
}
