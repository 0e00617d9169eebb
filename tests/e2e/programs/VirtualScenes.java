import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Leaves virtual threads standing, to be asked about. */
final class VirtualScenes {
  record Unmounted(byte[] buffer) {}

  record Mounted() {}

  record Lost() {}

  record Inlined() {}

  static final class Held {}

  static final class Awaited {}

  static final class Crossed {}

  static final class Initializing {
    static {
      standStill();
    }

    static void touch() {}
  }

  static final class AlsoInitializing {
    static {
      standStill();
    }

    static void touch() {}
  }

  /** For a loader of its own. */
  public static final class Plugin {
    static final Object state = new short[7][7][0];

    public static void run() {
      while (true) {
        LockSupport.park();
      }
    }
  }

  static final Map<String, Thread> threads = new TreeMap<>();
  static volatile boolean isSpinning;

  static void standStill() {
    while (true) {
      LockSupport.park();
    }
  }

  static void virtual(Thread.State state, String name, Virtual.Body body) {
    threads.put(name, Virtual.startUntil(state, name, body));
  }

  static void platform(Thread.State state, String name, Virtual.Body body) {
    threads.put(name, Virtual.await(state, Virtual.start(Thread::new, name, body)));
  }

  static void inside(Object lock, Virtual.Body body) throws Exception {
    synchronized (lock) {
      body.run();
    }
  }

  static void holdBoth(Object monitor, ReentrantLock lock) throws Exception {
    lock.lock();
    inside(monitor, () -> inside(monitor, VirtualScenes::standStill));
  }

  /** Takes ten carriers. */
  static void waits() throws InterruptedException {
    everyKindOfWait();
    deadlockOnMonitors();
    deadlockOnMonitorAndLock();
    // A state shows just before its thread has come to rest.
    Thread.sleep(500);
  }

  static void everyKindOfWait() {
    Held held = new Held();
    ReentrantLock lock = new ReentrantLock();
    virtual(WAITING, "v-holder", () -> holdBoth(held, lock));
    virtual(BLOCKED, "v-blocked", () -> inside(held, () -> {}));
    virtual(WAITING, "v-queued", lock::lock);
    platform(BLOCKED, "p-blocked", () -> inside(held, () -> {}));
    platform(WAITING, "p-queued", lock::lock);

    Awaited awaited = new Awaited();
    virtual(WAITING, "v-waiting", () -> inside(awaited, awaited::wait));
    virtual(TIMED_WAITING, "v-sleeping", () -> Thread.sleep(3_600_000));
    virtual(WAITING, "v-initializing", () -> holdWhileInitializing(new ReentrantLock()));
    Virtual.Body spinning = () -> inside(new Held(), VirtualScenes::spin);
    threads.put("v-spinning", Virtual.start("v-spinning", spinning));
    Virtual.await(() -> isSpinning);
    Held busy = new Held();
    virtual(WAITING, "v-in-initializer", () -> inside(busy, AlsoInitializing::touch));
    platform(BLOCKED, "p-blocked-by-mounted", () -> inside(busy, () -> {}));
  }

  static void holdWhileInitializing(ReentrantLock lock) throws Exception {
    lock.lock();
    inside(new Held(), Initializing::touch);
  }

  static void spin() {
    while (true) {
      isSpinning = true;
    }
  }

  /** A virtual and a platform thread that each take one lock and then want the other's. */
  static void deadlockOnMonitors() {
    Object one = new Crossed();
    Object other = new Crossed();
    Semaphore go = new Semaphore(0);
    platform(WAITING, "p-crossed", () -> inside(one, () -> {
      go.acquire();
      inside(other, () -> {});
    }));
    virtual(BLOCKED, "v-crossed", () -> inside(other, () -> inside(one, () -> {})));
    go.release();
    Virtual.await(BLOCKED, threads.get("p-crossed"));
  }

  static void deadlockOnMonitorAndLock() {
    Object monitor = new Crossed();
    ReentrantLock lock = new ReentrantLock();
    Semaphore go = new Semaphore(0);
    platform(WAITING, "p-mixed", () -> {
      lock.lock();
      go.acquire();
      inside(monitor, () -> {});
    });
    virtual(WAITING, "v-mixed", () -> inside(monitor, lock::lock));
    go.release();
    Virtual.await(BLOCKED, threads.get("p-mixed"));
  }

  static void deadlockOfVirtualThreads() throws InterruptedException {
    ReentrantLock one = new ReentrantLock();
    ReentrantLock other = new ReentrantLock();
    virtual(WAITING, "v-first", () -> {
      one.lock();
      LockSupport.park();
      other.lock();
    });
    virtual(WAITING, "v-second", () -> {
      other.lock();
      one.lock();
    });
    LockSupport.unpark(threads.get("v-first"));
    Virtual.await(other::hasQueuedThreads);
    Virtual.await(WAITING, threads.get("v-first"));
  }

  /** Takes the one carrier that there must be, and leaves two threads wanting it. */
  static void starved() {
    virtual(WAITING, "v-woken", VirtualScenes::standStill);
    virtual(WAITING, "v-pinned", Initializing::touch);
    LockSupport.unpark(threads.get("v-woken"));
    Virtual.start("v-new", () -> {});
  }

  /** 500 that wait for one lock, and 150 that each have another stack. */
  static void crowd() {
    ReentrantLock lock = new ReentrantLock();
    for (int depth = 0; depth < 150; depth++) {
      int calls = depth;
      Virtual.startUntil(WAITING, "", () -> descend(calls));
    }
    virtual(WAITING, "v-holder", () -> {
      lock.lock();
      standStill();
    });
    for (int i = 0; i < 500; i++) {
      Virtual.startUntil(WAITING, "", lock::lock);
    }
  }

  static void descend(int calls) {
    if (calls > 0) {
      descend(calls - 1);
    }
    standStill();
  }

  /** Takes jdk.trackAllThreads=false, so that one of its threads is garbage. */
  static void locals() {
    for (int i = 0; i < 3; i++) {
      virtual(WAITING, "v-keeper" + i, VirtualScenes::keepUnmounted);
    }
    virtual(WAITING, "v-pinned", VirtualScenes::keepMounted);
    virtual(WAITING, "v-plugin", VirtualScenes::runPlugin);
    System.gc();
    Virtual.startUntil(WAITING, "v-lost", VirtualScenes::keepLost);
    // Now the carriers have forgotten it.
    for (int i = 0; i < 20; i++) {
      Virtual.startUntil(Thread.State.TERMINATED, "", () -> {});
    }
  }

  /** So many that the lambda's body comes to be inlined. */
  static void lambdas() {
    for (int i = 0; i < 1500; i++) {
      Thread thread = Virtual.FACTORY.newThread(() -> {
        Inlined kept = new Inlined();
        LockSupport.park(); // inlined
        Reference.reachabilityFence(kept);
      });
      thread.start();
      Virtual.await(WAITING, thread);
    }
  }

  static void keepUnmounted() {
    Unmounted kept = new Unmounted(new byte[1000]);
    pause(); // unmounted
    Reference.reachabilityFence(kept);
  }

  static void keepMounted() {
    Mounted kept = new Mounted();
    Initializing.touch(); // mounted
    Reference.reachabilityFence(kept);
  }

  static void keepLost() {
    Lost kept = new Lost();
    pause();
    Reference.reachabilityFence(kept);
  }

  static void pause() {
    LockSupport.park();
  }

  /** Only the frame of Plugin.run keeps its class loaded. */
  static void runPlugin() {
    try {
      findPlugin().invokeExact();
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  static MethodHandle findPlugin() throws ReflectiveOperationException {
    URL[] jar = {VirtualScenes.class.getProtectionDomain().getCodeSource().getLocation()};
    Class<?> plugin = new URLClassLoader(jar, null).loadClass("VirtualScenes$Plugin");
    return MethodHandles.publicLookup().findStatic(plugin, "run", MethodType.methodType(void.class));
  }
}
