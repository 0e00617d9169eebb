import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;
import static support.Output.show;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;
import support.Digest;

/** Every binary instruction and branch, with each edge value as a constant on the left and on the right. */
public class ConstantOperands {
  static final List<Number> INTS = List.of(0, 1, -1, 2, 31, 32, -128, 255, 32767, -32768, 32768, 1 << 31, ~(1 << 31));
  static final List<Number> LONGS =
      List.of(0L, 1L, -1L, 8L, 32768L, (1L << 31) - 1, 1L << 31, -1L << 31, 1L << 32, 1L << 63, ~(1L << 63));
  static final List<Number> FLOATS = List.of(0f, -0f, 1f, 2f, -0.1f, Float.MAX_VALUE, 1f / 0, Float.NaN);
  static final List<Number> DOUBLES = List.of(0.0, -0.0, 1.0, -0.1, Double.MIN_VALUE, -1.0 / 0, Double.NaN);

  /** In the order that typed opcodes come in. */
  static final String TYPES = "IJFD";

  static final List<List<Number>> VALUES = List.of(INTS, LONGS, FLOATS, DOUBLES);

  static final int INT = 0;
  static final int LONG = 1;

  /** Prints one digest for an operation over all its operands, with either one of them a constant. */
  static void check(String name, int left, int right, int result, Consumer<MethodVisitor> operation) throws Exception {
    for (boolean constantOnLeft : new boolean[] {true, false}) {
      int variable = constantOnLeft ? right : left;
      ClassBuilder builder = new ClassBuilder();
      int count = 0;
      for (Number constant : VALUES.get(constantOnLeft ? left : right)) {
        builder.method(
            "m" + count++,
            "(" + TYPES.charAt(variable) + ")" + TYPES.charAt(result),
            code -> {
              if (constantOnLeft) {
                ClassBuilder.push(code, constant);
                code.visitVarInsn(ILOAD + variable, 0);
              } else {
                code.visitVarInsn(ILOAD + variable, 0);
                ClassBuilder.push(code, constant);
              }
              operation.accept(code);
              code.visitInsn(IRETURN + result);
            });
      }
      Digest digest = new Digest();
      for (Method method : builder.load().values()) {
        for (Number value : VALUES.get(variable)) {
          try {
            Number answer = (Number) method.invoke(null, value);
            digest.add(answer.longValue()).addReals(answer.doubleValue());
          } catch (InvocationTargetException e) {
            digest.add(e.getCause().getClass().getName().hashCode());
          }
        }
      }
      show(name, TYPES.charAt(left), constantOnLeft ? "constant on the left" : "constant on the right", digest);
    }
  }

  static void branch(MethodVisitor code, int opcode) {
    Label taken = new Label();
    code.visitJumpInsn(opcode, taken);
    code.visitInsn(ICONST_0);
    code.visitInsn(IRETURN);
    code.visitLabel(taken);
    code.visitInsn(ICONST_1);
  }

  static void checkInstructions(int first, int last, IntUnaryOperator left, IntUnaryOperator right) throws Exception {
    for (int opcode : IntStream.rangeClosed(first, last).toArray()) {
      int type = left.applyAsInt(opcode - first);
      check("opcode " + opcode, type, right.applyAsInt(opcode - first), type, code -> code.visitInsn(opcode));
    }
  }

  public static void main(String[] args) throws Exception {
    checkInstructions(IADD, DREM, n -> n % 4, n -> n % 4);
    checkInstructions(ISHL, LUSHR, n -> n % 2, n -> INT);
    checkInstructions(IAND, LXOR, n -> n % 2, n -> n % 2);
    for (int jump : IntStream.rangeClosed(IF_ICMPEQ, IF_ICMPLE).toArray()) {
      check("opcode " + jump, INT, INT, INT, code -> branch(code, jump));
    }
    for (int compare : IntStream.rangeClosed(LCMP, DCMPG).toArray()) {
      int type = LONG + (compare - LCMP + 1) / 2;
      check("opcode " + compare, type, type, INT, code -> code.visitInsn(compare));
      for (int jump : IntStream.rangeClosed(IFEQ, IFLE).toArray()) {
        check(
            "opcodes " + compare + " and " + jump,
            type,
            type,
            INT,
            code -> {
              code.visitInsn(compare);
              branch(code, jump);
            });
      }
    }
  }
}
