// gc-stress-1: on
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Modules defined at run time: bytecode obeys reads and exports, and a layer goes when its loader does. */
public class Layers {
  /** Loads this file's classes, with "lib_" and "app_" turned into packages. */
  static class Loader extends ClassLoader {
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (var in = Layers.class.getResourceAsStream(name.replace('.', '_') + ".class")) {
        String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        byte[] bytes = text.replaceAll("(lib|app)_", "$1/").getBytes(StandardCharsets.ISO_8859_1);
        bytes[flagsIndex(bytes)] |= 1; // public
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }

    static int flagsIndex(byte[] bytes) {
      var buffer = java.nio.ByteBuffer.wrap(bytes);
      int at = 10;
      for (int left = buffer.getShort(8) - 1; left > 0; left--) {
        at += bytes[at] == 1 ? 3 + buffer.getShort(at + 1) : bytes[at] == 7 || bytes[at] == 8 ? 3 : 5;
      }
      return at + 1;
    }
  }

  static ModuleFinder finder(ModuleDescriptor descriptor) {
    ModuleReference reference = new ModuleReference(descriptor, null) {
      public ModuleReader open() { throw new UnsupportedOperationException(); }
    };
    return new ModuleFinder() {
      public Optional<ModuleReference> find(String name) {
        return Optional.of(reference).filter(unused -> name.equals(descriptor.name()));
      }

      public Set<ModuleReference> findAll() { return Set.of(reference); }
    };
  }

  static ModuleLayer.Controller define(Loader loader, String libraryName) {
    ModuleFinder both = ModuleFinder.compose(
        finder(ModuleDescriptor.newModule(libraryName).version("1.2").packages(Set.of("lib")).build()),
        finder(ModuleDescriptor.newModule("application").exports("app").build()));
    Configuration configuration =
        ModuleLayer.boot().configuration().resolve(both, ModuleFinder.of(), Set.of(libraryName, "application"));
    return ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader);
  }

  static void run(Loader loader, String name) throws Exception {
    try {
      System.out.println(loader.loadClass(name).getMethod("run").invoke(null));
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().toString().replaceAll("@(0x)?\\p{XDigit}{4,}", "@"));
    }
  }

  static WeakReference<?> exercise() throws Exception {
    Loader loader = new Loader();
    ModuleLayer.Controller controller = define(loader, "library");
    Module library = controller.layer().findModule("library").get();
    Module application = controller.layer().findModule("application").get();
    run(loader, "app.First");
    controller.addReads(application, library);
    run(loader, "app.Second");
    controller.addExports(library, "lib", application);
    run(loader, "app.First"); // its failure is remembered
    run(loader, "app.Third");
    run(loader, "app.Cast");
    run(loader, "app.Outward");
    System.out.println(loader.loadClass("lib.Service").arrayType().getModule());
    try {
      define(loader, "library");
    } catch (LayerInstantiationException e) {
      System.out.println(e.getMessage().contains("is already defined"));
    }
    return new WeakReference<>(loader);
  }

  public static void main(String[] args) throws Exception {
    WeakReference<?> loader = exercise();
    System.gc();
    System.out.println("unloaded: " + loader.refersTo(null));

    Loader taken = new Loader();
    taken.loadClass("lib.Service");
    try {
      define(taken, "late");
    } catch (LayerInstantiationException e) {
      System.out.println(e.getMessage());
    }
  }
}

class lib_Service {
  public static Object where() { return new Throwable().getStackTrace()[0]; }
}

class app_First {
  public static Object run() { return lib_Service.where(); }
}

class app_Second {
  public static Object run() { return lib_Service.where(); }
}

class app_Third {
  public static Object run() { return lib_Service.where(); }
}

class app_Cast {
  public static Object run() { return (lib_Service) (Object) "text"; }
}

class app_Outward {
  public static Object run() { return Layers.class; }
}
