package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.util.List;
import java.util.Map;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChatExchangeTest extends AgainstMockProvider {
  @Test
  void sendsOnlyWhatIsSet() throws Exception {
    reply("SELECT 数量 FROM 库存");

    ModelReply reply =
        model()
            .complete(
                ModelRequest.builder()
                    .messages(List.of(Message.system("Write SQL"), Message.user("茶还有多少？")))
                    .build());

    assertThat(reply.text()).isEqualTo("SELECT 数量 FROM 库存");
    RecordedRequest request = received();
    assertThat(request.getTarget()).isEqualTo("/v1/chat/completions");
    assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer " + KEY);
    assertThat(Json.parse(request.getBody().utf8()))
        .isEqualTo(
            Json.parse(
                """
                {"model": "m1", "temperature": 0.0, "messages": [
                  {"role": "system", "content": "Write SQL"}, {"role": "user", "content": "茶还有多少？"}]}
                """));
  }

  @Test
  void extraFieldsAddReplaceAndRemove() throws Exception {
    reply("ok");
    var builder = builder().extraBody("enable_thinking", false).extraBody("temperature", null);
    builder
        .extraBody("max_tokens", 7)
        .extraBody("options", Map.of("k", 1))
        .header("X-Title", "shop");

    closeLater(builder.build()).complete(question().maxOutputTokens(100).build());

    RecordedRequest request = received();
    assertThat(request.getHeaders().get("X-Title")).isEqualTo("shop");
    assertThat(request.getBody().utf8())
        .contains("\"enable_thinking\":false", "\"max_tokens\":7", "\"options\":{\"k\":1}")
        .doesNotContain("temperature");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"message":{"content":"SELECT"},"finish_reason":"length"}                    | LENGTH   | SELECT
          {"message":{"content":null,"reasoning":"hm"},"finish_reason":"length"}       | LENGTH   | ''
          {"message":{"content":"a","reasoning_content":"b"},"finish_reason":"stop"}   | STOP     | a
          {"message":{"content":null,"refusal":"I will not"},"finish_reason":"stop"}   | FILTERED | I will not
          {"finish_reason":"content_filter"}                                           | FILTERED | ''
          {"message":{"content":"a","tool_calls":null},"finish_reason":"novel"}        | OTHER    | a
          {"message":{"content":[{"type":"thinking"},{"type":"text","text":"a"}]}}     | STOP     | a
          """)
  void readsEachFormOfReply(String choice, FinishReason reason, String text) {
    respond(200, "\n\n{\"error\":null,\"choices\":[" + choice + "]}");

    ModelReply reply = model().complete(question().build());

    assertThat(reply.finishReason()).isEqualTo(reason);
    assertThat(reply.text()).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "'\"prompt_tokens_details\":{\"cached_tokens\":8}'",
    "'\"prompt_cache_hit_tokens\":8'"
  })
  void readsUsage(String cached) {
    respond(
        200,
        "{\"choices\":[{\"message\":{}}],\"usage\":{\"prompt_tokens\":12,\"completion_tokens\":3,%s}}"
            .formatted(cached));

    assertThat(model().complete(question().build()))
        .extracting(
            ModelReply::inputTokens, ModelReply::outputTokens, ModelReply::cachedInputTokens)
        .containsExactly(12L, 3L, 8L);
  }

  @Test
  void toolLoopEchoesReasoningAndSignatures() throws Exception {
    String assistant =
        """
        {"role": "assistant", "content": "", "reasoning_content": "count them", "tool_calls": [
          {"id": "c1", "type": "function", "function": {"name": "count", "arguments": "{\\"t\\":"},
           "extra_content": {"google": {"thought_signature": "abc"}}}]}
        """;
    respond(200, "{\"choices\":[{\"finish_reason\":\"stop\",\"message\":" + assistant + "}]}");
    reply("4");
    OpenAiModel model = model();
    ModelRequest.Builder request =
        question().json(true).tools(List.of(Tool.of("count", "Counts", "{\"type\":\"object\"}")));

    ModelReply call = model.complete(request.build());
    model.complete(request.message(call.message()).message(Message.toolResult("c1", "4")).build());

    assertThat(call.finishReason()).isEqualTo(FinishReason.TOOL_CALLS);
    assertThat(call.message().toolCalls()).containsExactly(new ToolCall("c1", "count", "{\"t\":"));
    JsonNode first = receivedBody();
    assertThat(first.at("/tools/0/function/parameters/type").asText()).isEqualTo("object");
    assertThat(first.has("response_format")).isFalse();
    JsonNode messages = receivedBody().path("messages");
    assertThat(messages.get(1)).isEqualTo(Json.parse(assistant));
    assertThat(messages.at("/2/tool_call_id").asText()).isEqualTo("c1");
  }

  @Test
  void reasoningStaysBehindOutsideToolLoops() throws Exception {
    respond(200, "{\"choices\":[{\"message\":{\"content\":\"a\",\"reasoning_content\":\"b\"}}]}");
    reply("c");
    OpenAiModel model = model();

    Message earlier = model.complete(question().build()).message();
    model.complete(question().message(earlier).message(Message.user("And?")).build());

    received();
    assertThat(receivedBody().toString()).contains("And?").doesNotContain("reasoning");
  }
}
