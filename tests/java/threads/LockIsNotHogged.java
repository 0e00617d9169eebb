// gc-stress-1: on
import static support.Output.show;

import java.util.concurrent.locks.ReentrantLock;

/** Whatever the period of a loop that takes a lock, a time slice must sometimes end outside the lock. */
public class LockIsNotHogged {
  static volatile boolean done;
  static volatile int work;

  static void takeFromHog(int period) throws InterruptedException {
    ReentrantLock lock = new ReentrantLock();
    Thread hog =
        new Thread(
            () -> {
              while (!done) {
                lock.lock();
                for (int i = 1; i < period; i++) {
                  work++;
                }
                lock.unlock();
              }
            });
    done = false;
    hog.start();
    Thread.sleep(1);
    lock.lock();
    done = true;
    lock.unlock();
    hog.join();
  }

  public static void main(String[] args) throws InterruptedException {
    for (int period = 1; period <= 32; period++) {
      takeFromHog(period);
    }
    show("every period let go", true);
  }
}
