package dev.nl2sql.cli.mcp;

import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.cli.text.Lines;
import dev.nl2sql.privacy.Privacy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Offers one user's session to an agent, over the Model Context Protocol. */
final class Server {
  private final Protocol protocol;

  /**
   * Prepares the tools.
   *
   * @param settings what each question of the agent inherits
   * @param privacy what the agent, which is a model too, may read
   */
  Server(Session session, Question settings, Privacy privacy, String version) {
    protocol = new Protocol(new Toolbox(session, settings, privacy), version);
  }

  /** Answers each line of the input, and returns when it has ended and all are answered. */
  void serve(InputStream in, Consumer<String> out) {
    try {
      new Connection(protocol, out).serve(new Lines(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
