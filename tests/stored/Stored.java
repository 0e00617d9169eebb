import java.lang.ref.WeakReference;
import peep.Region;

/** What the files in this folder were recorded from. They name its lines and instructions, so it must not change. */
public class Stored {
  private static final Object GATE = new Object();
  private static Object sink;
  private static volatile int tickets;

  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("race")) {
      race();
      return;
    }
    try (Region region = Region.open("work")) {
      for (int i = 0; i < 3; i++) {
        work(i);
      }
    }
    contend();
    System.gc();
  }

  private static void work(int round) {
    sink = new Object[] {new int[10], Long.valueOf(1000 + round)};
    try {
      sink = 1 / round;
    } catch (ArithmeticException e) {
      sink = null;
    }
  }

  private static void contend() throws InterruptedException {
    Thread waiter = new Thread(Stored::enter, "waiter");
    synchronized (GATE) {
      waiter.start();
      Thread.sleep(10);
    }
    waiter.join();
  }

  private static void enter() {
    synchronized (GATE) {
      sink = null;
    }
  }

  /** Exits 7 only after a collection and a lost update. */
  private static void race() throws InterruptedException {
    WeakReference<Object> weak = new WeakReference<>(new Object());
    Thread first = new Thread(() -> tickets++);
    Thread second = new Thread(() -> tickets++);
    first.start();
    second.start();
    first.join();
    second.join();
    if (tickets != 2 && weak.get() == null) {
      System.exit(7);
    }
  }
}
