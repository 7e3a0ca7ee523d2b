package dev.nl2sql.lucene.internal.vectors;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.ChecksumIndexInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NIOFSDirectory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One model's vectors on disk, by the hash of their text. It is only a cache: a file that cannot be
 * read counts as empty, and one that cannot be written is done without.
 */
final class VectorFile {
  private static final Logger LOG = LoggerFactory.getLogger(VectorFile.class);
  private static final String FORMAT = "nl2sql-vectors";
  private static final int VERSION = 1;

  private final Path folder;
  private final String name;

  VectorFile(Path folder, String model) {
    this.folder = folder;
    this.name = UUID.nameUUIDFromBytes(model.getBytes(StandardCharsets.UTF_8)) + ".vectors";
  }

  Map<UUID, float[]> read() {
    if (!Files.exists(folder.resolve(name))) {
      return Map.of();
    }
    try (Directory directory = new NIOFSDirectory(folder);
        ChecksumIndexInput in = directory.openChecksumInput(name, IOContext.READONCE)) {
      CodecUtil.checkHeader(in, FORMAT, VERSION, VERSION);
      Map<UUID, float[]> vectors = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        UUID key = new UUID(in.readLong(), in.readLong());
        int dimensions = in.readInt();
        if (dimensions < 1 || dimensions > Math.min(in.length(), 1 << 16)) {
          throw new IOException("a vector of " + dimensions + " dimensions");
        }
        byte[] bytes = new byte[dimensions * Float.BYTES];
        in.readBytes(bytes, 0, bytes.length);
        float[] vector = new float[dimensions];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
        vectors.put(key, vector);
      }
      CodecUtil.checkFooter(in);
      return vectors;
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "Rebuilding the embedding cache {}, which is damaged or from a newer release: {}",
          folder.resolve(name),
          e.toString());
      return Map.of();
    }
  }

  /** Replaces the file in one step, so that other processes read the old one or the new. */
  void write(Map<UUID, float[]> vectors) {
    Path temporary = folder.resolve(UUID.randomUUID() + ".tmp");
    try (Directory directory = new NIOFSDirectory(folder)) {
      try {
        try (IndexOutput out =
            directory.createOutput(temporary.getFileName().toString(), IOContext.DEFAULT)) {
          write(vectors, out);
        }
        Files.move(temporary, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      LOG.warn("Cannot keep embeddings in {}: {}", folder, e.toString());
    }
  }

  private static void write(Map<UUID, float[]> vectors, IndexOutput out) throws IOException {
    CodecUtil.writeHeader(out, FORMAT, VERSION);
    out.writeInt(vectors.size());
    for (Map.Entry<UUID, float[]> entry : vectors.entrySet()) {
      out.writeLong(entry.getKey().getMostSignificantBits());
      out.writeLong(entry.getKey().getLeastSignificantBits());
      out.writeInt(entry.getValue().length);
      byte[] bytes = new byte[entry.getValue().length * Float.BYTES];
      ByteBuffer.wrap(bytes).asFloatBuffer().put(entry.getValue());
      out.writeBytes(bytes, bytes.length);
    }
    CodecUtil.writeFooter(out);
  }
}
