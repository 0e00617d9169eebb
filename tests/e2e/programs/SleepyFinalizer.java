import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Prints whether a finalizer's two short sleeps end before the program's long timeout. */
public class SleepyFinalizer {
  static final CountDownLatch done = new CountDownLatch(1);

  @Override
  @SuppressWarnings("deprecation")
  protected void finalize() throws InterruptedException {
    Thread.sleep(10);
    Thread.sleep(10);
    done.countDown();
  }

  public static void main(String[] args) throws InterruptedException {
    new SleepyFinalizer();
    System.gc();
    System.out.println(done.await(1, TimeUnit.HOURS));
  }
}
