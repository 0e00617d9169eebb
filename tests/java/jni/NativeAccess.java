// jdk: 25+
// gc-stress: off

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static support.Output.attemptWithPlainMessage;
import static support.Output.show;

import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import support.Assembly;
import support.ChildVm;
import support.Namespace;
import support.NativeLibrary;

/** A module needs native access to load a library, and also to have a native method bound. */
public class NativeAccess {
  static final String OBJECT = "java/lang/Object";

  static ModuleFinder finderOf(ModuleDescriptor descriptor) {
    ModuleReference reference = new ModuleReference(descriptor, null) {
      @Override
      public ModuleReader open() {
        throw new UnsupportedOperationException();
      }
    };
    return new ModuleFinder() {
      @Override
      public Optional<ModuleReference> find(String name) {
        return Optional.of(reference).filter(unused -> name.equals(descriptor.name()));
      }

      @Override
      public Set<ModuleReference> findAll() {
        return Set.of(reference);
      }
    };
  }

  /** One loader has both modules, so that the unnamed one finds the library that the named one loads. */
  static void loadAndBind() {
    System.setProperty("path", NativeLibrary.path());
    Namespace loader = new Namespace(
        Assembly.aClass("named/Opener", OBJECT)
            .run("ldc path, invokestatic java/lang/System getProperty (Ljava/lang/String;)Ljava/lang/String;,"
                + "invokestatic java/lang/System load (Ljava/lang/String;)V, ldc loaded, areturn"),
        Assembly.aClass("JniVersions", OBJECT).method(ACC_NATIVE | ACC_STATIC, "version", "()I", null)
            .run("invokestatic JniVersions version ()I, ldc bound, areturn"));
    ModuleFinder finder = finderOf(ModuleDescriptor.newModule("named").exports("named").build());
    Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("named"));
    ModuleLayer.Controller layer = ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> loader);

    attemptWithPlainMessage("bind too early", () -> loader.run("JniVersions"));
    if (Boolean.getBoolean("grant")) {
      grant(layer);
    }
    attemptWithPlainMessage("load", () -> loader.run("named.Opener"));
    attemptWithPlainMessage("bind", () -> loader.run("JniVersions"));
    attemptWithPlainMessage("bind again", () -> loader.run("JniVersions"));
  }

  @SuppressWarnings("restricted")
  static void grant(ModuleLayer.Controller layer) {
    layer.enableNativeAccess(layer.layer().findModule("named").orElseThrow());
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      loadAndBind();
      return;
    }
    for (String flags : List.of("-Dgrant=false", "--illegal-native-access=allow", "--enable-native-access=ALL-UNNAMED",
        "--illegal-native-access=deny", "--illegal-native-access=deny -Dgrant=true")) {
      Process child = ChildVm.start(List.of(flags.split(" ")), NativeAccess.class, "child");
      child.inputReader().lines().map(line -> line.replaceAll("@\\p{XDigit}+", "@")).forEach(System.out::println);
      show(flags, child.waitFor());
    }
    Process refused = ChildVm.start(List.of("--illegal-native-access=other"), NativeAccess.class, "child");
    show("another value", refused.waitFor());
  }
}
