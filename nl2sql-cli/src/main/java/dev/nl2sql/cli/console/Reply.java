package dev.nl2sql.cli.console;

import dev.nl2sql.Problem;
import java.util.Optional;

/** What a command has to say to one question or statement. */
public interface Reply {
  /** One line. */
  String json();

  /** Why the request was refused or failed. */
  Optional<Problem> problem();

  /** Whether it is what was asked for. */
  boolean succeeded();

  /** Writes the reply for a person: rows to standard output, the rest to standard error. */
  void explain(Format format, Console console);

  default void print(Format format, Console console) {
    if (format == Format.JSON) {
      console.printJson(json());
      problem().ifPresent(problem -> console.tell(problem.detail()));
    } else {
      explain(format, console);
    }
  }
}
