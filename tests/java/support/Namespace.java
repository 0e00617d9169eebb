package support;

import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;

/** A loader of assembled classes. It defines each when it is first wanted, and prefers them to its parent's. */
public class Namespace extends ClassLoader {
  private final Map<String, byte[]> files = new HashMap<>();
  private final Map<String, ProtectionDomain> domains = new HashMap<>();

  public Namespace(Assembly... classes) {
    this(Namespace.class.getClassLoader(), classes);
  }

  public Namespace(ClassLoader parent, Assembly... classes) {
    super("assembled", parent);
    add(null, classes);
  }

  /** Null stands for the loader's default domain. */
  public final Namespace add(ProtectionDomain domain, Assembly... classes) {
    for (Assembly assembly : classes) {
      String name = assembly.name.replace('/', '.');
      files.put(name, assembly.writer.toByteArray());
      domains.put(name, domain);
    }
    return this;
  }

  /** Calls the static method {@code run} of a class. */
  public Object run(String name) throws Throwable {
    return Classes.run(loadClass(name));
  }

  @Override
  public Class<?> loadClass(String name) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    byte[] file = files.get(name);
    if (loaded != null || file == null) {
      return loaded != null ? loaded : Class.forName(name, false, getParent());
    }
    return defineClass(name, file, 0, file.length, domains.get(name));
  }

  /** Defines a class at once. */
  public Class<?> define(String name, byte[] file, ProtectionDomain domain) {
    return defineClass(name, file, 0, file.length, domain);
  }
}
