package dev.nl2sql.cli.feedback;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Conversation;
import dev.nl2sql.User;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.UserFolders;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Keeps the question and SQL of an asker's last answer, but not its rows, for {@code feedback
 * give}.
 */
public final class LastAnswer {
  private final Path file;

  public LastAnswer(Console console, String store, User asker) {
    String key =
        Digests.of(
            List.of(
                store,
                asker.name(),
                new TreeSet<>(asker.roles()),
                new TreeMap<>(asker.attributes())));
    file = UserFolders.state(console.environment()).resolve("answers").resolve(key + ".json");
  }

  public void keep(Answer answer) throws IOException {
    ObjectNode json =
        Json.mapper()
            .createObjectNode()
            .put("id", answer.id())
            .put("status", answer.status().name())
            .put("conversation", answer.conversation().toJson());
    answer.sql().ifPresent(sql -> json.put("sql", sql));
    // If the rest fails, feedback must not go to the answer before this one.
    Files.deleteIfExists(file);
    // Only its owner can read a temporary file.
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "answer", ".tmp");
    Files.write(draft, Json.mapper().writeValueAsBytes(json));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  Answer read() {
    try {
      JsonNode json = Json.mapper().readTree(Files.readAllBytes(file));
      Answer.Builder answer =
          Answer.builder(Answer.Status.valueOf(json.path("status").asText()))
              .id(json.path("id").asText())
              .conversation(Conversation.fromJson(json.path("conversation").asText()));
      return (json.has("sql") ? answer.sql(json.path("sql").asText()) : answer).build();
    } catch (NoSuchFileException e) {
      throw new ConfigurationException(
          "There is no last answer for this store and asker; run 'nl2sql ask' with the same options first, or give --question.",
          e);
    } catch (IOException | IllegalArgumentException e) {
      throw new ConfigurationException(
          "The last answer in " + file + " cannot be read; ask again, or give --question.", e);
    }
  }
}
