package dev.nl2sql.it.architecture;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Merging jars can drop any service file, and none may go unnoticed. */
class LostServiceFileTest {
  static List<Arguments> providers() {
    List<Arguments> all = new ArrayList<>();
    for (PublishedModule module : PublishedModule.all()) {
      module
          .serviceFiles()
          .forEach((service, providers) -> all.add(arguments(service, providers.get(0))));
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("providers")
  void buildingNamesTheProviderAndTheCure(String service, String provider) {
    var builder =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:h2:mem:lost;INIT=CREATE TABLE IF NOT EXISTS orders (id INT)")
            .environment(Map.of())
            .classLoader(hiding(provider));

    assertThatThrownBy(builder::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(
            provider, "META-INF/services/" + service, "ServicesResourceTransformer");
  }

  private static ClassLoader hiding(String provider) {
    return new ClassLoader(LostServiceFileTest.class.getClassLoader()) {
      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> kept = new ArrayList<>();
        for (URL file : Collections.list(super.getResources(name))) {
          try (InputStream in = file.openStream()) {
            if (!new String(in.readAllBytes(), StandardCharsets.UTF_8).contains(provider)) {
              kept.add(file);
            }
          }
        }
        return Collections.enumeration(kept);
      }
    };
  }
}
