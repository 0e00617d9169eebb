package support;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_7;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Assembles a class, for bytecode that javac does not write. */
public final class ClassBuilder {
  public static final String NAME = "Assembled";
  private static final String OBJECT = "java/lang/Object";

  private final Classes.Loader loader = new Classes.Loader();
  private final int version;
  private final List<String> interfaces = new ArrayList<>();
  private final List<Consumer<ClassWriter>> members = new ArrayList<>();

  public ClassBuilder() {
    this(V17);
  }

  public ClassBuilder(int version) {
    this.version = version;
    instanceMethod(
        "<init>",
        "()V",
        code -> {
          code.visitVarInsn(ALOAD, 0);
          code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
          code.visitInsn(RETURN);
        });
  }

  /** Defines an interface with one method, and makes the class implement it. */
  public ClassBuilder implementing(String name, String method, String descriptor) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(version, ACC_PUBLIC | ACC_ABSTRACT | ACC_INTERFACE, name, null, OBJECT, null);
    writer.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, method, descriptor, null, null);
    loader.define(writer.toByteArray());
    interfaces.add(name);
    return this;
  }

  /** Adds a public static method. */
  public ClassBuilder method(String name, String descriptor, Consumer<MethodVisitor> body) {
    return add(ACC_PUBLIC | ACC_STATIC, name, descriptor, body);
  }

  public ClassBuilder instanceMethod(String name, String descriptor, Consumer<MethodVisitor> body) {
    return add(ACC_PUBLIC, name, descriptor, body);
  }

  /** Defines the class in a loader of its own. */
  public Class<?> define() {
    ClassWriter writer = new ClassWriter(version >= V1_7 ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
    writer.visit(version, ACC_PUBLIC | ACC_SUPER, NAME, null, OBJECT, interfaces.toArray(new String[0]));
    members.forEach(member -> member.accept(writer));
    return loader.define(writer.toByteArray());
  }

  /** Defines the class, and returns its methods by name. */
  public Map<String, Method> load() {
    Map<String, Method> methods = new TreeMap<>();
    for (Method method : define().getDeclaredMethods()) {
      methods.put(method.getName(), method);
    }
    return methods;
  }

  /** Pushes a number with the shortest instruction that holds it, as javac would. */
  public static void push(MethodVisitor code, Number value) {
    int small = value.intValue();
    if (value instanceof Integer && small >= -1 && small <= 5) {
      code.visitInsn(ICONST_0 + small);
    } else if (value instanceof Integer && small == (short) small) {
      code.visitIntInsn(small == (byte) small ? BIPUSH : SIPUSH, small);
    } else if (value.equals(0L) || value.equals(1L)) {
      code.visitInsn(LCONST_0 + small);
    } else if (value.equals(0f) || value.equals(1f) || value.equals(2f)) {
      code.visitInsn(FCONST_0 + small);
    } else if (value.equals(0.0) || value.equals(1.0)) {
      code.visitInsn(DCONST_0 + small);
    } else {
      code.visitLdcInsn(value);
    }
  }

  private ClassBuilder add(int access, String name, String descriptor, Consumer<MethodVisitor> body) {
    members.add(
        writer -> {
          MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
          body.accept(code);
          code.visitMaxs(0, 0);
        });
    return this;
  }
}
