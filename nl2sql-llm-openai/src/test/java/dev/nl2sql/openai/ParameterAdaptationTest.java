package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.openai.OpenAiModel.JsonMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterAdaptationTest extends AgainstMockProvider {
  private static final String SCHEMA =
      """
      {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"],
       "additionalProperties": false}
      """;

  @Test
  void learnsWhatAReasoningModelAccepts() throws Exception {
    refuse(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    refuse(400, "Unsupported value: 'temperature' does not support 0 with this model.");
    reply("first");
    reply("second");
    OpenAiModel model = model();

    assertThat(model.complete(question().maxOutputTokens(50).build()).text()).isEqualTo("first");
    assertThat(model.complete(question().maxOutputTokens(50).build()).text()).isEqualTo("second");

    assertThat(receivedBody().path("max_tokens").asInt()).isEqualTo(50);
    received();
    received();
    assertThat(receivedBody().toString())
        .contains("\"max_completion_tokens\":50")
        .doesNotContain("max_tokens", "temperature");
  }

  @Test
  void keepsATemperatureThatTheApplicationChose() {
    refuse(400, "temperature is not supported");

    ModelException failure = failure(closeLater(builder().temperature(0.7).build()), question());

    assertThat(failure).hasMessageContaining("temperature is not supported");
    assertThat(server.getRequestCount()).isEqualTo(1);
  }

  @Test
  void givesUpOnAProviderThatRefusesBothNamesOfTheLimit() {
    refuse(400, "Unknown field max_tokens");
    refuse(400, "Unknown field max_completion_tokens");

    assertThat(failure(model(), question().maxOutputTokens(5)).kind())
        .isEqualTo(ModelException.Kind.REJECTED);
    assertThat(server.getRequestCount()).isEqualTo(2);
  }

  @Test
  void jsonModeNamesTheFormatInThePrompt() throws Exception {
    reply("{}");

    model().complete(question().jsonSchema(SCHEMA).build());

    JsonNode body = receivedBody();
    assertThat(body.at("/response_format/type").asText()).isEqualTo("json_object");
    assertThat(body.at("/messages/0/content").asText()).startsWith("How many").contains("JSON");
  }

  @Test
  void jsonModeCanBeTurnedOff() throws Exception {
    reply("{}");

    closeLater(builder().jsonMode(JsonMode.OFF).build()).complete(question().json(true).build());

    assertThat(receivedBody().has("response_format")).isFalse();
  }

  @Test
  void refusedSchemaGivesWayToObjectAndThenToNothing() throws Exception {
    refuse(400, "This response_format type is unavailable now");
    respond(422, "{\"detail\":[{\"loc\":[\"body\",\"response_format\"],\"msg\":\"extra field\"}]}");
    reply("{}");

    closeLater(builder().jsonMode(JsonMode.SCHEMA).build())
        .complete(question().jsonSchema(SCHEMA).build());

    JsonNode format = receivedBody().at("/response_format/json_schema");
    assertThat(format.path("schema")).isEqualTo(Json.parse(SCHEMA));
    assertThat(format.path("strict").asBoolean()).isTrue();
    assertThat(receivedBody().at("/response_format/type").asText()).isEqualTo("json_object");
    assertThat(receivedBody().has("response_format")).isFalse();
  }

  /** Strict mode would have the request refused. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'object','additionalProperties':false,'properties':{'a':{'type':'string'}}}",
        "{'type':'object','additionalProperties':false,'properties':{'a':{'type':'string'}},'required':['b']}",
        "{'type':['object','null']}",
        "{'type':'array'}",
        "{'enum':['a']}",
        "{'type':'string','oneOf':[{'const':'a'}]}"
      })
  void schemaWithAnOptionalOrOpenPartIsSentAsNotStrict(String part) throws Exception {
    String schema = SCHEMA.replace("{\"type\": \"string\"}", part.replace('\'', '"'));
    reply("{}");

    closeLater(builder().jsonMode(JsonMode.SCHEMA).build())
        .complete(question().jsonSchema(schema).build());

    JsonNode format = receivedBody().at("/response_format/json_schema");
    assertThat(format.path("strict").asBoolean(true)).isFalse();
    assertThat(format.path("schema")).isEqualTo(Json.parse(schema));
  }
}
