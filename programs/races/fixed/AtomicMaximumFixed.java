import java.util.concurrent.atomic.AtomicLong;

/** AtomicMaximum, corrected. The comparison and the store are one atomic operation. */
public class AtomicMaximumFixed {
  private static final AtomicLong highest = new AtomicLong();

  private static void offer(long value) {
    highest.accumulateAndGet(value, Math::max);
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
