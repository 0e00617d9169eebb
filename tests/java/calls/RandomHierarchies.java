import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import support.Action;
import support.Assembly;
import support.Namespace;

/**
 * Resolution and selection in hierarchies that javac would refuse: a method f() of any access or none, in classes of
 * old and new versions, across packages, with interfaces. Each f returns its owner's name.
 *
 * <p>Usage: {@code RandomHierarchies [COUNT [SEED]]}.
 */
public class RandomHierarchies {
  static final String OBJECT = "java/lang/Object";
  static final String F = "()Ljava/lang/Object;";
  static final int ABSENT = -1;
  static final int[] IN_CLASS = {ABSENT, ABSENT, ABSENT, ABSENT, ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, 0, 0, 0,
    ACC_PRIVATE, ACC_PUBLIC | ACC_STATIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_ABSTRACT, ACC_FINAL};
  static final int[] IN_INTERFACE = {ABSENT, ABSENT, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT,
    ACC_PUBLIC | ACC_ABSTRACT, ACC_PUBLIC | ACC_STATIC, ACC_PRIVATE};

  final Random random;
  final Namespace loader = new Namespace();
  final List<String> interfaces = new ArrayList<>();
  final List<String> classes = new ArrayList<>();

  RandomHierarchies(long seed) {
    random = new Random(seed * 7919);
    for (int i = random.nextBoolean() ? 0 : 1 + random.nextInt(3); i > 0; i--) {
      String name = "p/I" + interfaces.size();
      String[] supers = someInterfaces();
      add(Assembly.anInterface(name, supers), IN_INTERFACE, "interface " + List.of(supers));
      interfaces.add(name);
    }
    boolean hasNonVirtual = false;
    for (int i = 0; i < 4; i++) {
      String[] supers = someInterfaces();
      // Below an interface or a non-virtual f, HotSpot can crash on the odder classes.
      boolean isTame = !interfaces.isEmpty() && i < 3;
      int version = !isTame && !hasNonVirtual && random.nextInt(3) == 0 ? 50 : 61;
      int classFlags = ACC_PUBLIC | (i == 3 && random.nextBoolean() ? ACC_FINAL : 0);
      Assembly made = new Assembly("pq".charAt(random.nextInt(2)) + "/C" + i, version, classFlags,
          i == 0 ? OBJECT : classes.get(i - 1), supers).constructor();
      for (String above : classes) {
        made.method("special" + above.charAt(3) + F, "aload 0, invokespecial " + above + " f " + F + ", areturn");
      }
      for (String direct : version == 61 ? supers : new String[0]) {
        made.method("default" + direct.charAt(3) + F,
            "aload 0, invokespecial " + direct + " f " + F + " interface, areturn");
      }
      int[] choices = Arrays.stream(IN_CLASS).filter(flags -> !isTame || isInherited(flags))
          .filter(flags -> flags != ACC_PRIVATE || version == 61 || interfaces.isEmpty()).toArray();
      int flags = add(made, choices, "version " + version + " " + List.of(supers));
      hasNonVirtual |= flags != ABSENT && (flags & (ACC_STATIC | ACC_PRIVATE)) != 0;
      classes.add(made.name);
    }
    loader.add(null, caller("p/Caller"), caller("q/Caller"));
  }

  static boolean isInherited(int flags) {
    return flags == ABSENT || ((flags & (ACC_PUBLIC | ACC_PROTECTED)) != 0 && (flags & ACC_STATIC) == 0);
  }

  String[] someInterfaces() {
    return interfaces.stream().filter(unused -> random.nextInt(3) == 0).toArray(String[]::new);
  }

  int add(Assembly made, int[] choices, String description) {
    int flags = choices[random.nextInt(choices.length)];
    if (flags != ABSENT) {
      made.method(flags, "f", F, (flags & ACC_ABSTRACT) != 0 ? null : "ldc " + made.name.substring(2) + ", areturn");
    }
    loader.add(null, made);
    System.out.println(made.name + " " + description + " f=" + (flags == ABSENT ? "none" : flags));
    return flags;
  }

  List<String> types() {
    List<String> types = new ArrayList<>(interfaces);
    types.addAll(classes);
    return types;
  }

  Assembly caller(String name) {
    Assembly made = Assembly.aClass(name, OBJECT).run(
        "invokestatic java/lang/invoke/MethodHandles lookup ()Ljava/lang/invoke/MethodHandles$Lookup;, areturn");
    for (String type : types()) {
      String member = type + " f " + F + (interfaces.contains(type) ? " interface" : "");
      String call = interfaces.contains(type) ? "invokeinterface " : "checkcast " + type + ", invokevirtual ";
      made.method("static call" + type.substring(2) + "(Ljava/lang/Object;)Ljava/lang/Object;",
          "aload 0, " + call + member + ", areturn");
      made.method("static static" + type.substring(2) + F, "invokestatic " + member + ", areturn");
    }
    return made;
  }

  /** The result, or the initials of what was thrown. */
  static String outcome(Action action) {
    try {
      return action.run().toString();
    } catch (Throwable t) {
      Throwable thrown = t instanceof InvocationTargetException ? t.getCause() : t;
      return thrown.getClass().getSimpleName().replaceAll("[a-z]", "");
    }
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return loader.loadClass(name.replace('/', '.'));
  }

  void probe(Object receiver, String type) throws Throwable {
    Class<?> named = load(type);
    if (!named.isInstance(receiver) && !named.isInterface()) {
      return;
    }
    StringBuilder line = new StringBuilder("  " + receiver.getClass().getName() + " as " + type + ":");
    for (String caller : List.of("p.Caller", "q.Caller")) {
      Method call = load(caller).getMethod("call" + type.substring(2), Object.class);
      line.append(" call=").append(outcome(() -> call.invoke(null, receiver)));
      line.append(" handle=").append(outcome(() -> {
        MethodHandle handle = ((MethodHandles.Lookup) loader.run(caller))
            .findVirtual(named, "f", methodType(Object.class));
        return handle.invoke(receiver);
      }));
    }
    line.append(" reflected=").append(outcome(() -> {
      Method method = named.getDeclaredMethod("f");
      method.setAccessible(true);
      // HotSpot's reflection alone can select an overrider of what a final f overrides.
      return Modifier.isFinal(method.getModifiers()) ? "final" : method.invoke(receiver);
    }));
    String special = (named.isInterface() ? "default" : "special") + type.charAt(3);
    line.append(" special=").append(outcome(() -> receiver.getClass().getDeclaredMethod(special).invoke(receiver)));
    System.out.println(line);
  }

  void probeAll() throws Throwable {
    for (String name : classes) {
      load(name).getFields();
    }
    for (String name : classes) {
      Object receiver = load(name).getConstructor().newInstance();
      for (String type : types()) {
        probe(receiver, type);
      }
    }
    for (String type : types()) {
      Method call = load("p.Caller").getMethod("static" + type.substring(2));
      System.out.println("  static " + type + ": " + outcome(() -> call.invoke(null)));
    }
  }

  public static void main(String[] args) throws Throwable {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 100;
    long first = args.length > 1 ? Long.parseLong(args[1]) : 1;
    for (long seed = first; seed < first + count; seed++) {
      System.out.println("seed " + seed);
      try {
        new RandomHierarchies(seed).probeAll();
      } catch (LinkageError e) {
        System.out.println("  " + e.getClass().getName());
      }
    }
  }
}
