/** WrongWaiter, corrected. notifyAll reaches whichever kind of waiter can go on. */
public class WrongWaiterFixed {
  private String letter;

  synchronized void put(String next) throws InterruptedException {
    while (letter != null) {
      wait();
    }
    letter = next;
    notifyAll();
  }

  synchronized String take() throws InterruptedException {
    while (letter == null) {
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
    WrongWaiterFixed box = new WrongWaiterFixed();
    new Thread(box::read, "reader-1").start();
    new Thread(box::read, "reader-2").start();
    box.put("one");
    box.put("two");
  }
}
