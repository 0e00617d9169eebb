import static support.Output.show;
import static support.Threads.start;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;

/** The VM ends with its last ordinary thread, while daemons spin, sleep, wait, block, and sit in an initialiser. */
public class DaemonsAreAbandoned {
  static final CountDownLatch started = new CountDownLatch(5);
  static final Object lock = new Object();

  static class Endless {
    static {
      while (started.getCount() >= 0) {
        LockSupport.park();
      }
    }
  }

  static void daemon(Callable<?> body) {
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> {
                  started.countDown();
                  return body.call();
                }));
    thread.setDaemon(true);
    thread.start();
  }

  static Object holdForever() throws InterruptedException {
    synchronized (lock) {
      Thread.sleep(Long.MAX_VALUE);
    }
    return null;
  }

  public static void main(String[] args) throws Exception {
    daemon(
        () -> {
          while (true) {
            Thread.onSpinWait();
          }
        });
    daemon(DaemonsAreAbandoned::holdForever);
    daemon(DaemonsAreAbandoned::holdForever);
    daemon(() -> new SynchronousQueue<>().take());
    daemon(Endless::new);
    started.await();
    Thread main = Thread.currentThread();
    start(
        () -> {
          main.join();
          show("last ordinary thread is a daemon", Thread.currentThread().isDaemon());
        });
  }
}
