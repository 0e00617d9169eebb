/** The flag goes up before the data is there, and a spinning reader can get in between. */
public class EarlyPublication {
  private static volatile boolean ready;
  private static String greeting;

  private static void publish() {
    ready = true;
    greeting = "hello";
  }

  public static void main(String[] args) {
    new Thread(EarlyPublication::publish, "publisher").start();
    while (!ready) {
      Thread.onSpinWait();
    }
    System.out.println(greeting.length());
  }
}
