/** A volatile field makes each read and write visible, but does not make the two one step. */
public class VolatileTickets {
  private static volatile int next;

  private static int takeTicket() {
    return next++;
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
