import com.sun.jdi.ArrayReference;
import com.sun.jdi.ArrayType;
import com.sun.jdi.ClassType;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.InternalException;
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
import java.util.List;
import java.util.function.Consumer;

/** Where debugging meets linking, collecting, agents and the outside: {@code CornerSessions NAME COMMAND...}. */
public class CornerSessions {
  static Target target;

  public static void main(String[] args) throws Exception {
    target = new Target(List.of(args).subList(1, args.length)).start();
    CornerSessions.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("status " + target.finish());
  }

  static void runTo(String method) throws Exception {
    target.runTo("Corners", method, 0);
  }

  static Value call(ThreadReference thread, String method) throws Exception {
    return ((ClassType) target.type("Corners")).invokeMethod(thread, target.method("Corners", method), List.of(), 0);
  }

  static void set(String field, Value value) throws Exception {
    var corners = (ClassType) target.type("Corners");
    corners.setValue(corners.fieldByName(field), value);
  }

  static void show(Event event) {
    String write = event instanceof ModificationWatchpointEvent at ? at.valueCurrent() + " to " + at.valueToBe() : "stop";
    System.out.println(write + " at " + Target.describe(((LocatableEvent) event).location()));
  }

  static void watch(ReferenceType type) {
    type.fields().forEach(field -> target.requests.createModificationWatchpointRequest(field).enable());
  }

  /** Shows every stop, to the program's end. */
  static void follow(String classes, Consumer<ReferenceType> onPrepared) throws Exception {
    var request = target.requests.createClassPrepareRequest();
    request.addClassFilter(classes);
    request.enable();
    while (target.next() != null) {
      for (Event event : target.events) {
        if (event instanceof ClassPrepareEvent prepared) {
          onPrepared.accept(prepared.referenceType());
        } else {
          show(event);
        }
      }
    }
  }

  static void statics() throws Exception {
    follow("Corners$*", CornerSessions::watch);
  }

  static void staticsBackwards() throws Exception {
    runTo("after");
    watch(target.type("Corners$Config"));
    watch(target.type("Corners$Base"));
    target.turn("reverse");
    for (int count = 0; count < 4; count++) {
      show(target.next().eventIterator().next());
    }
    target.turn("forward");
  }

  static void parked() throws Exception {
    runTo("before");
    var sleeper = target.vm.allThreads().stream().filter(each -> each.name().equals("sleeper")).findAny().get();
    try {
      call(sleeper, "after");
    } catch (IncompatibleThreadStateException notAtEvent) {
      System.out.println("it cannot evaluate");
    }
    Value text = target.vm.mirrorOf("new");
    StackFrame frame = sleeper.frame(2);
    frame.setValue(frame.visibleVariableByName("text"), text);
  }

  static void storing() throws Exception {
    runTo("before");
    Value keys = call(target.thread, "keys");
    set("first", keys);
    set("second", keys);
    ReferenceType corners = target.type("Corners");
    System.out.println(target.invoke((ObjectReference) corners.getValue(corners.fieldByName("first")), "size", "()I"));
    runTo("after");
    set("first", target.type("java.util.HashMap$Node").classObject());
    ArrayReference numbers = ((ArrayType) target.type("int[]")).newInstance(1);
    set("second", numbers);
    numbers.setValue(0, target.vm.mirrorOf(7));
  }

  static void refusing() throws Exception {
    runTo("before");
    for (String maker : List.of("failure", "folder")) {
      try {
        set("first", call(target.thread, maker));
      } catch (InternalException refused) {
        System.out.println("refused");
      }
    }
  }

  static void reloading() throws Exception {
    follow("Corners$Plug", plug -> target.requests.createBreakpointRequest(plug.methodsByName("run").get(0).location()).enable());
  }

  static void redefining() throws Exception {
    reloading();
  }

  static void files() throws Exception {
    runTo("before");
    runTo("after");
    System.out.println("present " + call(target.thread, "peek") + " " + call(target.thread, "poke"));
    runTo("before");
    target.turn("reverse");
    runTo("after");
    System.out.println("past " + call(target.thread, "peek"));
    runTo("before");
    target.step(StepRequest.STEP_OUT);
    System.out.println("back in " + Target.describe(target.thread.frame(0).location()));
    System.out.print(target.ask("mark"));
    target.turn("forward");
  }

  static void mapping() throws Exception {
    runTo("before");
    runTo("before");
    target.turn("reverse");
    runTo("after");
    System.out.println("in " + target.thread.frame(0).location().method().name());
    target.turn("forward");
  }

  static void serving() throws Exception {
    runTo("after");
    target.turn("reverse");
    target.step(StepRequest.STEP_OUT);
    target.step(StepRequest.STEP_OVER);
    System.out.println("request " + target.local("request"));
    target.turn("forward");
  }
}
