import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Copies beans as a mapping library does: by a constructor, getters, setters and fields. */
public class Reflection {
  private static final int COPIES = 300_000 * Integer.getInteger("scale", 1);

  static class Bean {
    int count;
    private String name = "bean";
    private long size;

    String getName() {
      return name;
    }

    void setName(String name) {
      this.name = name;
    }

    long getSize() {
      return size;
    }

    void setSize(long size) {
      this.size = size + 1;
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    Constructor<Bean> constructor = Bean.class.getDeclaredConstructor();
    Method[] getters = {Bean.class.getDeclaredMethod("getName"), Bean.class.getDeclaredMethod("getSize")};
    Method[] setters = {
      Bean.class.getDeclaredMethod("setName", String.class), Bean.class.getDeclaredMethod("setSize", long.class)
    };
    Field count = Bean.class.getDeclaredField("count");

    long start = System.nanoTime();
    Bean bean = new Bean();
    for (int i = 0; i < COPIES; i++) {
      Bean copy = constructor.newInstance();
      for (int property = 0; property < getters.length; property++) {
        setters[property].invoke(copy, getters[property].invoke(bean));
      }
      count.setInt(copy, count.getInt(bean) + 2);
      bean = copy;
    }
    long checksum = bean.count + bean.size + bean.name.length();
    System.out.println("Reflection " + checksum + " " + (System.nanoTime() - start));
  }
}
