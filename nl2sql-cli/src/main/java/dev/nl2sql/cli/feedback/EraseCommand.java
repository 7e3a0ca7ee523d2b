package dev.nl2sql.cli.feedback;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.feedback.Review;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "erase", description = "Erase an entry, or all of one author's, for good.")
final class EraseCommand extends ReviewCommand {
  @Parameters(arity = "0..1", paramLabel = "ID", description = "As 'list' gives it.")
  private @Nullable String id;

  @Option(
      names = "--author",
      paramLabel = "NAME",
      description =
          "Erase every entry that this user gave in the tenant, and their name from their decisions.")
  private @Nullable String author;

  EraseCommand(Console console) {
    super(console);
  }

  @Override
  void run(Review review, Supplier<Session> session, Format format) {
    int erased;
    if (id != null && author == null) {
      review.erase(id);
      erased = 1;
    } else if (id == null && author != null && !author.isBlank()) {
      erased = eraseAuthor(author);
    } else {
      throw new ConfigurationException("Give either an entry's ID or --author NAME.");
    }
    if (format == Format.JSON) {
      console.printJson("{\"erased\":" + erased + "}");
    }
    console.tell(
        erased == 0
            ? "That author has no entries. Each tenant's are erased apart, with --tenant."
            : "Erased " + erased + (erased == 1 ? " entry." : " entries."));
  }

  private int eraseAuthor(String name) {
    User reviewer = reviewer();
    if (!reviewer.roles().isEmpty()) {
      throw new ConfigurationException(
          "--author also erases entries that a role may not review; run it without --policy.");
    }
    User named = User.named(name);
    return loop().erase(reviewer.tenant().map(named::withTenant).orElse(named));
  }
}
