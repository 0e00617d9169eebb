// gc-stress-1: on

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.ICONST_3;
import static org.objectweb.asm.Opcodes.ICONST_4;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.V1_4;
import static support.Output.attempt;

import java.lang.reflect.Method;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;

/** Legal control flow that today's javac never writes. */
public class UnusualControlFlow {
  /** Calls one subroutine with local 2 holding an int, and again with it holding a string that must survive. */
  static void subroutine(MethodVisitor code) {
    Label body = new Label();
    code.visitVarInsn(ILOAD, 0);
    code.visitVarInsn(ISTORE, 2);
    code.visitJumpInsn(JSR, body);
    code.visitMethodInsn(INVOKESTATIC, "support/Garbage", "leaveGap", "()V", false);
    code.visitVarInsn(ILOAD, 2);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toString", "(I)Ljava/lang/String;", false);
    code.visitVarInsn(ASTORE, 2);
    code.visitJumpInsn(JSR, body);
    code.visitVarInsn(ALOAD, 2);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "parseInt", "(Ljava/lang/String;)I", false);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IMUL);
    code.visitInsn(IRETURN);
    code.visitLabel(body);
    code.visitVarInsn(ASTORE, 1);
    code.visitIincInsn(0, 10);
    code.visitInsn(ICONST_0);
    code.visitMethodInsn(INVOKESTATIC, "support/Garbage", "collect", "(I)I", false);
    code.visitInsn(POP);
    code.visitVarInsn(RET, 1);
  }

  /** A loop so long that its jumps need goto_w. */
  static void farJumps(MethodVisitor code) {
    Label top = new Label();
    code.visitLabel(top);
    for (int i = 0; i < 12_000; i++) {
      code.visitIincInsn(0, 1);
    }
    code.visitVarInsn(ILOAD, 0);
    ClassBuilder.push(code, 30_000);
    code.visitJumpInsn(IF_ICMPLT, top);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IRETURN);
  }

  /** The handler comes before the code that it guards, and ordinary flow falls into it too. */
  static void handlerAsLoop(MethodVisitor code) {
    Label handler = new Label();
    Label from = new Label();
    Label to = new Label();
    code.visitTryCatchBlock(from, to, handler, null);
    code.visitInsn(ACONST_NULL);
    code.visitLabel(handler);
    code.visitInsn(POP);
    code.visitIincInsn(0, 1);
    code.visitLabel(from);
    ClassBuilder.push(code, 100);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(ICONST_5);
    code.visitInsn(IDIV);
    code.visitInsn(IDIV);
    code.visitLabel(to);
    code.visitInsn(IRETURN);
  }

  /** The branch after a comparison is also a jump target, so the two cannot be fused. */
  static void jumpIntoComparison(MethodVisitor code) {
    Label test = new Label();
    Label negative = new Label();
    code.visitInsn(ICONST_M1);
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IFEQ, test);
    code.visitInsn(I2L);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(INEG);
    code.visitInsn(I2L);
    code.visitInsn(LCMP);
    code.visitLabel(test);
    code.visitJumpInsn(IFLT, negative);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    code.visitLabel(negative);
    code.visitInsn(ICONST_2);
    code.visitInsn(IRETURN);
  }

  /** The result is dropped, but the division must still throw. */
  static void unusedResult(MethodVisitor code) {
    code.visitInsn(ICONST_1);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IDIV);
    code.visitInsn(POP);
    code.visitInsn(NOP);
    code.visitInsn(ICONST_3);
    code.visitInsn(ICONST_4);
    code.visitInsn(IRETURN);
  }

  public static void main(String[] args) {
    Map<String, Method> methods =
        new ClassBuilder(V1_4)
            .method("subroutine", "(I)I", UnusualControlFlow::subroutine)
            .method("farJumps", "(I)I", UnusualControlFlow::farJumps)
            .method("handlerAsLoop", "(I)I", UnusualControlFlow::handlerAsLoop)
            .method("jumpIntoComparison", "(I)I", UnusualControlFlow::jumpIntoComparison)
            .method("unusedResult", "(I)I", UnusualControlFlow::unusedResult)
            .load();
    methods.forEach(
        (name, method) -> {
          for (int argument : new int[] {0, 1, 12}) {
            attempt(name + " " + argument, () -> method.invoke(null, argument));
          }
        });
  }
}
