// jdk: 17
// gc-stress-1: on
import static support.Output.show;

/** A thread that is stopped while it waits to enter a monitor does not keep the monitor. */
public class StoppedAtTheDoor {
  static void writeUntilStopped() {
    try {
      BlockedAtTheDoor.write(1);
      while (true) {
        Thread.yield();
      }
    } catch (ThreadDeath stopped) {
      show("still holds the lock", Thread.holdsLock(BlockedAtTheDoor.LOCK));
    }
  }

  @SuppressWarnings("deprecation")
  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 3_000; i++) {
      BlockedAtTheDoor.write(i);
    }
    Thread thread;
    synchronized (BlockedAtTheDoor.LOCK) {
      thread = BlockedAtTheDoor.startBlocked(StoppedAtTheDoor::writeUntilStopped);
      thread.stop();
    }
    thread.join();
  }
}
