package dev.nl2sql.assistant.internal.workspace;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.internal.json.Json;
import java.util.Locale;

/** Keeps broken JSON from the steps that would read it. */
public final class JsonFiles {
  private JsonFiles() {}

  /** Refuses text that is not JSON, if the path says that it is. */
  public static void check(String path, String text) {
    if (!path.toLowerCase(Locale.ROOT).endsWith(".json")) {
      return;
    }
    try {
      if (Json.mapper().readTree(text).isMissingNode()) {
        throw new ToolException(path + " must hold JSON, and the text is empty.");
      }
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new ToolException(path + " must hold JSON, and the text is not valid" + line + ".", e);
    }
  }
}
