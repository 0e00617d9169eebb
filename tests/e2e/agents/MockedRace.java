import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

/** Two threads add a mocked price to one total, with a lock if there is an argument. */
public class MockedRace {
  static int total;

  static void add(Price price) {
    total += price.of("abc");
  }

  public static void main(String[] args) throws InterruptedException {
    Price price = mock(Price.class);
    when(price.of("abc")).thenReturn(7);
    Runnable work = () -> {
      synchronized (args.length > 0 ? MockedRace.class : new Object()) {
        add(price);
      }
    };
    Thread other = new Thread(work);
    other.start();
    work.run();
    other.join();
    if (total != 14) {
      throw new AssertionError("total " + total);
    }
  }
}
