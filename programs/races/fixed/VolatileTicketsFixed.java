import java.util.concurrent.atomic.AtomicInteger;

/** VolatileTickets, corrected. One atomic operation reads and advances the counter. */
public class VolatileTicketsFixed {
  private static final AtomicInteger next = new AtomicInteger();

  private static int takeTicket() {
    return next.getAndIncrement();
  }

  public static void main(String[] args) throws InterruptedException {
    int[] tickets = new int[2];
    Thread first = new Thread(() -> tickets[0] = takeTicket(), "first");
    Thread second = new Thread(() -> tickets[1] = takeTicket(), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert tickets[0] != tickets[1] : "both have ticket " + tickets[0];
  }
}
