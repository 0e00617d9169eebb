// jdk: 25+
// java-flags: --enable-native-access=ALL-UNNAMED -Djdk.virtualThreadScheduler.parallelism=2

import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.ValueLayout.*;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import support.C;
import support.Garbage;
import support.Threads;

/** A downcall that blocks holds up its own thread alone, and an upcall keeps a virtual thread on its carrier. */
public class ForeignThreads {
  static final Arena ARENA = Arena.global();
  static final MethodHandle READ = C.function("read", of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG));
  static final MethodHandle WRITE = C.function("write", of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG));
  static final MethodHandle POLL = C.function("poll", of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT));
  static final MethodHandle LOCK = C.function("pthread_mutex_lock", of(JAVA_INT, ADDRESS));
  static final MethodHandle UNLOCK = C.function("pthread_mutex_unlock", of(JAVA_INT, ADDRESS));
  static final MethodHandle CALL_BACK = C.function("call_back", of(JAVA_INT, ADDRESS, JAVA_INT));

  /** Gives the call time to block, and then moves what it holds. */
  static FutureTask<Object> startBlocked(Thread.Builder builder, Callable<Object> call) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    FutureTask<Object> task = new FutureTask<>(() -> {
      started.countDown();
      return call.call();
    });
    builder.start(task);
    started.await();
    Thread.sleep(50);
    Garbage.collect(0);
    return task;
  }

  static void waits(Thread.Builder builder) throws Exception {
    MemorySegment ends = ARENA.allocate(JAVA_INT, 2);
    C.call(C.function("pipe", of(JAVA_INT, ADDRESS)), ends);
    int in = ends.get(JAVA_INT, 0);
    int out = ends.get(JAVA_INT, 4);

    MemorySegment buffer = ARENA.allocate(8);
    FutureTask<Object> read = startBlocked(builder, () -> C.call(READ, in, buffer, 7L));
    show("read", read.isDone(), C.call(WRITE, out, ARENA.allocateFrom("abc"), 3L), read.get(), buffer.getString(0));

    FutureTask<Object> poll = startBlocked(builder, () -> C.call(POLL, ARENA.allocateFrom(JAVA_INT, in, 1), 1L, -1));
    show("poll", poll.isDone(), C.call(WRITE, out, buffer, 1L), poll.get());

    MemorySegment mutex = ARENA.allocate(64, 8);
    C.call(LOCK, mutex);
    FutureTask<Object> lock = startBlocked(builder, () -> C.call(LOCK, mutex));
    show("mutex", lock.isDone(), C.call(UNLOCK, mutex), lock.get());
  }

  /** These outlast the test. */
  static void sleeps() throws InterruptedException {
    for (String name : new String[] {"sleep", "usleep"}) {
      MethodHandle sleep = C.function(name, of(JAVA_INT, JAVA_INT));
      show(name, startBlocked(Thread.ofPlatform().daemon(), () -> C.call(sleep, 1_000_000_000)).isDone());
    }
  }

  static void threadLocals() throws InterruptedException {
    MethodHandle swap = C.function("swap_thread_local", of(JAVA_INT, JAVA_INT));
    C.call(swap, 1);
    Threads.start(() -> show("thread-local", C.call(swap, 2), C.call(swap, 3))).join();
    show("and here", C.call(swap, 4));
  }

  static void arenaInUse() throws Exception {
    Arena arena = Arena.ofShared();
    CountDownLatch inside = new CountDownLatch(1);
    CountDownLatch leave = new CountDownLatch(1);
    MemorySegment stub = C.stub(arena, of(JAVA_INT, JAVA_INT), arguments -> {
      inside.countDown();
      leave.await();
      return 0;
    });
    Thread caller = Threads.start(() -> C.call(CALL_BACK, stub, 0));
    inside.await();
    attemptWithMessage("closing during a call", () -> {
      arena.close();
      return "closed";
    });
    leave.countDown();
    caller.join();
    arena.close();
  }

  /** With both carriers held by upcalls that are parked, a third virtual thread cannot run. */
  static void pinning() throws InterruptedException {
    CountDownLatch inside = new CountDownLatch(2);
    AtomicBoolean released = new AtomicBoolean();
    MemorySegment stub = C.stub(ARENA, of(JAVA_INT, JAVA_INT), arguments -> {
      Thread.yield();
      inside.countDown();
      while (!released.get()) {
        LockSupport.park();
      }
      return Thread.currentThread().isVirtual() ? 1 : 0;
    });
    Object[] results = new Object[2];
    Thread[] pinned = {Thread.startVirtualThread(() -> results[0] = C.call(CALL_BACK, stub, 0)),
        Thread.startVirtualThread(() -> results[1] = C.call(CALL_BACK, stub, 0))};
    inside.await();
    Thread third = Thread.startVirtualThread(() -> {});
    third.join(100);
    show("starved", third.isAlive());
    released.set(true);
    for (Thread thread : pinned) {
      LockSupport.unpark(thread);
      thread.join();
    }
    third.join();
    show("pinned", results);
  }

  public static void main(String[] args) throws Exception {
    waits(Thread.ofPlatform());
    waits(Thread.ofVirtual());
    sleeps();
    threadLocals();
    arenaInUse();
    pinning();
  }
}
