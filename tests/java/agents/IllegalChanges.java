// agent: on
// gc-stress: 200
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.POP;
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.io.Serializable;
import java.lang.instrument.ClassDefinition;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.Consumer;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import support.Agent;
import support.Rewriting;

/** Each change that HotSpot refuses, with its exception. A refused class stays as it was. */
public class IllegalChanges {
  @SuppressWarnings("serial")
  static class Subject implements Serializable, Cloneable {
    int one;
    long other;

    static String name() {
      return "first";
    }

    void spare() {}
  }

  static class Bystander {
    static String name() {
      return "first";
    }
  }

  static class Broken {
    static final int VALUE = Integer.parseInt("none");
  }

  sealed interface Shape permits Point, Line {}

  record Point(int x, int y) implements Shape {}

  record Line() implements Shape {}

  static byte[] changed(Class<?> type) {
    return Rewriting.withStrings(Rewriting.fileOf(type), text -> "changed");
  }

  static void offer(String label, Class<?> type, byte[] file) {
    attemptWithMessage(label, () -> {
      Agent.instrumentation.redefineClasses(
          new ClassDefinition(Bystander.class, changed(Bystander.class)), new ClassDefinition(type, file));
      return "accepted";
    });
    attempt("  then", () -> Subject.name() + " " + Bystander.name());
    Agent.redefine(Subject.class, Rewriting.fileOf(Subject.class));
    Agent.redefine(Bystander.class, Rewriting.fileOf(Bystander.class));
  }

  static void offer(String label, Class<?> type, Consumer<ClassNode> edit) {
    offer(label, type, Rewriting.edited(changed(type), edit));
  }

  static void offer(String label, Consumer<ClassNode> edit) {
    offer(label, Subject.class, edit);
  }

  static MethodNode spare(ClassNode node) {
    return Rewriting.method(node, "spare()V");
  }

  static void members() {
    offer("field added", node -> node.fields.add(new FieldNode(0, "third", "I", null, null)));
    offer("static field added", node -> node.fields.add(new FieldNode(ACC_STATIC, "third", "I", null, null)));
    offer("field removed", node -> node.fields.remove(1));
    offer("field renamed", node -> node.fields.get(0).name = "renamed");
    offer("field retyped", node -> node.fields.get(0).desc = "F");
    offer("field's modifiers", node -> node.fields.get(0).access |= ACC_VOLATILE);
    offer("fields reordered", node -> Collections.reverse(node.fields));
    offer("method added", node -> node.methods.add(new MethodNode(ACC_NATIVE, "more", "()V", null, null)));
    offer("method removed", node -> node.methods.remove(spare(node)));
    offer("method made public", node -> spare(node).access |= ACC_PUBLIC);
    offer("method made synchronized", node -> spare(node).access |= ACC_SYNCHRONIZED);
    offer("methods reordered", node -> Collections.reverse(node.methods));
    offer("method made native", node -> {
      MethodNode name = Rewriting.method(node, "name()Ljava/lang/String;");
      node.methods.set(node.methods.indexOf(name), new MethodNode(name.access | ACC_NATIVE, name.name, name.desc, null, null));
    });
  }

  static void relations() {
    offer("superclass", node -> node.superName = "java/lang/Number");
    offer("missing superclass", node -> node.superName = "no/Such");
    offer("interface added", node -> node.interfaces.add("java/util/RandomAccess"));
    offer("interface removed", node -> node.interfaces.remove(0));
    offer("interfaces reordered", node -> Collections.reverse(node.interfaces));
    offer("made final", node -> node.access |= ACC_FINAL);
    offer("made abstract", node -> node.access |= ACC_ABSTRACT);
    offer("no nest host", node -> node.nestHostClass = null);
    offer("another nest host", node -> node.nestHostClass = "Other");
    offer("nest member dropped", IllegalChanges.class, Rewriting.edited(Rewriting.fileOf(IllegalChanges.class), node -> node.nestMembers.remove(0)));
    offer("components reordered", Point.class, node -> Collections.reverse(node.recordComponents));
    offer("subclass no longer permitted", Shape.class, node -> node.permittedSubclasses.remove(0));
    offer("permitted reordered", Shape.class, node -> Collections.reverse(node.permittedSubclasses));
  }

  static void files() {
    byte[] file = changed(Subject.class);
    offer("another name", Subject.class, Rewriting.renamed(file, "Other"));
    offer("cut short", Subject.class, Arrays.copyOf(file, file.length / 2));
    offer("too long", Subject.class, Arrays.copyOf(file, file.length + 1));
    offer("no class file", Subject.class, new byte[20]);
    byte[] tooNew = file.clone();
    tooNew[7] = 99;
    offer("too new", Subject.class, tooNew);
    offer("unverifiable", node -> spare(node).instructions.insert(new InsnNode(POP)));
  }

  static void classes() {
    Runnable lambda = () -> {};
    for (Class<?> type : new Class<?>[] {int.class, int[].class, Subject[].class, lambda.getClass()}) {
      show("modifiable", Agent.instrumentation.isModifiableClass(type));
      attempt("retransformed", () -> {
        Agent.instrumentation.retransformClasses(type);
        return "accepted";
      });
    }
    attempt("initialised", () -> Broken.VALUE);
    attemptWithMessage("one that failed to", () -> {
      Agent.instrumentation.retransformClasses(Broken.class);
      return "accepted";
    });
  }

  public static void main(String[] args) {
    offer("nothing illegal", node -> {});
    members();
    relations();
    files();
    classes();
  }
}
