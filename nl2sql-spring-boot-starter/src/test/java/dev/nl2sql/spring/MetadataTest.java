package dev.nl2sql.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.Budget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.convert.DurationStyle;

/** What IDEs are told, which the annotation processor writes in Maven's build. */
class MetadataTest {
  private static final Map<String, JsonNode> PROPERTIES = new LinkedHashMap<>();

  @BeforeAll
  static void read() throws IOException {
    Path file = Path.of("target/classes/META-INF/spring-configuration-metadata.json");
    for (JsonNode property : new ObjectMapper().readTree(file.toFile()).get("properties")) {
      PROPERTIES.put(property.get("name").asText(), property);
    }
  }

  @Test
  void everyPropertyIsDescribedThereAndInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/reference/spring-boot.md"));

    assertThat(PROPERTIES)
        .containsKeys("nl2sql.policy", "nl2sql.limits.max-rows")
        .allSatisfy(
            (name, property) -> {
              assertThat(property.path("description").asText()).endsWith(".");
              assertThat(manual).contains("`" + name.substring("nl2sql.".length()) + "`");
            });
  }

  @Test
  void defaultsAreShown() {
    Budget budget = Budget.defaults();

    assertThat(defaultOf("effort").asText()).isEqualTo("balanced");
    assertThat(defaultOf("limits.timeout").asText()).isEqualTo("30s");
    assertThat(DurationStyle.detectAndParse(defaultOf("budget.deadline").asText()))
        .isEqualTo(budget.deadline());
    assertThat(defaultOf("budget.max-model-calls").asInt()).isEqualTo(budget.maxModelCalls());
    assertThat(defaultOf("budget.max-tokens").asLong()).isEqualTo(budget.maxTokens());
  }

  private static JsonNode defaultOf(String name) {
    return PROPERTIES.get("nl2sql." + name).path("defaultValue");
  }
}
