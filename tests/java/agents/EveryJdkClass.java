// agent: on
// gc-stress: off
import static support.Output.attempt;
import static support.Output.show;

import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import org.objectweb.asm.tree.FrameNode;
import support.Agent;
import support.Rewriting;

/** Classes of the JDK's are verified once an agent has changed them, and none may be refused that HotSpot takes. */
public class EveryJdkClass {
  /** Renames the source file. */
  static byte[] touched(byte[] file) {
    String text = new String(file, StandardCharsets.ISO_8859_1);
    return text.replace(".java\u0001", ".JAVA\u0001").getBytes(StandardCharsets.ISO_8859_1);
  }

  static byte[] withoutStackMaps(byte[] file) {
    return Rewriting.edited(file, node -> node.methods.forEach(method -> Arrays.stream(method.instructions.toArray())
        .filter(FrameNode.class::isInstance).forEach(method.instructions::remove)));
  }

  public static void main(String[] args) throws Exception {
    // Only HotSpot 25 wants stack maps here. Some of these call an interface's default method through `super`.
    for (Class<?> type : List.of(Instant.class, LocalDate.class, Class.class, LinkedList.class)) {
      attempt("no stack maps", () -> {
        Agent.redefine(type, withoutStackMaps(Rewriting.fileOf(type)));
        return type;
      });
    }

    touched(new byte[1]);
    Agent.instrumentation.addTransformer(new ClassFileTransformer() {
      @Override
      public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] file) {
        return loader == null ? touched(file) : null;
      }
    }, true);
    show("loaded afterwards", ZonedDateTime.parse("2020-01-01T00:00Z").plusDays(1));
    List<String> refused = new ArrayList<>();
    for (Class<?> type : Agent.instrumentation.getAllLoadedClasses()) {
      try {
        if (type.getClassLoader() == null && Agent.instrumentation.isModifiableClass(type)) {
          Agent.instrumentation.retransformClasses(type);
        }
      } catch (LinkageError e) {
        refused.add(type.getName());
      }
    }
    show("refused", refused);
    try {
      Integer.parseInt("none");
    } catch (NumberFormatException e) {
      show("changed", e.getStackTrace()[0].getFileName());
    }
  }
}
