import com.sun.jdi.ClassType;
import com.sun.jdi.InvocationException;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.ModificationWatchpointEvent;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Debugging sessions that only Peep can give: {@code Journeys NAME COMMAND...}. */
public class Journeys {
  static Target target;

  public static void main(String[] args) throws Exception {
    target = new Target(List.of(args).subList(1, args.length)).start();
    Journeys.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("status " + target.finish());
  }

  static void show(String label) throws Exception {
    System.out.println(label + ": " + target.thread.name() + " " + Target.describe(target.thread.frame(0)));
  }

  /** As an IDE does: every local, and what each object says of itself. */
  static int inspect() throws Exception {
    target.stack();
    StackFrame frame = target.thread.frame(0);
    List<Value> values = new ArrayList<>();
    for (LocalVariable variable : Target.variablesOf(frame)) {
      values.add(frame.getValue(variable));
    }
    int shown = 0;
    for (Value value : values) {
      if (value instanceof ObjectReference object && object.referenceType() instanceof ClassType
          && !(object instanceof com.sun.jdi.StringReference)) {
        try {
          shown += Target.describe(target.invoke(object, "toString", "()Ljava/lang/String;"), 0).isEmpty() ? 0 : 1;
        } catch (InvocationException halfMade) {
          shown++;
        }
      }
    }
    return shown;
  }

  static void everyLine() throws Exception {
    var classes = target.requests.createClassPrepareRequest();
    Target.LIBRARY.forEach(classes::addClassExclusionFilter);
    classes.addClassExclusionFilter("*$$Lambda*");
    classes.enable();
    int stops = 0;
    while (target.next() != null) {
      Event event = target.events.eventIterator().next();
      if (event instanceof ClassPrepareEvent prepared) {
        for (Location line : prepared.referenceType().allLineLocations()) {
          target.requests.createBreakpointRequest(line).enable();
        }
      } else if (event.request() != null) {
        // A program that spins fails at the step limit, which would take days like this.
        if (++stops == 2000) {
          target.requests.deleteAllBreakpoints();
        }
        if (stops <= 60) {
          inspect();
        }
        target.stack();
      }
    }
    System.out.println("stops " + stops);
  }

  static void pry() throws Exception {
    Random random = new Random(1);
    int shown = 0;
    for (int visit = 0; visit < 12; visit++) {
      target.runTo("Debuggee", "mark", 1);
      for (int steps = random.nextInt(12); steps > 0; steps--) {
        target.step(1 + random.nextInt(steps == 1 ? 3 : 2));
        shown += inspect();
        if (!target.stack().contains("Debuggee.work:")) {
          break;
        }
      }
      for (ThreadReference other : target.vm.allThreads()) {
        Target.stackOf(other);
      }
      target.ask("heap");
    }
    target.turn("reverse");
    target.runTo("Debuggee", "mark", 0);
    shown += inspect();
    target.turn("forward");
    System.out.println("shown " + (shown > 50));
  }

  /** Its objects' ids too. */
  static String state() throws Exception {
    StringBuilder text = new StringBuilder(target.thread.name() + " " + target.stack());
    for (StackFrame frame : target.thread.frames()) {
      for (LocalVariable variable : Target.variablesOf(frame)) {
        text.append(frame.getValue(variable) instanceof ObjectReference object ? " #" + object.uniqueID() : "");
      }
    }
    return text + " " + target.type("Debuggee").getValue(target.type("Debuggee").fieldByName("sum"));
  }

  /** Takes so many steps, and then wanders back and forth among them. */
  static void wander(int length, int depth) throws Exception {
    List<String> states = new ArrayList<>(List.of(state()));
    for (int count = 0; count < length; count++) {
      target.step(depth);
      states.add(state());
    }
    Random random = new Random(Long.getLong("seed", 1));
    int at = length;
    for (int trip = 0; trip < 5; trip++) {
      int goal = trip % 2 == 0 ? random.nextInt(at) : at + 1 + random.nextInt(length - at);
      goal = trip == 4 ? length : goal;
      target.turn(goal < at ? "reverse" : "forward");
      while (at != goal) {
        at += goal < at ? -1 : 1;
        target.step(depth);
        Target.check(state().equals(states.get(at)), "step " + at + " is\n" + state() + "\nand was\n" + states.get(at));
      }
    }
    System.out.println("wandered among " + states.stream().distinct().count() + " states");
  }

  static void wanderInTour() throws Exception {
    target.runTo("Debuggee", "tour", 0);
    wander(70, StepRequest.STEP_INTO);
  }

  static void wanderOverTour() throws Exception {
    target.runTo("Debuggee", "tour", 0);
    wander(28, StepRequest.STEP_OVER);
  }

  static void wanderAmongThreads() throws Exception {
    var late = target.requests.createBreakpointRequest(target.line("Debuggee", "mark", 0));
    late.addCountFilter(14);
    target.once(late);
    wander(40, StepRequest.STEP_INTO);
  }

  static void backThroughHotCode() throws Exception {
    target.runTo("Debuggee", "hot", 5);
    target.turn("reverse");
    target.runTo("Debuggee", "rare", 0);
    System.out.println(target.stack());
    target.step(StepRequest.STEP_OUT);
    show("out");
    target.step(StepRequest.STEP_OVER);
    show("over");
    var hundredth = target.requests.createBreakpointRequest(target.line("Debuggee", "outer", 0));
    hundredth.addCountFilter(3);
    target.once(hundredth);
    show("third");
    target.turn("forward");
    target.runTo("Debuggee", "hot", 5);
    show("present");
  }

  /** The property "field" is a static one, as CLASS.NAME. */
  static void whoWrote() throws Exception {
    target.next();
    show("failure");
    String[] name = System.getProperty("field").split("\\.(?=[^.]*$)");
    ReferenceType owner = target.type(name[0]);
    target.turn("reverse");
    var watch = target.requests.createModificationWatchpointRequest(owner.fieldByName(name[1]));
    watch.enable();
    for (int count = 0; count < 2; count++) {
      var write = (ModificationWatchpointEvent) target.next().eventIterator().next();
      show("writes " + write.valueToBe() + " over " + write.valueCurrent());
    }
    watch.disable();
    target.turn("forward");
  }

  static void failure() throws Exception {
    target.next();
    String failure = target.thread.name() + " " + target.stack();
    System.out.println("failure: " + failure);
    var kinds = target.events.stream().map(each -> each.getClass().getSimpleName().replace("Impl", "")).toList();
    for (ThreadReference other : target.vm.allThreads()) {
      if (other.currentContendedMonitor() != null && other.status() == ThreadReference.THREAD_STATUS_MONITOR) {
        System.out.println(other.name() + " awaits " + other.currentContendedMonitor().owningThread().name());
      }
    }
    target.turn("reverse");
    StepRequest back = target.requests.createStepRequest(target.thread, StepRequest.STEP_LINE, StepRequest.STEP_INTO);
    back.addClassFilter(System.getProperty("class"));
    target.once(back);
    show("before");
    target.turn("forward");
    target.next();
    System.out.println("events " + kinds + ", again " + failure.equals(target.thread.name() + " " + target.stack()));
  }

  static void outside() throws Exception {
    target.runTo("Debuggee", "outside", 8);
    Value time = target.local("time");
    Files.writeString(Path.of("log.txt"), "another's\n");
    target.turn("reverse");
    target.runTo("Debuggee", "outside", 4);
    System.out.println("read " + target.local("before").toString().strip() + ", time " + time.equals(target.local("time")));
    var files = (ClassType) target.type("Debuggee");
    for (String name : List.of("outside", "listen")) {
      try {
        files.invokeMethod(target.thread, target.method("Debuggee", name), List.of(), 0);
      } catch (InvocationException refused) {
        Value cause = target.invoke(refused.exception(), "getCause", "()Ljava/lang/Throwable;");
        var reason = cause != null ? (ObjectReference) cause : refused.exception();
        System.out.println(target.invoke(reason, "toString", "()Ljava/lang/String;"));
      }
    }
    target.turn("forward");
    target.runTo("Debuggee", "outside", 10);
    target.step(StepRequest.STEP_OVER);
    target.turn("reverse");
    target.step(StepRequest.STEP_OVER);
    System.out.println("back at " + target.thread.frame(0).location().method().name());
    var earlier = (LocatableEvent) target.once(target.requests.createBreakpointRequest(target.line("Debuggee", "outside", 1)));
    System.out.println("stays " + (earlier.request() == null));
    System.out.print(target.ask("direction"));
    target.turn("forward");
  }

  static void dropped() throws Exception {
    target.runTo("Debuggee", "drop", 3);
    long kept = ((ObjectReference) target.local("kept")).uniqueID();
    show("before");
    target.runTo("Debuggee", "drop", 5);
    show("after");
    System.out.println("same " + (((ObjectReference) target.local("kept")).uniqueID() == kept));
    target.turn("reverse");
    target.runTo("Debuggee", "drop", 4);
    show("again");
    target.turn("forward");
  }

  static void commands() throws Exception {
    target.runTo("Debuggee", "rare", 0);
    target.turn("reverse");
    var third = target.requests.createBreakpointRequest(target.line("Debuggee", "grow", 2));
    third.addCountFilter(3);
    for (String moment : List.of("present", "past")) {
      Files.writeString(Path.of(moment + ".why"), target.ask("why", "Debuggee$Square"));
      Files.writeString(Path.of(moment + ".heap"), target.ask("heap"));
      Files.writeString(Path.of(moment + ".threads"), target.ask("threads"));
      Files.writeString(Path.of(moment + ".stat"), target.ask("stat", "--json"));
      if (moment.equals("present")) {
        target.once(third);
      }
    }
    System.out.print(target.ask("mm", "collect", "full"));
    try {
      var type = (ClassType) target.type("Debuggee");
      type.setValue(type.fieldByName("sum"), target.vm.mirrorOf(1));
    } catch (com.sun.jdi.InternalException refused) {
      System.out.println("refused with " + refused.errorCode());
    }
    target.turn("forward");
  }
}
