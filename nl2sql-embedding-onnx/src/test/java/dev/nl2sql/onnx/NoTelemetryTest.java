package dev.nl2sql.onnx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards against an upgrade that brings telemetry in. It reads the libraries and runs nothing. */
class NoTelemetryTest {
  /** The other tests pass without that code, which shows that the module never calls it. */
  @Test
  void djlsReportingCodeIsAbsent() {
    assertThat(getClass().getResource("/ai/djl/util/Ec2Utils.class")).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "linux-x64/libonnxruntime.so",
        "linux-aarch64/libonnxruntime.so",
        "osx-aarch64/libonnxruntime.dylib"
      })
  void runtimeHasNoUploader(String library) throws IOException {
    try (InputStream in = OrtEnvironment.class.getResourceAsStream("native/" + library)) {
      String content = new String(in.readAllBytes(), ISO_8859_1);

      assertThat(List.of("events.data.microsoft.com", "ORT_DISABLE_TELEMETRY"))
          .noneMatch(content::contains);
    }
  }
}
