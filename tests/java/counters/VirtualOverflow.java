// jdk: 21+
// java-flags: -Xss128k -Djdk.virtualThreadScheduler.parallelism=1
// gc-stress: off
import java.util.ArrayList;
import java.util.List;
import support.Checks;
import support.Virtual;

/** A thread that unmounts with its stack full can be mounted again, even where the carrier's own frames are deeper. */
public class VirtualOverflow {
  static void descend() {
    try {
      descend();
    } catch (StackOverflowError e) {
      Thread.yield();
    }
  }

  static void beneath(int frames) {
    if (frames == 0) {
      descend();
    } else {
      beneath(frames - 1);
    }
  }

  public static void main(String[] arguments) throws Exception {
    // Links all that a yield needs, which an overflow would otherwise leave broken.
    Virtual.run(Thread::yield);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      int frames = i;
      threads.add(Virtual.start(() -> beneath(frames)));
    }
    for (Thread thread : threads) {
      Checks.expect("it ends", thread.join(java.time.Duration.ofSeconds(60)));
    }
    Checks.finish();
  }
}
