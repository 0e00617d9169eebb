// agent: on
import static org.objectweb.asm.Opcodes.POP;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Stack;
import java.util.Vector;
import org.objectweb.asm.tree.InsnNode;
import support.Agent;
import support.Checks;
import support.Rewriting;

/** An agent's fault in a class of the JDK's is a VerifyError, where HotSpot 17 and 21 would run the code. */
public class BrokenJdkClass {
  static byte[] broken(byte[] file, String method) {
    return Rewriting.edited(file, node -> Rewriting.method(node, method).instructions.insert(new InsnNode(POP)));
  }

  static boolean failsVerification(Runnable action) {
    try {
      action.run();
      return false;
    } catch (VerifyError e) {
      return true;
    }
  }

  public static void main(String[] args) {
    byte[] vector = broken(Rewriting.fileOf(Vector.class), "isEmpty()Z");
    Checks.expect("when redefined", failsVerification(() -> Agent.redefine(Vector.class, vector)));
    Checks.expect("which changes nothing", new Vector<String>().isEmpty());
    Agent.instrumentation.addTransformer(new ClassFileTransformer() {
      @Override
      public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] file) {
        return name.equals("java/util/Stack") ? broken(file, "empty()Z") : null;
      }
    });
    Checks.expect("when loaded", failsVerification(() -> new Stack<String>().empty()));
    Checks.finish();
  }
}
