import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;

/** invokevirtual on a nestmate's private method must not select a subclass's method of the same name. */
public class NestmatePrivateNamesake {
  static class Base {
    private String name() {
      return "Base";
    }
  }

  static class Middle extends Base {
    public String name() {
      return "Middle";
    }
  }

  static class Leaf extends Middle {
    @Override
    public String name() {
      return "Leaf";
    }
  }

  public static void main(String[] args) throws Throwable {
    Function<Base, String> reference = Base::name;
    Method reflected = Base.class.getDeclaredMethod("name");
    MethodHandle handle = MethodHandles.lookup().findVirtual(Base.class, "name", MethodType.methodType(String.class));
    for (Base o : List.of(new Base(), new Middle(), new Leaf())) {
      show("private", o.name(), reference.apply(o), reflected.invoke(o), handle.invoke(o));
    }
    for (Middle o : List.of(new Middle(), new Leaf())) {
      show("public", o.name());
    }
  }
}
