import java.util.concurrent.locks.LockSupport;
import support.Checks;

/** A thread that wakes another and then spins does not spin for a whole time slice. */
public class HandOffs {
  static final int HAND_OFFS = 200;

  static volatile int question;
  static volatile int answer;
  static int polls;

  public static void main(String[] args) throws InterruptedException {
    Thread asker = Thread.currentThread();
    Thread poller =
        new Thread(
            () -> {
              for (; answer < HAND_OFFS; polls++) {
                if (question > answer) {
                  answer = question;
                  LockSupport.unpark(asker);
                }
              }
            });
    poller.start();
    for (int i = 1; i <= HAND_OFFS; i++) {
      question = i;
      while (answer < i) LockSupport.park();
    }
    poller.join();
    Checks.expect("it polls about a thousand times for each hand-off: " + polls, polls < 2000 * HAND_OFFS);
    Checks.finish();
  }
}
