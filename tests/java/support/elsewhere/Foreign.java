package support.elsewhere;

/** A superclass in another package than the tests. */
public class Foreign {
  protected String guarded() {
    return "Foreign.guarded";
  }

  protected static String guardedStatic() {
    return "Foreign.guardedStatic";
  }

  String local() {
    return "Foreign.local";
  }

  public String callLocal() {
    return local();
  }

  /** Makes the package-private method public, so that other packages can override it. */
  public static class Opened extends Foreign {
    @Override
    public String local() {
      return "Opened.local";
    }
  }

  /** Has a namesake of the package-private method below a class of another package. */
  public static class Returned extends support.Detour {
    @Override
    public String local() {
      return "Returned.local";
    }
  }
}
