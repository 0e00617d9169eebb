import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.ArrayReference;
import com.sun.jdi.ClassObjectReference;
import com.sun.jdi.Field;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.VirtualMachineManager;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A VM under a debugger. What the program prints goes to the files program.out and program.err. */
final class Target {
  static final List<String> LIBRARY = List.of("java.*", "jdk.*", "sun.*", "com.sun.*");

  final Process process;
  final int port;
  final long pid;
  VirtualMachine vm;
  EventRequestManager requests;
  EventSet events;
  ThreadReference thread;
  private final Thread copier;

  /** The command must have the VM listen at a free port. */
  Target(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectError(Path.of("program.err").toFile()).start();
    pid = process.pid();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    BufferedReader output = process.inputReader();
    Files.writeString(Path.of("program.out"), "");
    String line = output.readLine();
    for (; !line.startsWith("Listening for transport dt_socket at address: "); line = output.readLine()) {
      keep(line);
    }
    port = Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1));
    copier = new Thread(() -> output.lines().filter(each -> !each.startsWith("Listening")).forEach(Target::keep));
    copier.setDaemon(true);
    copier.start();
  }

  /** For a VM that another process has started. */
  Target(int port, long pid) {
    this.port = port;
    this.pid = pid;
    process = null;
    copier = null;
  }

  private static void keep(String line) {
    try {
      Files.writeString(Path.of("program.out"), line + "\n", java.nio.file.StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The property "jdi" can name the bootstrap class of another implementation. */
  Target attach() throws Exception {
    Class<?> bootstrap = Class.forName(System.getProperty("jdi", "com.sun.jdi.Bootstrap"));
    var manager = (VirtualMachineManager) bootstrap.getMethod("virtualMachineManager").invoke(null);
    AttachingConnector connector =
        manager.attachingConnectors().stream().filter(each -> each.name().endsWith("SocketAttach")).findAny().get();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(Integer.toString(port));
    vm = connector.attach(arguments);
    requests = vm.eventRequestManager();
    events = null;
    return this;
  }

  /** Takes the event of the VM's start. */
  Target start() throws Exception {
    events = attach().vm.eventQueue().remove();
    return this;
  }

  /** Goes on to the next events. Null if the VM has ended. */
  EventSet next() throws InterruptedException {
    try {
      if (events != null) {
        events.resume();
      }
      events = vm.eventQueue().remove();
    } catch (VMDisconnectedException ended) {
      return null;
    }
    for (Event event : events) {
      if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
        return null;
      } else if (event instanceof LocatableEvent stop) {
        thread = stop.thread();
      } else if (event instanceof ClassPrepareEvent prepared) {
        thread = prepared.thread();
      }
    }
    return events;
  }

  /** Returns the exit status. */
  int finish() throws Exception {
    while (next() != null) {
      // Whatever is still requested is of no interest.
    }
    return awaitEnd();
  }

  int awaitEnd() throws InterruptedException {
    int status = process.waitFor();
    copier.join();
    return status;
  }

  /** Runs on until the class is prepared, if it is not yet. */
  ReferenceType type(String name) throws InterruptedException {
    if (vm.classesByName(name).isEmpty()) {
      var request = requests.createClassPrepareRequest();
      request.addClassFilter(name);
      request.enable();
      next();
      requests.deleteEventRequest(request);
    }
    return vm.classesByName(name).get(0);
  }

  Method method(String className, String name) throws InterruptedException {
    return type(className).methodsByName(name).get(0);
  }

  /** So many lines after the method's first. */
  Location line(String className, String name, int offset) throws Exception {
    Method method = method(className, name);
    return method.locationsOfLine(method.location().lineNumber() + offset).get(0);
  }

  void runTo(Location location) throws InterruptedException {
    once(requests.createBreakpointRequest(location));
  }

  void runTo(String className, String name, int offset) throws Exception {
    runTo(line(className, name, offset));
  }

  /** Null if the VM has ended. */
  Event once(EventRequest request) throws InterruptedException {
    request.enable();
    if (next() == null) {
      return null;
    }
    Event first = events.eventIterator().next();
    requests.deleteEventRequest(request);
    return first;
  }

  /** As an IDE does it, leaving the class library out. Returns false if the VM has ended. */
  boolean step(int size, int depth) throws InterruptedException {
    StepRequest request = requests.createStepRequest(thread, size, depth);
    LIBRARY.forEach(request::addClassExclusionFilter);
    request.addCountFilter(1);
    return once(request) != null;
  }

  boolean step(int depth) throws InterruptedException {
    return step(StepRequest.STEP_LINE, depth);
  }

  /** Runs `peep COMMAND PID ARGUMENT...`, and returns all that it prints. */
  String ask(String command, String... arguments) throws Exception {
    String hint = Files.readString(Path.of("program.err")).replaceFirst("(?s).*`peep direction (\\d+) .*", "$1");
    String asked = hint.matches("\\d+") ? hint : Long.toString(pid);
    List<String> words = new ArrayList<>(List.of(System.getProperty("peep"), command, asked));
    words.addAll(List.of(arguments));
    return new String(new ProcessBuilder(words).redirectErrorStream(true).start().getInputStream().readAllBytes());
  }

  void turn(String direction) throws Exception {
    String answer = ask("direction", direction);
    check(answer.startsWith("Step and continue run"), answer);
  }

  Value local(String name) throws Exception {
    StackFrame frame = thread.frame(0);
    return frame.getValue(frame.visibleVariableByName(name));
  }

  Value invoke(ObjectReference object, String name, String signature, Value... arguments) throws Exception {
    Method method = object.referenceType().methodsByName(name, signature).get(0);
    return object.invokeMethod(thread, method, List.of(arguments), ObjectReference.INVOKE_SINGLE_THREADED);
  }

  static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }

  /** The names of generated classes differ from VM to VM. */
  static String nameOf(ReferenceType type) {
    return type.name().replaceFirst("\\$\\$Lambda.*", "\\$\\$Lambda");
  }

  /** A step that comes to a lambda through a generated class stops one bytecode late on HotSpot. */
  static String describe(Location at) {
    String index = at.method().name().startsWith("lambda$") ? "" : "@" + at.codeIndex();
    return nameOf(at.declaringType()) + "." + at.method().name() + ":" + at.lineNumber() + index;
  }

  static boolean isOwn(ReferenceType type) {
    return LIBRARY.stream().noneMatch(pattern -> type.name().startsWith(pattern.replace("*", "")));
  }

  static String describe(Value value, int depth) {
    if (value instanceof StringReference text) {
      return '"' + text.value() + '"';
    } else if (value instanceof ClassObjectReference mirror) {
      return "class " + nameOf(mirror.reflectedType());
    } else if (value instanceof ThreadReference other) {
      return "thread " + other.name();
    } else if (value instanceof ArrayReference array && depth > 0) {
      int shown = Math.min(array.length(), 8);
      List<Value> first = shown == 0 ? List.of() : array.getValues(0, shown);
      return first.stream().map(each -> describe(each, depth - 1)).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof ObjectReference object) {
      ReferenceType type = object.referenceType();
      List<String> fields = new ArrayList<>();
      for (Field field : depth > 0 && isOwn(type) ? type.allFields() : List.<Field>of()) {
        if (!field.isStatic() && isOwn(field.declaringType())) {
          fields.add(field.name() + "=" + describe(object.getValue(field), depth - 1));
        }
      }
      return nameOf(type) + fields;
    }
    return String.valueOf(value);
  }

  static List<LocalVariable> variablesOf(StackFrame frame) {
    try {
      List<LocalVariable> variables = new ArrayList<>(frame.visibleVariables());
      variables.sort(java.util.Comparator.comparing(LocalVariable::name));
      return variables;
    } catch (AbsentInformationException | com.sun.jdi.NativeMethodException none) {
      return List.of();
    }
  }

  static String describe(StackFrame frame) {
    StringBuilder text = new StringBuilder(describe(frame.location()));
    if (frame.thisObject() != null) {
      text.append(" this=").append(describe(frame.thisObject(), 1));
    }
    for (LocalVariable variable : variablesOf(frame)) {
      text.append(' ').append(variable.name()).append('=').append(describe(frame.getValue(variable), 2));
    }
    return text.toString();
  }

  /** The program's own frames, with their locals. */
  static String stackOf(ThreadReference thread) throws Exception {
    return thread.frames().stream()
        .filter(frame -> isOwn(frame.location().declaringType()))
        .map(Target::describe)
        .collect(Collectors.joining("\n    "));
  }

  String stack() throws Exception {
    return stackOf(thread);
  }
}
