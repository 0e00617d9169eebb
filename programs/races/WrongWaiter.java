/** Readers and the writer wait on one monitor, so notify can wake a reader when it is the writer's turn. */
public class WrongWaiter {
  private String letter;

  synchronized void put(String next) throws InterruptedException {
    while (letter != null) {
      wait();
    }
    letter = next;
    notify();
  }

  synchronized String take() throws InterruptedException {
    while (letter == null) {
      wait();
    }
    String taken = letter;
    letter = null;
    notify();
    return taken;
  }

  private void read() {
    try {
      System.out.println(take().toUpperCase());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    WrongWaiter box = new WrongWaiter();
    new Thread(box::read, "reader-1").start();
    new Thread(box::read, "reader-2").start();
    box.put("one");
    box.put("two");
  }
}
