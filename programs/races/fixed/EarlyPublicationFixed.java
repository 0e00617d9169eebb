/** EarlyPublication, corrected. The flag goes up last. */
public class EarlyPublicationFixed {
  private static volatile boolean ready;
  private static String greeting;

  private static void publish() {
    greeting = "hello";
    ready = true;
  }

  public static void main(String[] args) {
    new Thread(EarlyPublicationFixed::publish, "publisher").start();
    while (!ready) {
      Thread.onSpinWait();
    }
    System.out.println(greeting.length());
  }
}
