import static support.Output.show;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Weak, soft and phantom references, cleaners and finalizers. Assumes that repeated System.gc() finds garbage. */
@SuppressWarnings({"deprecation", "removal"}) // Finalizers are under test.
public class ReferenceKinds {
  static Object root;
  static volatile Phoenix revived;
  static final AtomicInteger finalized = new AtomicInteger(),
      clumsy = new AtomicInteger(),
      unborn = new AtomicInteger();

  static boolean eventually(BooleanSupplier done) throws InterruptedException {
    for (int i = 0; i < 500; i++) {
      System.gc();
      Thread.sleep(2);
      if (done.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  static void collect() throws InterruptedException {
    Reference<?> r = new WeakReference<>(new Object());
    eventually(() -> r.refersTo(null));
  }

  static class Phoenix {
    final int[] payload = {42};

    @Override
    protected void finalize() {
      finalized.incrementAndGet();
      revived = this;
    }
  }

  static class Clumsy implements Cloneable {
    Object twin() throws CloneNotSupportedException {
      return clone();
    }

    @Override
    protected void finalize() {
      clumsy.incrementAndGet();
      throw new IllegalStateException();
    }
  }

  static class Unborn {
    Unborn() {
      throw new IllegalStateException();
    }

    @Override
    protected void finalize() {
      unborn.incrementAndGet();
    }
  }

  static class Tagged extends WeakReference<Object> {
    final String tag = new String("tag");

    Tagged(Object o, ReferenceQueue<Object> q) {
      super(o, q);
    }
  }

  public static void main(String[] args) throws Exception {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    root = new int[1];
    Tagged weak = new Tagged(root, queue);
    WeakReference<Object> second = new WeakReference<>(root);
    collect();
    show("strongly held", (weak.get() == root) + " " + queue.poll());
    SoftReference<Object> soft = new SoftReference<>(root);
    root = null;
    collect();
    root = soft.get();
    show("weak lasts while soft does", root == null || weak.get() == root);
    soft.clear();
    root = null;
    show("weak cleared", eventually(() -> weak.refersTo(null)) + " together " + second.refersTo(null));
    show("enqueued once", (queue.remove() == weak) + " " + weak.tag + " " + queue.poll() + " " + weak.enqueue());
    Reference<Object> byHand = new WeakReference<>(queue, queue),
        cleared = new WeakReference<>(root = new Object(), queue);
    show("enqueue by hand", byHand.enqueue() + " " + byHand.get() + " " + (queue.poll() == byHand));
    cleared.clear();
    root = null;
    collect();
    show("cleared by hand is not enqueued", queue.remove(10));
    Reference.reachabilityFence(cleared);

    root = new Phoenix();
    Reference<Object> shortLived = new WeakReference<>(root), phantom = new PhantomReference<>(root, queue);
    show("phantom get", phantom.get() + " " + phantom.refersTo(root));
    root = null;
    show("finalized", eventually(() -> revived != null));
    collect();
    show(
        "revived",
        revived.payload[0]
            + ", weak "
            + shortLived.get()
            + ", phantom pending "
            + phantom.refersTo(revived)
            + " "
            + queue.poll());
    revived = null;
    show(
        "phantom after second death",
        eventually(() -> phantom.refersTo(null)) + " " + (queue.remove() == phantom) + ", finalizer runs " + finalized);
    for (int i = 0; i < 5; i++) {
      new Clumsy().twin();
    }
    show("throwing finalizers, clones included", eventually(() -> clumsy.get() == 10));
    try {
      new Unborn();
    } catch (IllegalStateException e) {
      show("finalized after a failed constructor", eventually(() -> unborn.get() == 1));
    }

    Cleaner cleaner = Cleaner.create();
    AtomicInteger automatic = new AtomicInteger(), manual = new AtomicInteger();
    for (int i = 0; i < 20; i++) {
      cleaner.register(new Object(), automatic::incrementAndGet);
    }
    Cleaner.Cleanable early = cleaner.register(new Object(), manual::incrementAndGet);
    early.clean();
    early.clean();
    show("cleaner", eventually(() -> automatic.get() == 20 && manual.get() > 0) + " " + manual);
    Map<Object, String> map = new WeakHashMap<>();
    for (int i = 0; i < 100; i++) {
      Object[] cycle = new Object[1];
      cycle[0] = cycle;
      map.put(root = cycle, "entry " + i);
    }
    show("WeakHashMap", eventually(() -> map.size() == 1) + " " + map.get(root));
  }
}
