import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Each of three diners takes the ReentrantLock on the left and then the one on the right. */
public class ForkRing {
  private static final Lock[] forks = {new ReentrantLock(), new ReentrantLock(), new ReentrantLock()};

  private static void dine(int left, int right) {
    Lock first = forks[left];
    Lock second = forks[right];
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
