import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import support.ClassBuilder;
import support.Garbage;

/** Passes 0 to 20 and 200 arguments of mixed types through each kind of call. The callee collects before reading. */
public class ArgumentCounts {
  static final List<Class<?>> TYPES =
      List.of(
          int.class,
          Object.class,
          long.class,
          float.class,
          byte.class,
          Object.class,
          double.class,
          char.class,
          boolean.class,
          short.class);
  static final String STRING = "Ljava/lang/String;";

  static Object value(int index) {
    Garbage.leaveGap();
    Object[] choices = {
      -index,
      "s" + index,
      (long) index << 34,
      index + 0.5f,
      (byte) -index,
      List.of(index),
      index / 4.0,
      (char) ('a' + index),
      index % 4 == 0,
      (short) (-100 * index)
    };
    return choices[index % choices.length];
  }

  /** Loads a parameter and returns the slot of the next. */
  static int load(MethodVisitor code, Class<?> type, int slot) {
    code.visitVarInsn(Type.getType(type).getOpcode(ILOAD), slot);
    return slot + Type.getType(type).getSize();
  }

  /** Returns the arguments as text. */
  static void callee(MethodVisitor code, MethodType type, int slot) {
    code.visitInsn(ICONST_0);
    code.visitMethodInsn(INVOKESTATIC, "support/Garbage", "collect", "(I)I", false);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(I)" + STRING, false);
    for (Class<?> parameter : type.parameterList()) {
      slot = load(code, parameter, slot);
      String printed = parameter == byte.class || parameter == short.class ? "I" : parameter.descriptorString();
      code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(" + printed + ")" + STRING, false);
      code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "concat", "(" + STRING + ")" + STRING, false);
    }
    code.visitInsn(ARETURN);
  }

  /** Passes its own receiver and arguments on. */
  static void caller(MethodVisitor code, MethodType type, int opcode, String owner, String name) {
    if (opcode != INVOKESTATIC) {
      code.visitVarInsn(ALOAD, 0);
    }
    int slot = 1;
    for (Class<?> parameter : type.parameterList()) {
      slot = load(code, parameter, slot);
    }
    code.visitMethodInsn(opcode, owner, name, type.descriptorString(), opcode == INVOKEINTERFACE);
    code.visitInsn(ARETURN);
  }

  static Class<?> assemble(MethodType type) {
    String descriptor = type.descriptorString();
    String self = ClassBuilder.NAME;
    return new ClassBuilder()
        .implementing("Contract", "target", descriptor)
        .method("shared", descriptor, code -> callee(code, type, 0))
        .instanceMethod("target", descriptor, code -> callee(code, type, 1))
        .instanceMethod("static", descriptor, code -> caller(code, type, INVOKESTATIC, self, "shared"))
        .instanceMethod("special", descriptor, code -> caller(code, type, INVOKESPECIAL, self, "target"))
        .instanceMethod("virtual", descriptor, code -> caller(code, type, INVOKEVIRTUAL, self, "target"))
        .instanceMethod("interface", descriptor, code -> caller(code, type, INVOKEINTERFACE, "Contract", "target"))
        .define();
  }

  static void check(int count) throws Throwable {
    MethodType type =
        MethodType.methodType(
            String.class, IntStream.range(0, count).<Class<?>>mapToObj(i -> TYPES.get(i % TYPES.size())).toList());
    Supplier<Object[]> arguments = () -> IntStream.range(0, count).mapToObj(ArgumentCounts::value).toArray();
    Class<?> assembled = assemble(type);
    Object receiver = assembled.getConstructor().newInstance();
    for (String name : List.of("shared", "target", "static", "special", "virtual", "interface")) {
      show(
          count + " reflected to " + name,
          assembled.getMethod(name, type.parameterArray()).invoke(receiver, arguments.get()));
    }
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    show(
        count + " by static handle", lookup.findStatic(assembled, "shared", type).invokeWithArguments(arguments.get()));
    for (Class<?> owner : List.of(assembled, assembled.getInterfaces()[0])) {
      show(
          count + " by handle on " + owner.getName(),
          lookup.findVirtual(owner, "target", type).bindTo(receiver).invokeWithArguments(arguments.get()));
    }
  }

  public static void main(String[] args) throws Throwable {
    for (int count = 0; count <= 20; count++) {
      check(count);
    }
    check(200);
  }
}
