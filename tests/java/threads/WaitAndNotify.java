// gc-stress-1: on
import static support.Output.show;
import static support.Threads.awaitState;
import static support.Threads.start;

import java.util.ArrayList;
import java.util.List;

/** Who wakes, with which locks, and in what state. */
public class WaitAndNotify {
  static final Object lock = new Object();
  static int tickets;
  static int turn;

  static void takeTicket() throws InterruptedException {
    synchronized (lock) {
      while (tickets == 0) {
        lock.wait();
      }
      tickets--;
    }
  }

  static void play(int player) throws InterruptedException {
    for (int i = 0; i < 2_000; i++) {
      synchronized (lock) {
        while (turn % 3 != player) {
          lock.wait();
        }
        turn++;
        lock.notifyAll();
      }
    }
  }

  public static void main(String[] args) throws Exception {
    List<Thread> waiters = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      waiters.add(start(WaitAndNotify::takeTicket));
      awaitState(waiters.get(i), Thread.State.WAITING);
    }
    synchronized (lock) {
      tickets = 4;
      lock.notify();
      show("after notify", waiters.stream().map(Thread::getState).sorted().toList());
      lock.notifyAll();
      show("after notifyAll", waiters.stream().map(Thread::getState).toList());
    }
    for (Thread waiter : waiters) {
      waiter.join();
    }
    show("tickets left", tickets);

    Object outer = new Object();
    synchronized (outer) {
      Thread blocked =
          start(
              () -> {
                synchronized (outer) {
                  show("outer lock passed on", tickets);
                }
              });
      awaitState(blocked, Thread.State.BLOCKED);
      waiters.set(0, blocked);
      synchronized (lock) {
        synchronized (lock) {
          start(
              () -> {
                synchronized (lock) {
                  tickets = 1;
                  lock.notify();
                }
              });
          takeTicket();
        }
        show("wait restores the depth and keeps other locks", Thread.holdsLock(lock), blocked.getState());
        long before = System.nanoTime();
        lock.wait(20);
        show("timed out", System.nanoTime() - before >= 19_000_000, Thread.holdsLock(lock));
      }
    }
    waiters.get(0).join();

    for (Thread player : List.of(start(() -> play(0)), start(() -> play(1)), start(() -> play(2)))) {
      player.join();
    }
    show("turns", turn);
  }
}
