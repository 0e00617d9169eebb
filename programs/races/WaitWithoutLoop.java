/** A woken reader assumes that the letter is still there, but another may have taken it. */
public class WaitWithoutLoop {
  private String letter;

  synchronized void put(String next) throws InterruptedException {
    while (letter != null) {
      wait();
    }
    letter = next;
    notifyAll();
  }

  synchronized String take() throws InterruptedException {
    if (letter == null) {
      wait();
    }
    String taken = letter;
    letter = null;
    notifyAll();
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
    WaitWithoutLoop box = new WaitWithoutLoop();
    new Thread(box::read, "reader-1").start();
    new Thread(box::read, "reader-2").start();
    box.put("one");
    box.put("two");
  }
}
