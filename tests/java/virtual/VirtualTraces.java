// jdk: 21+
// java-flags: -Djdk.virtualThreadScheduler.parallelism=1
import static support.Output.show;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import support.Threads;
import support.Virtual;

/** A virtual thread's stack ends at its own first frame, and its carrier's begins beneath that. */
public class VirtualTraces {
  static volatile boolean isSpinning;
  static volatile boolean isDone;

  static List<String> methods(StackTraceElement[] trace) {
    return Arrays.stream(trace).map(frame -> frame.getClassName() + "." + frame.getMethodName()).toList();
  }

  static void inside() {
    Thread.yield();
    show("thrown", (Object) new Throwable().getStackTrace());
    show("own", methods(Thread.currentThread().getStackTrace()));
    show("walked", StackWalker.getInstance().<List<?>>walk(Stream::toList));
    show("caller", StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass());
  }

  static void descend(int depth, CountDownLatch gate) throws InterruptedException {
    if (depth == 0) {
      gate.await();
    } else {
      descend(depth - 1, gate);
    }
  }

  static void spin() {
    isSpinning = true;
    while (!isDone) {
      continue;
    }
  }

  public static void main(String[] arguments) throws Exception {
    Virtual.run(VirtualTraces::inside);

    CountDownLatch gate = new CountDownLatch(1);
    Thread shallow = Virtual.startUntil(Thread.State.WAITING, () -> descend(1, gate));
    Thread deep = Virtual.startUntil(Thread.State.WAITING, () -> descend(100, gate));
    show("unmounted", (Object) shallow.getStackTrace());
    System.gc();
    show("in batches", deep.getStackTrace().length);
    gate.countDown();
    shallow.join();
    deep.join();
    show("ended", deep.getStackTrace().length, Thread.ofVirtual().unstarted(() -> {}).getStackTrace().length);

    Thread spinner = Virtual.start(VirtualTraces::spin);
    while (!isSpinning) {
      Threads.nap();
    }
    show("mounted", methods(spinner.getStackTrace()), spinner.getState());
    Thread.getAllStackTraces().keySet().forEach(thread -> {
      if (spinner.toString().endsWith("@" + thread.getName())) {
        show("carrier", methods(thread.getStackTrace()));
      }
    });
    isDone = true;
    spinner.join();
  }
}
