import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static support.Output.show;

import org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;

/** Locals past 255 need the wide prefix, and large frames need wide operands and long reference maps. */
public class ManyLocals {
  /** Gives every four slots a string, an int and a long, collects, and appends them all to a builder. */
  static void fillAndRead(MethodVisitor code, int slots) {
    int stride = Math.max(4, slots / 200);
    for (int slot = 1; slot < slots; slot += stride) {
      code.visitMethodInsn(INVOKESTATIC, "support/Garbage", "leaveGap", "()V", false);
      ClassBuilder.push(code, slot);
      code.visitInsn(DUP);
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toString", "(I)Ljava/lang/String;", false);
      code.visitVarInsn(ASTORE, slot);
      code.visitVarInsn(ISTORE, slot + 1);
      code.visitIincInsn(slot + 1, slot % 3 == 0 ? -32768 : 127);
      ClassBuilder.push(code, (long) slot << 33);
      code.visitVarInsn(LSTORE, slot + 2);
    }
    code.visitVarInsn(ALOAD, 0);
    code.visitInsn(ICONST_0);
    code.visitMethodInsn(INVOKESTATIC, "support/Garbage", "collect", "(I)I", false);
    append(code, "I");
    for (int slot = 1; slot < slots; slot += stride) {
      code.visitVarInsn(ALOAD, slot);
      append(code, "Ljava/lang/String;");
      code.visitVarInsn(ILOAD, slot + 1);
      append(code, "I");
      code.visitVarInsn(LLOAD, slot + 2);
      append(code, "J");
    }
    code.visitInsn(ARETURN);
  }

  static void append(MethodVisitor code, String type) {
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/StringBuilder", "append", "(" + type + ")Ljava/lang/StringBuilder;", false);
  }

  public static void main(String[] args) throws Exception {
    for (int slots : new int[] {30, 66, 260, 800, 5_000, 40_000}) {
      ClassBuilder builder = new ClassBuilder();
      builder.method("run", "(Ljava/lang/StringBuilder;)Ljava/lang/Object;", code -> fillAndRead(code, slots));
      String text = builder.load().get("run").invoke(null, new StringBuilder()).toString();
      show("slots", slots, text.length(), text.hashCode());
    }
  }
}
