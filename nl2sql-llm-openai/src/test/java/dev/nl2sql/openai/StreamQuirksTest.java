package dev.nl2sql.openai;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What single providers do in a stream. The rest is in the contract that all modules pass. */
class StreamQuirksTest extends AgainstMockProvider {
  private static final String STOP = "{\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}";

  private final List<String> fragments = new ArrayList<>();

  private void stream(String... chunks) {
    respond(200, Stream.of(chunks).map(chunk -> "data: " + chunk + "\n\n").collect(joining()));
  }

  private static String delta(String fields) {
    return "{\"choices\":[{\"delta\":{" + fields.replace('\'', '"') + "}}]}";
  }

  private ModelReply ask(OpenAiModel model) {
    return model.complete(question().textReceiver(fragments::add).build());
  }

  @Test
  void azureFilterResultsAreSkippedAndCanStillStopTheReply() {
    stream(
        "{\"choices\":[],\"prompt_filter_results\":[{}]}",
        delta("'content':'a'"),
        "{\"choices\":[{\"content_filter_results\":{},\"finish_reason\":null}]}",
        STOP,
        "{\"choices\":[{\"finish_reason\":\"content_filter\"}]}");

    assertThat(ask(model()).finishReason()).isEqualTo(FinishReason.FILTERED);
    assertThat(fragments).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "'index':0,"})
  void geminiCallsAreToldApartWithoutAnIndex(String index) {
    String call =
        "'tool_calls':[{" + index + "'id':'','function':{'name':'%s','arguments':'{}'}%s}]";
    stream(
        delta(call.formatted("a", ",'extra_content':{'google':{'thought_signature':'sig'}}")),
        delta(call.formatted("b", "")),
        STOP);

    Message message = ask(model()).message();

    assertThat(message.toolCalls())
        .containsExactly(new ToolCall("call_0", "a", "{}"), new ToolCall("call_1", "b", "{}"));
    assertThat(message.providerData().values()).singleElement().asString().contains("sig");
  }

  @Test
  void interleavedCallsAreKeptApartByIndex() {
    stream(
        delta("'tool_calls':[{'index':0,'id':'x','function':{'name':'a','arguments':'[1'}}]"),
        delta("'tool_calls':[{'index':1,'id':'y','function':{'name':'b','arguments':'[2'}}]"),
        delta("'tool_calls':[{'index':0,'id':'','function':{'name':'a','arguments':']'}}]"),
        delta("'tool_calls':[{'index':1,'function':{'arguments':']'}}]"),
        STOP);

    assertThat(ask(model()).message().toolCalls())
        .containsExactly(new ToolCall("x", "a", "[1]"), new ToolCall("y", "b", "[2]"));
  }

  @Test
  void piecesOfSignedReasoningAreJoined() {
    String detail = "'reasoning_details':[{'type':'reasoning.text','index':0,%s}]";
    stream(
        delta(detail.formatted("'text':'a'")),
        delta(detail.formatted("'text':'b','signature':'s'")),
        STOP);

    assertThat(ask(model()).message().providerData().values())
        .containsExactly(
            "[{\"type\":\"reasoning.text\",\"index\":0,\"text\":\"ab\",\"signature\":\"s\"}]");
  }

  @Test
  void streamedRefusalIsFiltered() {
    stream(delta("'refusal':'No'"), delta("'refusal':'.'"), STOP);

    ModelReply reply = ask(model());

    assertThat(reply.finishReason()).isEqualTo(FinishReason.FILTERED);
    assertThat(reply.text()).isEqualTo("No.").isEqualTo(String.join("", fragments));
  }

  @Test
  void refusedStreamOptionsAreLeftOut() throws Exception {
    refuse(400, "Unrecognized request argument supplied: stream_options");
    stream(delta("'content':'a'"), STOP);

    ask(model());

    assertThat(receivedBody().at("/stream_options/include_usage").asBoolean()).isTrue();
    assertThat(receivedBody().toString())
        .contains("\"stream\":true")
        .doesNotContain("stream_options");
  }

  @Test
  void streamingCanBeTurnedOff() throws Exception {
    reply("whole");

    ask(closeLater(builder().extraBody("stream", null).build()));

    assertThat(fragments).containsExactly("whole");
    assertThat(receivedBody().toString()).doesNotContain("stream");
  }

  @Test
  void llamaCppErrorLineIsUnderstood() {
    respond(200, "error: {\"code\":400,\"message\":\"exceeds the available context size\"}\n\n");

    assertThat(failure(model(), question().textReceiver(fragments::add)).kind())
        .isEqualTo(Kind.CONTEXT_OVERFLOW);
  }
}
