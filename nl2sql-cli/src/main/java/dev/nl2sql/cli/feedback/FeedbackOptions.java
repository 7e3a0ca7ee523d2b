package dev.nl2sql.cli.feedback;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.User;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.feedback.FeedbackStore;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The feedback store, and under whose name it is used. */
public final class FeedbackOptions {
  @Option(
      names = "--feedback",
      paramLabel = "STORE",
      description = "The feedback store: a file, which is created if need be, or a JDBC URL.")
  private @Nullable String store;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Who gives or reviews feedback. Default: USER, from the environment.")
  private @Nullable String name;

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description = "The tenant, as --attr tenant=NAME is under a policy.")
  private @Nullable String tenant;

  public boolean isGiven() {
    return store != null;
  }

  /** A JDBC URL, or a file's absolute path. */
  public String store() {
    if (store == null || store.isBlank()) {
      throw new ConfigurationException("Name the store with --feedback FILE, or with a JDBC URL.");
    }
    try {
      return isUrl(store) ? store : Path.of(store).toAbsolutePath().normalize().toString();
    } catch (InvalidPathException e) {
      throw new ConfigurationException("--feedback is neither a JDBC URL nor a valid path.", e);
    }
  }

  public FeedbackLoop.Builder loop(Console console) {
    String where = store();
    return FeedbackLoop.builder(
            isUrl(where) ? FeedbackStore.inDatabase(where) : FeedbackStore.inFile(Path.of(where)))
        .clock(console.clock());
  }

  /** A mistyped file name must not pass for a store with nothing to review. */
  void requireExisting() {
    if (!isUrl(store()) && !Files.exists(Path.of(store()))) {
      throw new ConfigurationException(
          "There is no feedback file "
              + store()
              + "; the first 'nl2sql feedback give' creates it.");
    }
  }

  private static boolean isUrl(String store) {
    if (store.contains("://") && !store.startsWith("jdbc:")) {
      // The URL is not repeated, because it may hold a password.
      throw new ConfigurationException("--feedback is not a JDBC URL; begin it with jdbc:.");
    }
    return store.startsWith("jdbc:");
  }

  /** The asker, under the name and tenant that feedback is kept by. */
  public User user(User asker, Console console) {
    if (store == null && name == null && tenant == null) {
      return asker;
    }
    if (name != null && name.isBlank()) {
      throw new ConfigurationException("--user is blank; give a name.");
    }
    String login = console.environment().getOrDefault("USER", "");
    User user = User.named(name != null ? name : login.isBlank() ? "cli" : login);
    for (String role : asker.roles()) {
      user = user.withRole(role);
    }
    for (Map.Entry<String, Object> attribute : asker.attributes().entrySet()) {
      user = user.withAttribute(attribute.getKey(), attribute.getValue());
    }
    if (tenant != null && asker.tenant().isPresent()) {
      throw new ConfigurationException("Give either --tenant or --attr tenant=, not both.");
    }
    return tenant == null ? user : user.withTenant(tenant);
  }
}
