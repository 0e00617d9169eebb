import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static support.Classes.call;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.reflect.Method;
import java.util.Comparator;
import support.ClassBuilder;

/** invokeinterface may name a public method of Object, which is in no interface's table. */
public class ObjectMethodsThroughInterface {
  record Task(int id) implements Runnable {
    @Override
    public void run() {}
  }

  static class Named {
    @Override
    public String toString() {
      return "named";
    }
  }

  static class Inheritor extends Named implements Runnable {
    @Override
    public void run() {}
  }

  static Method caller(String name, String result) {
    return new ClassBuilder()
        .method(
            "call",
            "(Ljava/lang/Object;)" + result,
            code -> {
              code.visitVarInsn(ALOAD, 0);
              code.visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", name, "()" + result, true);
              code.visitInsn(result.equals("I") ? IRETURN : ARETURN);
            })
        .load()
        .get("call");
  }

  public static void main(String[] args) {
    Method toString = caller("toString", "Ljava/lang/String;");
    Method getClass = caller("getClass", "Ljava/lang/Class;");
    Method hashCode = caller("hashCode", "I");
    for (Object receiver : new Object[] {new Task(5), new Inheritor(), null, "not a Runnable"}) {
      attempt("toString", () -> call(toString, receiver));
      attempt("getClass", () -> call(getClass, receiver));
      attempt("hashCode", () -> call(hashCode, receiver).equals(receiver.hashCode()));
    }
    Comparator<String> redeclares = Comparator.naturalOrder();
    show("redeclared equals", redeclares.equals(redeclares), redeclares.equals(null));
  }
}
