package dev.nl2sql.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8, 金额 é",
    "UTF-8, \uFEFF金额 é",
    "UTF-16LE, \uFEFF金额",
    "UTF-16BE, \uFEFF金额",
    "UTF-16LE, amount 金额",
    "UTF-16BE, amount 金额",
    "UTF-32LE, \uFEFF金额",
    "GBK, 订单金额（元）",
    "GBK, 用户ID",
    "GBK, 是",
    "GBK, 订单状态",
    "windows-1252, Größe",
    "windows-1252, informação",
    "windows-1252, “Café” – 5 €",
    "windows-1252, Süd",
    "windows-1252, créée"
  })
  void readsTextHoweverItWasSaved(String encoding, String text) throws IOException {
    Path file =
        Files.write(folder.resolve("f"), (text + "\r\nb\rc\n").getBytes(Charset.forName(encoding)));
    assertThat(TextFiles.read(file)).isEqualTo(text.replace("\uFEFF", "") + "\nb\nc\n");
  }

  @Test
  void utf8WithAStrayWindowsByteKeepsBoth() {
    byte[] bytes = "金额：? x".getBytes(UTF_8);
    bytes[9] = (byte) 0x95;
    assertThat(TextFiles.decode(bytes)).isEqualTo("金额：• x");
  }

  @Test
  void refusesWhatIsTooLargeOrNotText() throws IOException {
    Path large = Files.write(folder.resolve("large"), new byte[(1 << 20) + 1]);
    Path binary = Files.write(folder.resolve("binary"), new byte[] {'P', 'K', 3, 4, 0, 0, 0, 0});
    assertThatThrownBy(() -> TextFiles.read(large, 1)).hasMessageContaining("limit of 1 MB");
    assertThatThrownBy(() -> TextFiles.read(binary)).hasMessageContaining("not a text file");
    assertThatThrownBy(() -> TextFiles.read(folder)).hasMessageContaining("folder");
  }
}
