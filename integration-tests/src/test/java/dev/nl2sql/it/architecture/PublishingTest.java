package dev.nl2sql.it.architecture;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The descriptors of the published modules agree with each other. */
class PublishingTest {
  private static final String MANAGED = "/project/dependencyManagement/dependencies/dependency/";

  private final Pom root = Pom.in(PublishedModule.ROOT);
  private final Pom bom = new PublishedModule("nl2sql-bom").pom();

  static List<PublishedModule> modules() {
    return PublishedModule.all();
  }

  static Stream<PublishedModule> namedModules() {
    return modules().stream().filter(module -> module.moduleInfo().isPresent());
  }

  @Test
  void theBomListsEveryPublishedModuleAtTheProjectsVersion() {
    assertThat(bom.texts(MANAGED + "artifactId"))
        .containsExactlyInAnyOrderElementsOf(
            modules().stream()
                .map(PublishedModule::name)
                .filter(name -> !name.equals("nl2sql-bom"))
                .toList());
    assertThat(bom.texts(MANAGED + "version")).containsOnly("${project.version}");
    assertThat(bom.text("/project/version")).isEqualTo(root.text("/project/version"));
  }

  @Test
  void theBomImposesNoOtherVersion() {
    assertThat(bom.texts(MANAGED + "groupId")).containsOnly("dev.nl2sql");
    assertThat(bom.texts("/project/parent")).isEmpty();
  }

  @Test
  void theBomRepeatsTheMetadataThatItCannotInherit() {
    for (String element : List.of("url", "licenses", "developers", "scm")) {
      assertThat(bom.text("/project/" + element))
          .isNotEmpty()
          .isEqualTo(root.text("/project/" + element));
    }
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleNamesAndDescribesItself(PublishedModule module) {
    assertThat(module.name()).as("unpublished modules set maven.deploy.skip").startsWith("nl2sql-");
    assertThat(module.pom().text("/project/name")).isEqualTo(module.name());
    assertThat(module.pom().text("/project/description")).isNotEmpty();
  }

  /** Javadoc and japicmp tell the API from the rest by that name. */
  @ParameterizedTest
  @MethodSource("namedModules")
  void aPackageIsEitherExportedOrNamedInternal(PublishedModule module) {
    Stream<String> exported =
        Pattern.compile("exports ([\\w.]+);")
            .matcher(module.moduleInfo().orElseThrow())
            .results()
            .map(export -> export.group(1));

    assertThat(exported).containsExactlyInAnyOrderElementsOf(module.apiPackages());
  }

  @ParameterizedTest
  @MethodSource("namedModules")
  void theClassPathAndTheModulePathGetTheSameProviders(PublishedModule module) {
    var provided =
        Pattern.compile("provides ([\\w.]+) with([^;]+);")
            .matcher(module.moduleInfo().orElseThrow())
            .results()
            .collect(
                toMap(line -> line.group(1), line -> PublishedModule.classNamesIn(line.group(2))));

    assertThat(provided).isEqualTo(module.serviceFiles());
  }
}
