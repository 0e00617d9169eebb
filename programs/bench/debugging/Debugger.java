import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A debugger for the benchmarks. It listens for VMs, and writes its port to the file that its first argument names.
 *
 * <p>With no other argument it gives each VM a breakpoint that is never reached, in a method that is called all the
 * time. With the path of {@code peep} it stops one VM at the end of {@code LongRun}, and prints how many milliseconds
 * it takes to turn round, and then for each of some steps back.
 */
public class Debugger {
  static final int STEPS = 20;

  public static void main(String[] args) throws Exception {
    ListeningConnector connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.name().endsWith("SocketListen"))
            .findAny()
            .get();
    var arguments = connector.defaultArguments();
    arguments.get("localAddress").setValue("127.0.0.1");
    String port = connector.startListening(arguments).replaceFirst(".*:", "");
    arguments.get("port").setValue(port);
    Files.writeString(Path.of(args[0]), port + "\n");
    if (args.length > 1) {
      stepBack(connector.accept(arguments), args[1]);
      return;
    }
    while (true) {
      setColdBreakpoint(connector.accept(arguments));
    }
  }

  static ReferenceType awaitClass(VirtualMachine vm, String name) throws InterruptedException {
    EventSet start = vm.eventQueue().remove();
    if (!vm.classesByName(name).isEmpty()) {
      return vm.classesByName(name).get(0);
    }
    var request = vm.eventRequestManager().createClassPrepareRequest();
    request.addClassFilter(name);
    request.enable();
    start.resume();
    var first = vm.eventQueue().remove().eventIterator().next();
    return first instanceof ClassPrepareEvent prepared ? prepared.referenceType() : null;
  }

  static void setColdBreakpoint(VirtualMachine vm) throws Exception {
    try {
      ReferenceType iterator = awaitClass(vm, "java.util.ArrayList$Itr");
      if (iterator != null) {
        Location throwing = iterator.methodsByName("checkForComodification").get(0).allLineLocations().get(1);
        vm.eventRequestManager().createBreakpointRequest(throwing).enable();
      }
      for (vm.resume(); ; ) {
        vm.eventQueue().remove().resume();
      }
    } catch (VMDisconnectedException ended) {
      // The next may come.
    }
  }

  static ThreadReference await(VirtualMachine vm, EventRequest request) throws InterruptedException {
    request.enable();
    vm.resume();
    var stop = (com.sun.jdi.event.LocatableEvent) vm.eventQueue().remove().eventIterator().next();
    vm.eventRequestManager().deleteEventRequest(request);
    return stop.thread();
  }

  static void stepBack(VirtualMachine vm, String peep) throws Exception {
    ReferenceType program = awaitClass(vm, "LongRun");
    Location end = program.methodsByName("report").get(0).location();
    ThreadReference thread = await(vm, vm.eventRequestManager().createBreakpointRequest(end));
    String pid = program.getValue(program.fieldByName("PID")).toString();
    long start = System.nanoTime();
    if (new ProcessBuilder(peep, "direction", pid, "reverse").start().waitFor() != 0) {
      throw new IllegalStateException("the VM did not turn round");
    }
    System.out.println("turn " + (System.nanoTime() - start) / 1e6);
    for (int count = 0; count < STEPS; count++) {
      start = System.nanoTime();
      Location before = thread.frame(0).location();
      int depth = count % 4 == 3 ? StepRequest.STEP_OVER : StepRequest.STEP_INTO;
      StepRequest step = vm.eventRequestManager().createStepRequest(thread, StepRequest.STEP_LINE, depth);
      List.of("java.*", "jdk.*", "sun.*").forEach(step::addClassExclusionFilter);
      if (await(vm, step).frame(0).location().equals(before)) {
        throw new IllegalStateException("the step back was refused at " + before);
      }
      System.out.println("step " + (System.nanoTime() - start) / 1e6);
    }
    vm.exit(0);
  }
}
