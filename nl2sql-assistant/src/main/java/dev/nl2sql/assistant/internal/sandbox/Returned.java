package dev.nl2sql.assistant.internal.sandbox;

import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import dev.nl2sql.assistant.internal.workspace.RelativePaths;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What {@code driver.sh} sends back. A script can tamper with the driver, so none of it is trusted.
 *
 * @param started whether the sandbox and its limits were set up
 * @param problem why the files cannot be used, or null
 * @param dropped whether anything but plain files with usable names was left behind
 */
record Returned(
    boolean started, @Nullable String problem, Map<String, byte[]> files, boolean dropped) {
  private static final int MAX_FIELD = 4_096;
  private static final Pattern SIZE = Pattern.compile("\\d{1,18}");

  /** Reads "started", then a size, a path and the content for each file, then "end". */
  static Returned read(InputStream stream, WorkspaceOptions limits) {
    boolean started = false;
    String problem = "The script's files did not come back whole.";
    try (InputStream in = new BufferedInputStream(stream)) {
      started = field(in).equals("started");
      Map<String, byte[]> files = new TreeMap<>();
      boolean dropped = false;
      long room = limits.maxBytes();
      int count = 0;
      String field = field(in);
      for (; SIZE.matcher(field).matches(); field = field(in)) {
        long size = Long.parseLong(field);
        room -= size;
        if (room < 0 || ++count > limits.maxFiles()) {
          throw new ToolException(
              "The workspace is full: it holds at most %s files and %s bytes."
                  .formatted(limits.maxFiles(), limits.maxBytes()));
        }
        String path = field(in);
        byte[] content = in.readNBytes((int) size);
        if (isUsable(path)) {
          files.put(path, content);
        } else {
          dropped = true;
        }
      }
      if (field.equals("dropped")) {
        dropped = true;
        field = field(in);
      }
      if (field.equals("end")) {
        return new Returned(started, null, files, dropped);
      }
    } catch (ToolException e) {
      problem = e.getMessage();
    } catch (IOException e) {
      LoggerFactory.getLogger(Returned.class).debug("The sandbox ended early", e);
    }
    return new Returned(started, problem, Map.of(), false);
  }

  private static boolean isUsable(String path) {
    try {
      return RelativePaths.normalize(path).equals(path);
    } catch (ToolException e) {
      return false;
    }
  }

  private static String field(InputStream in) throws IOException {
    ByteArrayOutputStream field = new ByteArrayOutputStream();
    for (int next = in.read(); next != 0; next = in.read()) {
      if (next < 0 || field.size() == MAX_FIELD) {
        throw new EOFException("A field has no end");
      }
      field.write(next);
    }
    return field.toString(StandardCharsets.UTF_8);
  }
}
