package support;

import support.elsewhere.Foreign;

/** Has a namesake of a package-private method of its superclass, which it cannot override. */
public class Detour extends Foreign {
  public String local() {
    return "Detour.local";
  }
}
