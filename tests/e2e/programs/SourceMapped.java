import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Method;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * SourceMapped ROUNDS MAP... defines a class Mapped of Mapped.kt with each source map in turn, in a loader of its own,
 * and runs it. Line N of the class file, from 1 to 6, allocates an array of N longs. Line 4 also locks and throws, and
 * line 5 catches. It needs ASM on the class path.
 */
public class SourceMapped extends ClassLoader {
  public static void main(String[] args) throws ReflectiveOperationException {
    for (int i = 1; i < args.length; i++) {
      run(Integer.parseInt(args[0]), assemble(args[i]));
      System.gc();
    }
  }

  private static void run(int rounds, byte[] file) throws ReflectiveOperationException {
    Method work = new SourceMapped().defineClass("Mapped", file, 0, file.length).getMethod("work");
    System.out.println(((Throwable) work.invoke(null)).getStackTrace()[0]);
    for (int round = 1; round < rounds; round++) {
      work.invoke(null);
    }
  }

  private static byte[] assemble(String map) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(V17, ACC_PUBLIC, "Mapped", null, "java/lang/Object", null);
    writer.visitSource("Mapped.kt", map);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "work", "()Ljava/lang/Object;", null, null);
    Label[] lines = {null, new Label(), new Label(), new Label(), new Label(), new Label(), new Label()};
    code.visitTryCatchBlock(lines[4], lines[5], lines[5], null);
    for (int line = 1; line < lines.length; line++) {
      code.visitLabel(lines[line]);
      code.visitLineNumber(line, lines[line]);
      code.visitIntInsn(BIPUSH, line);
      code.visitIntInsn(NEWARRAY, T_LONG);
      if (line == 4) {
        for (int opcode : new int[] {DUP, MONITORENTER, MONITOREXIT}) {
          code.visitInsn(opcode);
        }
        code.visitTypeInsn(NEW, "java/lang/Error");
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Error", "<init>", "()V", false);
        code.visitInsn(ATHROW);
      } else {
        code.visitInsn(POP);
      }
    }
    code.visitInsn(ARETURN);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }
}
