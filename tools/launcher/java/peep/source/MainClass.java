package peep.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Chooses which class of a source file to run. */
record MainClass(Dialect dialect, Elements elements) {
  /** `classes` are the file's top-level ones, in its order. Where the JDK's launcher would give up, this goes on. */
  Optional<TypeElement> choose(List<TypeElement> classes, String fileStem) {
    Optional<TypeElement> namesake =
        classes.stream().filter(type -> type.getSimpleName().contentEquals(fileStem)).findFirst();
    if (!dialect.favoursNamesake()) {
      Optional<TypeElement> usual = classes.stream().findFirst().filter(this::hasMain);
      usual = usual.or(() -> namesake.filter(this::hasMain));
      if (usual.isPresent()) {
        return usual;
      }
    }
    List<TypeElement> declarers = classes.stream().filter(type -> includesMain(type.getEnclosedElements())).toList();
    // With no declarer, the namesake inherits its main method, or else the launcher says what is wrong with it.
    if (declarers.isEmpty() || namesake.filter(declarers::contains).isPresent()) {
      return namesake;
    }
    return declarers.size() == 1 ? Optional.of(declarers.get(0)) : Optional.empty();
  }

  private boolean hasMain(TypeElement type) {
    return includesMain(elements.getAllMembers(type));
  }

  private boolean includesMain(List<? extends Element> members) {
    return ElementFilter.methodsIn(members).stream().anyMatch(this::isMain);
  }

  private boolean isMain(ExecutableElement method) {
    if (!method.getSimpleName().contentEquals("main") || method.getReturnType().getKind() != TypeKind.VOID) {
      return false;
    }
    Set<Modifier> modifiers = method.getModifiers();
    boolean takesStrings = method.getParameters().size() == 1 && isStringArray(method.getParameters().get(0));
    if (dialect.takesAnyMain()) {
      return !modifiers.contains(Modifier.PRIVATE) && (takesStrings || method.getParameters().isEmpty());
    }
    return takesStrings && modifiers.contains(Modifier.PUBLIC) && modifiers.contains(Modifier.STATIC);
  }

  private static boolean isStringArray(Element parameter) {
    return parameter.asType() instanceof ArrayType array && array.getComponentType() instanceof DeclaredType component
        && ((TypeElement) component.asElement()).getQualifiedName().contentEquals("java.lang.String");
  }
}
