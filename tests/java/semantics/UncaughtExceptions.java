import static support.Output.show;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Which handler gets an uncaught exception and in what state. Main dies of one, and another thread then exits with
 * status 0.
 */
public class UncaughtExceptions {
  static final Object LOCK = new Object();
  static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
  static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();

  static Thread.UncaughtExceptionHandler handler(String label) {
    return (t, e) ->
        show(
            label,
            t.getName()
                + " "
                + e.getClass().getSimpleName()
                + ", on that thread "
                + (t == Thread.currentThread())
                + ", alive "
                + t.isAlive()
                + ", holds lock "
                + Thread.holdsLock(LOCK)
                + ", locals "
                + LOCAL.get()
                + " "
                + INHERITED.get());
  }

  static void fail() {
    LOCAL.set("mine");
    synchronized (LOCK) {
      throw new IllegalStateException();
    }
  }

  static int recurse() {
    return recurse() + 1;
  }

  static void run(ThreadGroup group, String name, Thread.UncaughtExceptionHandler own, Runnable body)
      throws InterruptedException {
    Thread t = new Thread(group, body, name);
    t.setUncaughtExceptionHandler(own);
    t.start();
    t.join();
    show("  afterwards", t.getState() + ", group " + t.getThreadGroup());
  }

  public static void main(String[] args) throws Exception {
    Thread main = Thread.currentThread();
    show(
        "at first",
        Thread.getDefaultUncaughtExceptionHandler()
            + " "
            + (main.getUncaughtExceptionHandler() == main.getThreadGroup()));
    main.setName("first");
    INHERITED.set("inherited");
    Thread.setDefaultUncaughtExceptionHandler(handler("default handler"));
    ThreadGroup watching =
        new ThreadGroup("watching") {
          @Override
          public void uncaughtException(Thread t, Throwable e) {
            handler("group handler").uncaughtException(t, e);
          }
        };
    run(null, "plain", null, UncaughtExceptions::fail);
    run(watching, "grouped", null, UncaughtExceptions::fail);
    run(new ThreadGroup(watching, "inner"), "nested", null, UncaughtExceptions::fail);
    run(watching, "particular", handler("own handler"), UncaughtExceptions::fail);
    run(null, "overflowing", null, () -> recurse());
    run(null, "quiet", null, () -> {});
    run(
        null,
        "clumsy",
        (t, e) -> {
          show("a handler that throws", "is ignored");
          throw new Error();
        },
        UncaughtExceptions::fail);
    run(
        null,
        "sleepy",
        (t, e) ->
            show(
                "a handler may block",
                CompletableFuture.supplyAsync(() -> 1, CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS))
                    .join()),
        UncaughtExceptions::fail);

    BlockingQueue<Thread> workers = new LinkedBlockingQueue<>();
    ExecutorService pool =
        Executors.newSingleThreadExecutor(
            r -> {
              Thread t = new Thread(r, "pooled");
              workers.add(t);
              return t;
            });
    try {
      pool.submit(UncaughtExceptions::fail).get();
    } catch (ExecutionException e) {
      show("submit keeps the exception", e.getCause().getClass().getSimpleName());
    }
    pool.execute(UncaughtExceptions::fail);
    workers.take().join();
    show("the pool replaces its worker", pool.submit(() -> "" + LOCAL.get()).get());

    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "runs though the pool is still alive")));
    new Thread(
            () -> {
              try {
                main.join();
                show("main is dead", main.getState());
                System.exit(0);
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              } finally {
                show("finally after exit", "must not run");
              }
            })
        .start();
    fail();
  }
}
