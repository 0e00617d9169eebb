/** A hundred threads take a ticket each under a lock. Number 73 alone leaves the lock between its two steps. */
public class OneOfAHundred {
  private static final int THREADS = 100;
  private static final Object LOCK = new Object();
  private static int next;

  private static void takeTicket(int number) {
    int ticket;
    synchronized (LOCK) {
      ticket = next;
      if (number != 73) {
        next = ticket + 1;
      }
    }
    synchronized (LOCK) {
      if (number == 73) {
        next = ticket + 1;
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread[] threads = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int number = i;
      threads[i] = new Thread(() -> takeTicket(number));
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    assert next == THREADS;
  }
}
