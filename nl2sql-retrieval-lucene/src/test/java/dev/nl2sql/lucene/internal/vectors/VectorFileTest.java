package dev.nl2sql.lucene.internal.vectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorFileTest {
  private static final Path SAMPLES = Path.of("src/test/resources/formats/v1");
  private static final String NAME = "5e8ff9bf-55ba-3508-999d-22e984129be6.vectors";
  private static final int VERSION_AT = 19;

  @TempDir Path folder;

  @Test
  void theSampleOfVersion1Opens() {
    Map<UUID, float[]> vectors = new VectorFile(SAMPLES, "sample").read();

    assertThat(vectors).hasSize(2);
    assertThat(vectors.get(new UUID(1, 2))).containsExactly(0.6f, 0.8f, 0);
    assertThat(vectors.get(new UUID(3, -4))).containsExactly(0, 0, -1);
  }

  @Test
  void aSoundFileOfANewerVersionCountsAsEmptyAndIsReplaced() throws IOException {
    byte[] bytes = Files.readAllBytes(SAMPLES.resolve(NAME));
    ByteBuffer newer = ByteBuffer.wrap(bytes);
    int checksumAt = newer.putInt(VERSION_AT, 2).capacity() - Long.BYTES;
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, checksumAt);
    newer.putLong(checksumAt, checksum.getValue());
    Files.write(folder.resolve(NAME), bytes);
    VectorFile file = new VectorFile(folder, "sample");

    assertThat(file.read()).isEmpty();
    file.write(new TreeMap<>(new VectorFile(SAMPLES, "sample").read()));

    assertThat(folder.resolve(NAME)).hasSameBinaryContentAs(SAMPLES.resolve(NAME));
  }
}
