// jdk: 25+

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;
import support.Classes;

/** Classes that the JDK's own API writes and rewrites, in the newest version, are verified and run. */
public class ClassFileApi {
  static final ClassFile FILES = ClassFile.of();

  static byte[] build(Consumer<CodeBuilder> body) {
    return FILES.build(ClassDesc.of("Built"), type -> type.withFlags(ACC_PUBLIC)
        .withMethodBody("run", MethodTypeDesc.of(CD_Object), ACC_PUBLIC | ACC_STATIC, body));
  }

  static void run(String label, byte[] file) {
    attempt(label, () -> Classes.run(new Classes.Loader().define(file)));
    show("  version and faults", FILES.parse(file).majorVersion(), FILES.verify(file).size());
  }

  static void sumUpTo100(CodeBuilder code) {
    code.iconst_0().istore(0).loadConstant(100).istore(1);
    Label loop = code.newBoundLabel();
    code.iload(0).iload(1).iadd().istore(0).iinc(1, -1).iload(1).ifgt(loop);
    code.iload(0).invokestatic(CD_String, "valueOf", MethodTypeDesc.of(CD_String, CD_int)).areturn();
  }

  public static void main(String[] args) {
    byte[] sum = build(ClassFileApi::sumUpTo100);
    run("a loop", sum);
    run("rewritten", FILES.transformClass(FILES.parse(sum), ClassTransform.transformingMethodBodies((code, part) -> {
      if (part instanceof ConstantInstruction constant && constant.constantValue().equals(100)) {
        code.loadConstant(10_000);
      } else {
        code.with(part);
      }
    })));
    run("a handler", build(code -> code.trying(
        block -> block.iconst_1().iconst_0().idiv().pop().aconst_null().areturn(),
        handlers -> handlers.catchingAll(CodeBuilder::areturn))));
    run("a dynamic constant", build(code -> code.loadConstant(DynamicConstantDesc.ofNamed(
        ConstantDescs.BSM_ENUM_CONSTANT, "BLOCKED", ClassDesc.of("java.lang.Thread$State"))).areturn()));
    run("ill typed", build(code -> code.iconst_1().areturn()));
  }
}
