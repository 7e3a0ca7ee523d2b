package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecrecyTest extends AgainstMockProvider {
  private static void assertHoldsNoPieceOfTheKey(Throwable failure) {
    var trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain("Zq81", "LmW3", "d9Hs");
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 400, 401, 403, 404, 429, 500})
  void echoedKeyIsHidden(int status) {
    refuse(status, "Got " + KEY + ", or " + KEY.substring(0, 14) + "... for short");

    assertHoldsNoPieceOfTheKey(failure(closeLater(builder().maxRetries(0).build()), question()));
  }

  @Test
  void keyEchoedInABrokenResponseIsHidden() {
    server.enqueue(new MockResponse.Builder().status("Bearer " + KEY).build());

    assertHoldsNoPieceOfTheKey(failure(closeLater(builder().maxRetries(0).build()), question()));
  }

  @Test
  void keyInAHeaderOrTheUrlIsHidden() {
    refuse(400, "Got " + KEY);
    refuse(400, "Got " + KEY);
    OpenAiModel inHeader = closeLater(builder().apiKey("").header("X-Key", KEY).build());
    OpenAiModel inUrl = closeLater(builder().apiKey("").baseUrl(url("/v1?key=" + KEY)).build());

    assertHoldsNoPieceOfTheKey(failure(inHeader, question()));
    assertHoldsNoPieceOfTheKey(failure(inUrl, question()));
    assertThat(inUrl).hasToString("OpenAiModel[m1 at " + url("/v1") + "]");
  }

  @Test
  void newlineAfterTheKeyIsDropped() throws Exception {
    reply("ok");

    closeLater(builder().apiKey(KEY + "\r\n").build()).complete(question().build());

    assertThat(received().getHeaders().get("Authorization")).isEqualTo("Bearer " + KEY);
  }

  @Test
  void malformedCredentialsAreRefusedWithoutBeingShown() {
    assertThatThrownBy(() -> builder().apiKey(KEY + "\n" + KEY).build())
        .isInstanceOf(ConfigurationException.class)
        .satisfies(SecrecyTest::assertHoldsNoPieceOfTheKey);
    assertThatThrownBy(() -> builder().header("X-Key", KEY + "\n" + KEY))
        .isInstanceOf(IllegalArgumentException.class)
        .satisfies(SecrecyTest::assertHoldsNoPieceOfTheKey);
    assertThatThrownBy(() -> builder().baseUrl("http://me:" + KEY + "@127.0.0.1/v1").build())
        .isInstanceOf(ConfigurationException.class)
        .satisfies(SecrecyTest::assertHoldsNoPieceOfTheKey);
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void redirectIsNotFollowed(int status) throws Exception {
    try (var elsewhere = new MockWebServer()) {
      elsewhere.start(InetAddress.getLoopbackAddress(), 0);
      String target = "http://127.0.0.1:" + elsewhere.getPort() + "/v2";
      respond(status, "", "Location: " + target);

      assertThat(failure(model(), question())).hasMessageContaining("redirects to " + target);
      assertThat(elsewhere.getRequestCount()).isZero();
    }
  }

  @Test
  void providersWordsCannotDriveATerminal() {
    refuse(400, "\u001b[2Jbad\nrequest" + "!".repeat(5_000));

    assertThat(failure(model(), question()).getMessage())
        .contains("bad request")
        .doesNotContain("\u001b")
        .hasSizeLessThan(700);
  }
}
