// gc-stress-1: on

import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import support.Assembly;
import support.Classes;

/** Memory outside the heap grows with the classes that are defined, and shrinks when they are unloaded. */
public class ClassPool {
  static final int CLASSES = 200;
  static final int CLASS_BYTES = 50_000;
  static final List<Class<?>> kept = new ArrayList<>();

  static long used() {
    return ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
  }

  public static void main(String[] args) {
    Assembly large = Assembly.aClass("Large", "java/lang/Object");
    for (int i = 0; i < CLASS_BYTES / 5; i++) {
      large.writer.newConst(i);
    }
    byte[] file = large.writer.toByteArray();
    long before = used();
    for (int i = 0; i < CLASSES; i++) {
      kept.add(new Classes.Loader().define(file));
    }
    long most = used();
    kept.clear();
    System.gc();
    show("grew and shrank", most - before > CLASSES * CLASS_BYTES, most - used() > CLASSES * CLASS_BYTES / 2);
  }
}
