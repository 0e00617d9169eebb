import java.io.File;
import java.io.IOException;
import org.graalvm.visualvm.lib.jfluid.heap.FieldValue;
import org.graalvm.visualvm.lib.jfluid.heap.GCRoot;
import org.graalvm.visualvm.lib.jfluid.heap.Heap;
import org.graalvm.visualvm.lib.jfluid.heap.HeapFactory;
import org.graalvm.visualvm.lib.jfluid.heap.Instance;
import org.graalvm.visualvm.lib.jfluid.heap.JavaClass;
import org.graalvm.visualvm.lib.jfluid.heap.JavaFrameGCRoot;
import org.graalvm.visualvm.lib.jfluid.heap.PrimitiveArrayInstance;
import org.graalvm.visualvm.lib.jfluid.heap.ThreadObjectGCRoot;

/** Prints what VisualVM's heap library finds in a dump of Questioned, and more about the classes that are named. */
public class DumpReader {
  public static void main(String[] args) throws IOException {
    Heap heap = HeapFactory.createHeap(new File(args[0]));
    for (JavaClass type : heap.getAllClasses()) {
      if (type.getInstancesCount() > 0) {
        System.out.println("count " + type.getName() + " " + type.getInstancesCount());
      }
    }
    for (GCRoot root : heap.getGCRoots()) {
      if (root.getInstance() == null) {
        throw new AssertionError("a root of kind " + root.getKind() + " is not in the dump");
      }
      if (root instanceof ThreadObjectGCRoot thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
          System.out.println("at " + frame);
        }
      } else if (root instanceof JavaFrameGCRoot local) {
        StackTraceElement frame = local.getThreadGCRoot().getStackTrace()[local.getFrameNumber()];
        System.out.println("local " + root.getInstance().getJavaClass().getName() + " " + frame);
      }
    }
    System.out.println("answer " + heap.getJavaClassByName("Questioned").getValueOfStaticField("answer"));
    System.out.println("vm " + heap.getSystemProperties().getProperty("java.vm.name"));
    for (int i = 1; i < args.length; i++) {
      describe(heap.getJavaClassByName(args[i]).getInstances().get(0));
    }
  }

  private static void describe(Instance instance) {
    for (FieldValue field : instance.getFieldValues()) {
      String name = field.getField().getName();
      Object value = instance.getValueOfField(name);
      System.out.println("field " + name + " " + (value instanceof PrimitiveArrayInstance a ? a.getValues() : value));
    }
    StringBuilder path = new StringBuilder("path");
    for (Instance at = instance; !at.isGCRoot(); at = at.getNearestGCRootPointer()) {
      path.append(' ').append(at.getJavaClass().getName());
    }
    System.out.println(path);
  }
}
