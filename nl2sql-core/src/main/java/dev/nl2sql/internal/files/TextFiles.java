package dev.nl2sql.internal.files;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as people save it: UTF-8, UTF-16, UTF-32, GBK or Windows-1252, any line ends. */
public final class TextFiles {
  private static final int MAX_MEGABYTES = 16;

  private TextFiles() {}

  /**
   * Returns the text of a file of at most 16 MB, with no byte-order mark and with {@code \n} ending
   * its lines.
   *
   * @throws ConfigurationException if the file is missing, unreadable, too large or not text
   */
  public static String read(Path file) {
    return read(file, MAX_MEGABYTES);
  }

  /** Reads as {@link #read(Path)} does, with another limit, which must be under 2,048. */
  public static String read(Path file, int maxMegabytes) {
    if (Files.isDirectory(file)) {
      throw new ConfigurationException(file + ": this is a folder, and a file is needed.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), maxMegabytes);
    } catch (NoSuchFileException e) {
      throw new ConfigurationException(file + ": there is no such file.", e);
    } catch (AccessDeniedException e) {
      throw new ConfigurationException(file + ": permission to read it is denied.", e);
    } catch (IOException e) {
      throw new ConfigurationException(file + ": it cannot be read: " + e.getMessage(), e);
    }
  }

  /** Reads a stream, which messages call by the name, as {@link #read(Path, int)} reads a file. */
  public static String read(InputStream in, String name, int maxMegabytes) throws IOException {
    int limit = maxMegabytes << 20;
    byte[] bytes = in.readNBytes(limit + 1);
    if (bytes.length > limit) {
      throw new ConfigurationException(
          name + ": the file is larger than the limit of " + maxMegabytes + " MB. Split it.");
    }
    String text = decode(bytes);
    if (text.indexOf('\0') >= 0) {
      throw new ConfigurationException(
          name + ": this is not a text file. Save it as UTF-8 text, or a workbook as CSV.");
    }
    return text;
  }

  /** Decodes bytes from elsewhere, such as standard input, as {@link #read(Path)} does. */
  public static String decode(byte[] bytes) {
    String text = Encodings.decode(bytes);
    int start = 0;
    while (text.startsWith("\uFEFF", start)) {
      start++;
    }
    // Old Windows tools end a file with Ctrl-Z.
    int end = text.endsWith("\u001A") ? text.length() - 1 : text.length();
    return text.substring(start, end)
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace("\n\uFEFF", "\n");
  }
}
