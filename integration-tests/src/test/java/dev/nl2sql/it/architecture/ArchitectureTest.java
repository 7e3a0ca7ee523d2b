package dev.nl2sql.it.architecture;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.STATIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The shape of the published classes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
  /** The modules that each may use, without the prefix "nl2sql-". */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("analysis", ""),
          entry("sql", ""),
          entry("core", "sql"),
          entry("jdbc", "sql core"),
          entry("llm-http", "core"),
          entry("llm-openai", "core llm-http"),
          entry("llm-anthropic", "core llm-http"),
          entry("embedding-onnx", "core"),
          entry("retrieval-lucene", "sql core"),
          entry("semantic", "sql core"),
          entry("feedback", "sql core"),
          entry("opentelemetry", "sql core"),
          entry("eval", "sql core"),
          entry("assistant", "sql core analysis"),
          entry(
              "spring-boot-starter",
              "sql core jdbc llm-openai llm-anthropic retrieval-lucene semantic assistant feedback opentelemetry"),
          entry(
              "cli",
              "sql core analysis jdbc llm-openai retrieval-lucene semantic feedback eval assistant"));

  /**
   * The everyday API is one package, for one import's sake, but three layers: the entry points use
   * the SPIs, which use the everyday values, and the values' events name the model's calls.
   */
  private static final Map<String, String> ROOT_LAYERS =
      Map.of(
          "dev.nl2sql.Nl2Sql", "entry points",
          "dev.nl2sql.Nl2SqlBuilder", "entry points",
          "dev.nl2sql.Session", "entry points",
          "dev.nl2sql.Cancellation", "beneath the model");

  /** An adapter exists to speak the types of one library. */
  private static final Map<String, String> ADAPTS =
      Map.of(
          "opentelemetry", "io.opentelemetry.api.", "spring-boot-starter", "org.springframework.");

  private static final Pattern MUTABLE_TYPE =
      Pattern.compile(
          "java\\.lang\\.(StringBu(ilder|ffer)|(Inheritable)?ThreadLocal|Thread)"
              + "|java\\.util\\.(Random|SplittableRandom|Date|Calendar|Timer|BitSet|regex\\.Matcher)"
              + "|java\\.util\\.concurrent\\.(?!TimeUnit).*"
              + "|java\\.text\\..*Format"
              + "|com\\.github\\.benmanes\\.caffeine\\..*");

  private static final Pattern UNMODIFIABLE =
      Pattern.compile(
          "java\\.util\\.(ImmutableCollections\\$|Collections\\$(Unmodifiable|Empty)).*");

  private final Map<String, PublishedModule> modulesByPackage = new HashMap<>();
  private final Map<JavaClass, List<JavaClass>> uses = new HashMap<>();
  private final Map<JavaClass, Set<JavaClass>> reachable = new HashMap<>();
  private JavaClasses classes;

  @BeforeAll
  void importClasses() {
    for (PublishedModule module : PublishedModule.all()) {
      for (String packageName : module.packages()) {
        assertThat(modulesByPackage.put(packageName, module))
            .as("another module with %s", packageName)
            .isNull();
      }
    }
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    classes =
        new ClassFileImporter()
            .withImportOption(location -> !location.contains("/dev/nl2sql/it/"))
            .importPackages("dev.nl2sql")
            .that(DescribedPredicate.describe("are published", this::isOurs));

    assertThat(classes.stream().map(JavaClass::getPackageName).distinct())
        .as("every published module is a dependency of this one")
        .containsAll(modulesByPackage.keySet());
  }

  @Test
  void modulesDependOnlyOnThoseBelowThem() {
    List<String> violations = new ArrayList<>();
    for (JavaClass type : classes) {
      String module = moduleOf(type);
      assertThat(MAY_USE).containsKey(module);
      List<String> allowed = List.of((module + " " + MAY_USE.get(module)).split(" "));
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (isOurs(target) && !allowed.contains(moduleOf(target))) {
          violations.add(dependency.getDescription());
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  @Test
  void internalPackagesFormNoCycle() {
    assertNoCycleAmong(
        type ->
            PublishedModule.isInternal(type.getPackageName())
                ? SliceIdentifier.of(type.getPackageName())
                : SliceIdentifier.ignore());
  }

  @Test
  void theOtherPackagesFormNoCycle() {
    assertNoCycleAmong(
        type ->
            PublishedModule.isInternal(type.getPackageName())
                ? SliceIdentifier.ignore()
                : SliceIdentifier.of(
                    ROOT_LAYERS.getOrDefault(fileOf(type), type.getPackageName())));
  }

  /**
   * An entry point calls internal code, which takes and returns the values that stand beside the
   * entry point. So between the API and its internals the direction is held class by class.
   */
  @Test
  void noCycleOfClassesLeavesItsPackage() {
    List<String> violations = new ArrayList<>();
    for (JavaClass type : classes) {
      usedBy(type)
          .filter(used -> !used.getPackageName().equals(type.getPackageName()))
          .filter(
              used -> moduleOf(used).equals(moduleOf(type)) && reachableFrom(used).contains(type))
          .forEach(used -> violations.add(type.getName() + " and " + used.getName()));
    }
    assertThat(violations).isEmpty();
  }

  @Test
  void publicSignaturesNameOnlyTheApiAndTheJdk() {
    Set<String> violations = new TreeSet<>();
    for (JavaClass type : classes) {
      if (!isApi(type)) {
        continue;
      }
      List<JavaType> header = new ArrayList<>(type.getInterfaces());
      type.getSuperclass().ifPresent(header::add);
      header.addAll(type.getTypeParameters());
      header.forEach(
          part -> collectLeaks(type, type.getName(), part.getAllInvolvedRawTypes(), violations));
      for (JavaMember member : type.getMembers()) {
        if (isVisible(member) && !member.getModifiers().contains(SYNTHETIC)) {
          collectLeaks(type, member.getFullName(), member.getAllInvolvedRawTypes(), violations);
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  /** Arrays, and what an object of another type does inside, are beyond this check. */
  @Test
  void staticFieldsAreFinalAndOfNoTypeThatIsKnownToChange() {
    assertThat(staticFields())
        .filteredOn(
            field ->
                !field.getModifiers().contains(FINAL)
                    || MUTABLE_TYPE.matcher(field.getRawType().getName()).matches())
        .extracting(JavaField::getFullName)
        .isEmpty();
  }

  @Test
  void staticCollectionsOfTheLibraryAreUnmodifiable() throws ReflectiveOperationException {
    List<String> violations = new ArrayList<>();
    for (JavaField field : staticFields()) {
      if (modulesByPackage.get(field.getOwner().getPackageName()).moduleInfo().isEmpty()
          || !field.getRawType().getPackageName().equals("java.util")) {
        continue;
      }
      Field reflected = field.reflect();
      reflected.setAccessible(true);
      Object value = reflected.get(null);
      if ((value instanceof Collection || value instanceof Map)
          && !UNMODIFIABLE.matcher(value.getClass().getName()).matches()) {
        violations.add(field.getFullName() + " is a " + value.getClass().getSimpleName());
      }
    }
    assertThat(violations).isEmpty();
  }

  private void assertNoCycleAmong(Function<JavaClass, SliceIdentifier> slicing) {
    SliceAssignment assignment =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return isOurs(type) ? slicing.apply(type) : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "packages";
          }
        };
    slices().assignedFrom(assignment).should().beFreeOfCycles().check(classes);
  }

  private static String fileOf(JavaClass type) {
    return type.getName().replaceFirst("\\$.*", "");
  }

  private Stream<JavaClass> usedBy(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .distinct()
        .filter(this::isOurs);
  }

  private Set<JavaClass> reachableFrom(JavaClass start) {
    return reachable.computeIfAbsent(
        start,
        unused -> {
          Set<JavaClass> found = new HashSet<>();
          Deque<JavaClass> open = new ArrayDeque<>(List.of(start));
          while (!open.isEmpty()) {
            uses.computeIfAbsent(open.pop(), type -> usedBy(type).toList()).stream()
                .filter(found::add)
                .forEach(open::push);
          }
          return found;
        });
  }

  private void collectLeaks(
      JavaClass owner, String place, Set<JavaClass> named, Set<String> violations) {
    for (JavaClass involved : named) {
      JavaClass type = involved.getBaseComponentType();
      boolean allowed =
          type.isPrimitive()
              || type.getName().matches("javax?\\..*")
              || isApi(type)
              || type.getName().startsWith(ADAPTS.getOrDefault(moduleOf(owner), "java."));
      if (!allowed) {
        violations.add(place + " names " + type.getName());
      }
    }
  }

  private List<JavaField> staticFields() {
    return classes.stream()
        .flatMap(type -> type.getFields().stream())
        .filter(
            field ->
                field.getModifiers().contains(STATIC) && !field.getModifiers().contains(SYNTHETIC))
        .toList();
  }

  private boolean isApi(JavaClass type) {
    return isOurs(type)
        && modulesByPackage.get(type.getPackageName()).isLibrary()
        && !PublishedModule.isInternal(type.getPackageName())
        && isVisible(type)
        && type.getEnclosingClass().map(this::isApi).orElse(true);
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
  }

  private boolean isOurs(JavaClass type) {
    return modulesByPackage.containsKey(type.getPackageName());
  }

  private String moduleOf(JavaClass type) {
    return modulesByPackage.get(type.getPackageName()).name().replaceFirst("^nl2sql-", "");
  }
}
