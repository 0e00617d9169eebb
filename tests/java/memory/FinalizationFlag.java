// jdk: 21+
// gc-stress: off

import static support.Output.show;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.List;
import support.ChildVm;

/** With --finalization=disabled, an object dies without its finalizer, and there is no thread to run one. */
@SuppressWarnings("removal")
public class FinalizationFlag {
  static volatile boolean wasFinalized;

  @Override
  protected void finalize() {
    wasFinalized = true;
  }

  static void awaitDeath() throws InterruptedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    Reference<Object> phantom = new PhantomReference<>(new FinalizationFlag(), queue);
    do {
      System.gc();
      System.runFinalization();
    } while (queue.remove(10) != phantom);
    show("finalized", wasFinalized);
    show("thread", Thread.getAllStackTraces().keySet().stream().anyMatch(one -> one.getName().equals("Finalizer")));
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      awaitDeath();
      return;
    }
    for (String value : List.of("enabled", "disabled", "other")) {
      Process child = ChildVm.start(List.of("--finalization=" + value), FinalizationFlag.class, "child");
      List<String> lines = child.inputReader().lines().toList();
      int status = child.waitFor();
      show(value, status, status == 0 ? lines : "refused");
    }
  }
}
