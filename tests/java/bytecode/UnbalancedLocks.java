// gc-stress-1: on

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.RETURN;
import static support.Output.show;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;

/** Bytecode may release locks in any order, and may try to release one that it does not hold. */
public class UnbalancedLocks {
  public static void report(Object a, Object b) {
    show("  held", Thread.holdsLock(a), Thread.holdsLock(b));
  }

  /** A capital letter locks that argument, and a small one unlocks it. */
  static void assemble(MethodVisitor code, String steps) {
    for (char step : steps.toCharArray()) {
      code.visitVarInsn(ALOAD, Character.toLowerCase(step) - 'a');
      code.visitInsn(Character.isUpperCase(step) ? MONITORENTER : MONITOREXIT);
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 1);
      code.visitMethodInsn(INVOKESTATIC, "UnbalancedLocks", "report", "(Ljava/lang/Object;Ljava/lang/Object;)V", false);
    }
    code.visitInsn(RETURN);
  }

  public static void main(String[] args) throws Exception {
    for (String steps : List.of("ABab", "ABAaab", "AaBAbBab", "a", "Aaa")) {
      ClassBuilder builder = new ClassBuilder();
      builder.method("run", "(Ljava/lang/Object;Ljava/lang/Object;)V", code -> assemble(code, steps));
      try {
        show(steps, "returned", builder.load().get("run").invoke(null, new Object(), new Object()));
      } catch (InvocationTargetException e) {
        show(steps, e.getCause().getClass());
      }
    }
  }
}
