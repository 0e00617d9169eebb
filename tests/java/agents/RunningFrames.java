// agent: on
// gc-stress: 200
import static support.Output.attemptWithMessage;
import static support.Output.ownFrames;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import support.Agent;
import support.Rewriting;
import support.Threads;

/** A frame finishes the body that it began, with that version's constants and lines. */
public class RunningFrames {
  static class Subject {
    static int calls;
    static final List<String> KEPT = List.of("first");

    static String name() {
      return "old name";
    }

    static String around(Runnable middle) {
      calls++;
      middle.run();
      Supplier<String> unlinked = () -> "old lambda";
      return "old body, " + name() + ", " + unlinked.get() + ", " + ownFrames(new Throwable()).get(0) + ", " + walk();
    }

    static String nested(int depth, Runnable each) {
      each.run();
      return "old " + (depth == 0 ? "end" : nested(depth - 1, each));
    }

    static synchronized long loop(Runnable first) {
      first.run();
      long sum = 0;
      for (int i = 0; i < 50_000; i++) {
        sum += i;
      }
      return sum;
    }

    static int fail(Runnable first, int[] numbers) {
      try {
        first.run();
        throw new IllegalStateException();
      } catch (IllegalStateException e) {
        return numbers.length;
      }
    }

    String own() {
      return "old own";
    }
  }

  static class Second {
    static int calls;
    static final List<String> KEPT = List.of("second");

    String own() {
      return "new own";
    }

    static int fail(Runnable first, int[] numbers) {
      return numbers[0];
    }

    static synchronized long loop(Runnable first) {
      return -1;
    }

    static String nested(int depth, Runnable each) {
      each.run();
      return "new " + (depth == 0 ? "end" : nested(depth - 1, each));
    }

    static String name() {
      return "new name";
    }

    static String around(Runnable middle) {
      calls += 100;
      Supplier<String> unlinked = () -> "new lambda";
      return "new body, " + name() + ", " + unlinked.get() + ", " + ownFrames(new Throwable()).get(0) + ", " + walk();
    }
  }

  static class Uninitialised {
    static final String TEXT = "old";
  }

  static class NewUninitialised {
    static final String TEXT = "new";
  }

  static class Heir extends Subject {}

  static int redefinitions;

  /** HotSpot's StackWalker knows no line in an old body, though its stack traces do. */
  static boolean walk() {
    int line = StackWalker.getInstance().walk(frames -> frames.skip(1).findFirst()).orElseThrow().getLineNumber();
    boolean mayBeUnknown = !System.getProperty("java.vm.name").equals("Peep");
    return line == new Throwable().getStackTrace()[1].getLineNumber() || (mayBeUnknown && line == -1);
  }

  static void toSecond() {
    Agent.redefine(Subject.class, Second.class);
  }

  static void toFirst() {
    Agent.redefine(Subject.class, Rewriting.fileOf(Subject.class));
  }

  static void toNumbered() {
    String mark = "v" + ++redefinitions;
    Agent.redefine(Subject.class, Rewriting.withStrings(Rewriting.fileOf(Subject.class), text -> mark));
  }

  static void inAnotherThread() throws InterruptedException {
    CountDownLatch release = new CountDownLatch(1);
    Thread other = Threads.start(() -> show("other thread", Subject.around(() -> Threads.meet(release))));
    other.join();
    CountDownLatch both = new CountDownLatch(2);
    other = Threads.start(() -> show("while it waits", Subject.around(() -> Threads.meet(both))));
    Threads.awaitState(other, Thread.State.TIMED_WAITING);
    toSecond();
    System.gc();
    both.countDown();
    other.join();
    toFirst();
  }

  static void throughOldHandles() throws Throwable {
    Method reflected = Subject.class.getDeclaredMethod("own");
    MethodHandle handle = MethodHandles.lookup().findVirtual(Subject.class, "own", MethodType.methodType(String.class));
    Subject heir = new Heir();
    Supplier<String> reference = heir::own;
    for (int round = 0; round < 2; round++) {
      String results = "";
      for (int i = 0; i < 300; i++) {
        results = heir.own() + reflected.invoke(heir) + (String) handle.invokeExact(heir) + reference.get();
      }
      show("handles", results);
      toSecond();
    }
    toFirst();
  }

  public static void main(String[] args) throws Throwable {
    show("under its own frame", Subject.around(RunningFrames::toSecond));
    show("the next call", Subject.around(null));
    show("statics stay", Subject.calls, Subject.KEPT);
    toFirst();
    show("a long loop", Subject.loop(RunningFrames::toSecond), Subject.loop(null));
    toFirst();
    attemptWithMessage("its handler", () -> Subject.fail(RunningFrames::toSecond, new int[3]));
    attemptWithMessage("a new null", () -> Subject.fail(null, null));
    toFirst();
    int[] turns = {0};
    show("each frame its own", Subject.nested(4, () -> {
      if (turns[0]++ % 2 == 0) {
        toSecond();
      } else {
        toFirst();
      }
      System.gc();
    }));
    toFirst();
    show("many under one frame", Subject.around(() -> {
      for (int i = 0; i < 20; i++) {
        toNumbered();
      }
    }));
    toFirst();
    inAnotherThread();
    throughOldHandles();
    Agent.redefine(Uninitialised.class, NewUninitialised.class);
    show("constants stay too", Uninitialised.class.getDeclaredField("TEXT").get(null));
  }
}
