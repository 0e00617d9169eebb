import java.util.concurrent.atomic.AtomicLong;

/** Each operation on the atomic is safe, but the value can change between the test and the store. */
public class AtomicMaximum {
  private static final AtomicLong highest = new AtomicLong();

  private static void offer(long value) {
    if (value > highest.get()) {
      highest.set(value);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(() -> offer(10), "first");
    Thread second = new Thread(() -> offer(20), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert highest.get() == 20 : "the highest is " + highest;
  }
}
