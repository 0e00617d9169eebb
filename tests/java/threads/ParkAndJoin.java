// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;
import static support.Threads.awaitState;
import static support.Threads.start;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Permits, deadlines, joins and the life cycle of a thread. */
public class ParkAndJoin {
  static volatile boolean released;

  public static void main(String[] args) throws Exception {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    LockSupport.parkNanos(-1);
    LockSupport.parkUntil(1);
    LockSupport.parkNanos(1_000_000);
    LockSupport.parkUntil(System.currentTimeMillis() + 5);
    show("permits and deadlines", "returned");

    Thread unstarted = new Thread();
    unstarted.join();
    LockSupport.unpark(unstarted);
    show("unstarted", unstarted.getState(), unstarted.isAlive());

    Thread parked =
        start(
            () -> {
              while (!released) {
                LockSupport.parkNanos("blocker", Long.MAX_VALUE);
              }
            });
    awaitState(parked, Thread.State.TIMED_WAITING);
    parked.join(10);
    show("after a timed join", parked.isAlive(), LockSupport.getBlocker(parked));
    List<Thread> joiners = List.of(start(parked::join), start(parked::join));
    released = true;
    LockSupport.unpark(parked);
    for (Thread joiner : joiners) {
      joiner.join();
    }
    LockSupport.unpark(parked);
    show("ended", parked.getState(), parked.isAlive(), parked.getStackTrace().length);
    attempt(
        "started twice",
        () -> {
          parked.start();
          return null;
        });

    ExecutorService pool = Executors.newFixedThreadPool(8);
    CyclicBarrier barrier = new CyclicBarrier(8);
    Callable<Integer> meet =
        () -> {
          int sum = 0;
          for (int i = 0; i < 200; i++) {
            sum += barrier.await();
          }
          return sum;
        };
    int arrivals = 0;
    for (Future<Integer> result : pool.invokeAll(Collections.nCopies(8, meet))) {
      arrivals += result.get();
    }
    pool.shutdown();
    show("barrier", arrivals, pool.awaitTermination(1, TimeUnit.MINUTES));
  }
}
