import java.util.concurrent.locks.LockSupport;

/** One thread parks for each answer, and the other polls for questions without ever yielding. */
public class Spinner {
  private static volatile int question;
  private static volatile int answer;

  public static void main(String[] args) throws InterruptedException {
    int handOffs = Integer.parseInt(args[0]);
    Thread asker = Thread.currentThread();
    Thread poller =
        new Thread(
            () -> {
              while (answer < handOffs) {
                if (question > answer) {
                  answer = question;
                  LockSupport.unpark(asker);
                }
              }
            });
    poller.start();

    long start = System.nanoTime();
    for (int i = 1; i <= handOffs; i++) {
      question = i;
      while (answer < i) {
        LockSupport.park();
      }
    }
    long elapsed = System.nanoTime() - start;
    poller.join();
    System.out.println("Spinner " + answer + " " + elapsed);
  }
}
