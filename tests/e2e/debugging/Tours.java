import com.sun.jdi.ArrayReference;
import com.sun.jdi.ArrayType;
import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.InterfaceType;
import com.sun.jdi.InvocationException;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.ExceptionEvent;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.MethodExitEvent;
import com.sun.jdi.event.ModificationWatchpointEvent;
import com.sun.jdi.event.ThreadDeathEvent;
import com.sun.jdi.event.ThreadStartEvent;
import com.sun.jdi.event.WatchpointEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Debugging sessions that print the same on any VM: {@code Tours NAME COMMAND...}. */
public class Tours {
  static Target target;

  public static void main(String[] args) throws Exception {
    target = new Target(List.of(args).subList(1, args.length)).start();
    Tours.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("status " + target.finish());
  }

  static void show(String label) throws Exception {
    System.out.println(label + " " + target.stack());
  }

  static void stepThroughTour(int size, int depth) throws Exception {
    target.runTo("Debuggee", "tour", 0);
    while (target.step(size, depth) && target.stack().contains("Debuggee.tour:")) {
      show("at");
    }
  }

  static void into() throws Exception {
    stepThroughTour(StepRequest.STEP_LINE, StepRequest.STEP_INTO);
  }

  static void over() throws Exception {
    stepThroughTour(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
  }

  static void bytecodes() throws Exception {
    target.runTo("Debuggee", "factorial", 1);
    for (int count = 0; count < 40; count++) {
      target.step(StepRequest.STEP_MIN, count < 25 ? StepRequest.STEP_INTO : StepRequest.STEP_OVER);
      show("at");
    }
  }

  static void out() throws Exception {
    target.runTo("Debuggee", "factorial", 1);
    for (int count = 0; count < 3; count++) {
      target.step(StepRequest.STEP_OUT);
      show("out");
    }
    target.runTo("Debuggee", "fail", 2);
    target.step(StepRequest.STEP_OUT);
    show("out by a throw");
  }

  static String describe(Event event) throws Exception {
    String text = event.getClass().getInterfaces()[0].getSimpleName();
    if (event instanceof LocatableEvent stop) {
      text += " " + stop.thread().name() + " " + Target.describe(stop.location());
    }
    if (event instanceof MethodExitEvent exit) {
      text += " returns " + Target.describe(exit.returnValue(), 1);
    } else if (event instanceof WatchpointEvent watch) {
      text += " " + watch.field() + " of " + Target.describe(watch.object(), 0) + " is " + watch.valueCurrent();
      text += watch instanceof ModificationWatchpointEvent change ? ", to be " + change.valueToBe() : "";
    } else if (event instanceof ExceptionEvent thrown) {
      text += " " + Target.describe(thrown.exception(), 0);
      text += thrown.catchLocation() != null && Target.isOwn(thrown.catchLocation().declaringType())
          ? " for " + Target.describe(thrown.catchLocation()) : "";
    } else if (event instanceof ClassPrepareEvent prepared) {
      text += " " + prepared.referenceType().name();
    } else if (event instanceof ThreadStartEvent start) {
      text += " " + start.thread().name();
    } else if (event instanceof ThreadDeathEvent death) {
      text += " " + death.thread().name();
    }
    return text;
  }

  static void showEvents(String wanted) throws Exception {
    while (target.next() != null) {
      StringBuilder line = new StringBuilder();
      for (Event event : target.events) {
        line.append(describe(event)).append("; ");
      }
      if (line.toString().matches(wanted)) {
        System.out.println(line);
      }
    }
  }

  static void methods() throws Exception {
    target.runTo("Debuggee", "tour", 0);
    var entries = target.requests.createMethodEntryRequest();
    var exits = target.requests.createMethodExitRequest();
    entries.addClassFilter("Debuggee*");
    exits.addClassFilter("Debuggee*");
    entries.enable();
    exits.enable();
    target.requests.createBreakpointRequest(target.method("Debuggee", "factorial").location()).enable();
    showEvents(".*");
  }

  static void fields() throws Exception {
    ReferenceType square = target.type("Debuggee$Square");
    for (Field field : List.of(square.fieldByName("side"), square.fieldByName("made"))) {
      target.requests.createAccessWatchpointRequest(field).enable();
      target.requests.createModificationWatchpointRequest(field).enable();
    }
    var third = target.requests.createModificationWatchpointRequest(target.type("Debuggee").fieldByName("sum"));
    third.addCountFilter(3);
    third.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
    third.enable();
    showEvents(".*");
  }

  static void exceptions() throws Exception {
    target.type("Debuggee");
    var thrown = target.requests.createExceptionRequest(target.type("java.lang.Throwable"), true, true);
    thrown.addClassFilter("Debuggee");
    thrown.enable();
    var prepared = target.requests.createClassPrepareRequest();
    prepared.addClassFilter("*Late");
    prepared.enable();
    showEvents(".*");
  }

  static void instances() throws Exception {
    target.runTo("Debuggee", "grow", 4);
    var squares = (ObjectReference) target.local("squares");
    var all = (ArrayReference) squares.getValue(squares.referenceType().fieldByName("elementData"));
    System.out.println(Target.describe(all, 2));
    var calls = target.requests.createMethodEntryRequest();
    calls.addInstanceFilter(squares);
    calls.addClassFilter("java.util.ArrayList");
    System.out.println(describe(target.once(calls)));
  }

  /** By then Peep has inlined all three calls in the loop, and the breakpoint needs none of them changed. */
  static void inlined() throws Exception {
    target.runTo("Debuggee", "rare", 0);
    show("rare");
    for (int depth : new int[] {StepRequest.STEP_OUT, StepRequest.STEP_OVER, StepRequest.STEP_OUT}) {
      target.step(depth);
      show("on");
    }
    for (int count = 0; count < 24; count++) {
      target.step(StepRequest.STEP_INTO);
      show("into");
    }
    var later = target.requests.createBreakpointRequest(target.line("Debuggee", "middle", 2));
    later.addCountFilter(5000);
    target.once(later);
    show("later");
  }

  static void lateBreakpoint() throws Exception {
    target.runTo("Debuggee", "rare", 0);
    target.runTo("Debuggee", "outer", 2);
    show("in the call that was under way");
    target.runTo("Debuggee", "inner", 0);
    show("in the next");
    target.runTo("Debuggee", "hot", 5);
    show("after the loop");
  }

  static void threads() throws Exception {
    target.runTo("Debuggee", "rare", 0);
    List<ThreadReference> threads = target.vm.allThreads().stream()
        .filter(each -> each.name().matches("main|blocked|waiting|sleeping"))
        .sorted(Comparator.comparing(ThreadReference::name))
        .toList();
    for (ThreadReference each : threads) {
      System.out.println(each.name() + " in " + each.threadGroup().name() + " in " + each.threadGroup().parent().name()
          + ", status " + each.status() + ", suspended " + each.suspendCount());
      // HotSpot's interpreter shows a thread that waits to lock as if it were past that.
      System.out.println(Target.stackOf(each).replaceFirst("enter:\\S+", "enter"));
      for (var held : each.ownedMonitorsAndFrames()) {
        ObjectReference lock = held.monitor();
        System.out.println("  holds " + Target.describe(lock, 1) + " at " + held.stackDepth() + ", "
            + lock.entryCount() + " times, for " + lock.owningThread().name());
      }
    }
    System.out.println("contends for " + Target.describe(threads.get(0).currentContendedMonitor(), 1));
    System.out.println("top " + target.vm.topLevelThreadGroups().get(0).name());
    var deaths = target.requests.createThreadDeathRequest();
    deaths.addThreadFilter(threads.get(0));
    System.out.println(describe(target.once(deaths)));
  }

  static void virtual() throws Exception {
    target.type("Debuggee");
    var starts = target.requests.createThreadStartRequest();
    starts.enable();
    while (!describe(target.next().eventIterator().next()).endsWith(" light")) {
      // The carriers start too.
    }
    target.requests.deleteEventRequest(starts);
    ThreadReference light = ((ThreadStartEvent) target.events.eventIterator().next()).thread();
    System.out.println("virtual " + ThreadReference.class.getMethod("isVirtual").invoke(light));
    System.out.println("listed " + target.vm.allThreads().contains(light));
    target.runTo("Debuggee", "rare", 0);
    System.out.println("unmounted, status " + light.status() + ": " + Target.stackOf(light));
    target.runTo("Debuggee", "park", 3);
    for (int count = 0; count < 3; count++) {
      target.step(StepRequest.STEP_OVER);
      show(target.thread.name());
    }
    var deaths = target.requests.createThreadDeathRequest();
    deaths.addThreadFilter(light);
    System.out.println(describe(target.once(deaths)));
  }

  static void types() throws Exception {
    target.runTo("Debuggee", "tour", 30);
    for (String name : List.of("Debuggee$Square", "Debuggee$Shape", "Debuggee$Pair")) {
      ReferenceType type = target.type(name);
      System.out.println(type.signature() + " " + type.genericSignature() + " " + (type.modifiers() & ~0x20) + " "
          + type.sourceName() + " " + type.majorVersion() + " " + type.isInitialized() + " "
          + type.classLoader().referenceType().name() + " " + type.module().name() + " "
          + type.classObject().reflectedType().equals(type) + " " + type.classObject().referenceType().name());
      if (type instanceof ClassType cls) {
        System.out.println("  extends " + cls.superclass().name() + " " + cls.interfaces().size());
      }
      for (Field field : type.fields()) {
        System.out.println("  " + field + " " + field.signature() + " " + field.genericSignature() + " "
            + (field.modifiers() & 0xFF) + (field.isStatic() ? " = " + type.getValue(field) : ""));
      }
      for (Method method : type.methods()) {
        System.out.println("  " + method + " " + method.modifiers() + " " + method.bytecodes().length + " "
            + method.allLineLocations());
      }
    }
    for (LocalVariable variable : target.method("Debuggee", "tour").variables()) {
      System.out.println(variable.name() + " " + variable.signature() + " " + variable.genericSignature());
    }
    System.out.println(target.type("Debuggee").nestedTypes().stream().map(Target::nameOf).sorted().toList());
    System.out.println(target.type("java.lang.String").module().name() + " " + target.type("int[]").signature());
    System.out.println(Arrays.hashCode(target.method("Debuggee", "countDown").bytecodes()));
  }

  static void evaluate() throws Exception {
    target.runTo("Debuggee", "tour", 14);
    var square = (ObjectReference) target.local("square");
    var type = (ClassType) square.referenceType();
    System.out.println(target.invoke(square, "area", "()D"));
    var other = type.newInstance(target.thread, type.methodsByName("<init>").get(0), List.of(target.vm.mirrorOf(5L)), 0);
    System.out.println(Target.describe(other, 1) + " " + target.invoke(other, "area", "()D"));
    Value joined = target.invoke(target.vm.mirrorOf("a\u0000"), "concat", "(Ljava/lang/String;)Ljava/lang/String;",
        square.getValue(type.fieldByName("label")));
    System.out.println(Target.describe(joined, 0).chars().boxed().toList());
    var shape = (InterfaceType) target.type("Debuggee$Shape");
    System.out.println(shape.invokeMethod(target.thread, shape.methodsByName("kind").get(0), List.of(), 0));
    try {
      var outer = (ClassType) target.type("Debuggee");
      outer.invokeMethod(target.thread, target.method("Debuggee", "fail"), List.of(square), 0);
    } catch (InvocationException thrown) {
      System.out.println(target.invoke(thrown.exception(), "getMessage", "()Ljava/lang/String;"));
    }
    ArrayReference array = ((ArrayType) target.type("int[]")).newInstance(2);
    array.setValue(1, target.vm.mirrorOf(9));
    System.out.println(Target.describe(array, 1));
  }

  static void set() throws Exception {
    target.runTo("Debuggee", "tour", 14);
    var square = (ObjectReference) target.local("square");
    var type = (ClassType) square.referenceType();
    square.setValue(type.fieldByName("label"), target.vm.mirrorOf("new"));
    type.setValue(type.fieldByName("made"), target.vm.mirrorOf(-1));
    ((ArrayReference) target.local("numbers")).setValue(0, target.vm.mirrorOf(44));
    show("set");
    var other = type.newInstance(target.thread, type.methodsByName("<init>").get(0), List.of(target.vm.mirrorOf(1L)), 0);
    StackFrame frame = target.thread.frame(0);
    frame.setValue(frame.visibleVariableByName("square"), other);
    frame.setValue(frame.visibleVariableByName("letter"), target.vm.mirrorOf('q'));
    target.step(StepRequest.STEP_OVER);
    show("on");
  }

  static void setInHotLoop() throws Exception {
    target.runTo("Debuggee", "rare", 0);
    target.runTo("Debuggee", "hot", 3);
    StackFrame frame = target.thread.frame(0);
    frame.setValue(frame.visibleVariableByName("round"), target.vm.mirrorOf(29_990));
    target.runTo("Debuggee", "hot", 5);
    show("end");
  }

  static void pause() throws Exception {
    target.type("Debuggee");
    target.runTo("Debuggee", "spin", 2);
    target.events.resume();
    target.events = null;
    Thread.sleep(300);
    target.vm.suspend();
    System.out.println(target.stack().contains("Debuggee.spin:") + " " + target.thread.isSuspended());
    var type = (ClassType) target.type("Debuggee");
    type.setValue(type.fieldByName("released"), target.vm.mirrorOf(true));
    target.vm.resume();
  }
}
