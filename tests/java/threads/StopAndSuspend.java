// jdk: 17
// gc-stress-1: on
import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import support.Threads;

/** Thread.stop, suspend and resume, on threads that run and on threads that wait. */
@SuppressWarnings({"deprecation", "removal"})
public class StopAndSuspend {
  private static final Object LOCK = new Object();
  private static volatile long progress;
  private static volatile boolean done;

  public static void main(String[] args) throws Exception {
    stop("loop", Thread.State.RUNNABLE, StopAndSuspend::spin);
    stop("locking", Thread.State.RUNNABLE, StopAndSuspend::lockForEver);
    stop("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(1_000_000));
    stop("park", Thread.State.WAITING, StopAndSuspend::parkForEver);
    stop("wait", Thread.State.WAITING, StopAndSuspend::waitForEver);
    stopWhileEntering();
    stopSelf();
    stopBeforeStart();
    suspendRunning();
    suspendSelf();
    suspendWhileEntering();
  }

  private static void spin() {
    while (!done) {
      progress++;
    }
  }

  private static void parkForEver() {
    while (true) {
      LockSupport.park();
    }
  }

  private static void waitForEver() throws InterruptedException {
    synchronized (LOCK) {
      while (true) {
        LOCK.wait();
      }
    }
  }

  private static synchronized void step() {
    progress++;
  }

  private static void lockForEver() {
    while (true) {
      synchronized (LOCK) {
        step();
      }
    }
  }

  private static Thread startVictim(String label, Threads.Body body) {
    AtomicBoolean began = new AtomicBoolean();
    Thread victim =
        Threads.start(
            () -> {
              try {
                began.set(true);
                body.run();
              } catch (ThreadDeath death) {
                show(label, death, Thread.holdsLock(LOCK), Thread.holdsLock(StopAndSuspend.class));
              }
            });
    while (!began.get()) {
      Thread.yield();
    }
    return victim;
  }

  private static void stop(String label, Thread.State state, Threads.Body body) throws Exception {
    Thread victim = startVictim(label, body);
    Threads.awaitState(victim, state);
    victim.stop();
    victim.join();
  }

  private static void stopWhileEntering() throws Exception {
    Thread victim;
    synchronized (LOCK) {
      victim = startVictim("entering", StopAndSuspend::waitForEver);
      Threads.awaitState(victim, Thread.State.BLOCKED);
      victim.stop();
      Thread.sleep(20);
      show("still", victim.getState());
    }
    victim.join();
  }

  private static void stopSelf() {
    try {
      Thread.currentThread().stop();
    } catch (ThreadDeath death) {
      show("self", death, Thread.interrupted());
    }
  }

  private static void stopBeforeStart() throws Exception {
    Thread unborn = new Thread(() -> show("must not run"));
    unborn.stop();
    unborn.start();
    unborn.join();
    unborn.stop();
    show("before its start", unborn.getState());
  }

  private static boolean isSuspended(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).isSuspended();
  }

  private static void suspendRunning() throws Exception {
    Thread spinner = startVictim("suspended", StopAndSuspend::spin);
    spinner.suspend();
    spinner.suspend();
    long before = progress;
    Thread.sleep(20);
    show("held", progress == before, spinner.getState(), isSuspended(spinner));
    spinner.resume();
    while (progress == before) {
      Thread.yield();
    }
    spinner.suspend();
    spinner.stop();
    spinner.join();
  }

  private static void suspendSelf() throws Exception {
    Thread thread = Threads.start(() -> Thread.currentThread().suspend());
    while (!isSuspended(thread)) {
      Thread.yield();
    }
    thread.join(20);
    show("suspended itself", thread.isAlive());
    thread.resume();
    thread.join();
  }

  private static Thread startEntering(String label) {
    Thread thread =
        Threads.start(
            () -> {
              synchronized (LOCK) {
                show("entered", label);
              }
            });
    Threads.awaitState(thread, Thread.State.BLOCKED);
    return thread;
  }

  /** A suspended thread neither takes a monitor nor keeps those behind it from doing so. */
  private static void suspendWhileEntering() throws Exception {
    Thread first;
    Thread second;
    synchronized (LOCK) {
      first = startEntering("first");
      second = startEntering("second");
      first.suspend();
    }
    second.join();
    first.resume();
    first.join();
  }
}
