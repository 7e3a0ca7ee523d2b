package dev.nl2sql.cli.session;

import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.privacy.Privacy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that asks or queries, and the instances that they describe. */
public class SessionOptions {
  private static final int MAX_TIMEOUT_SECONDS = 86_400;
  private static final int MAX_WARNINGS = 10;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(
      names = "--knowledge",
      paramLabel = "PATH",
      description = "A knowledge file or folder. The sample has its own.")
  private @Nullable Path knowledge;

  @Mixin private AskerOptions asker = new AskerOptions();

  @Option(
      names = "--max-rows",
      paramLabel = "N",
      description = "The most rows in a result. Default: ${DEFAULT-VALUE}.")
  private int maxRows;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The longest that a query may run. Default: ${DEFAULT-VALUE}.")
  private BigDecimal timeout = BigDecimal.valueOf(Limits.defaults().timeout().toSeconds());

  @Option(
      names = "--privacy",
      paramLabel = "LEVEL",
      description = "What may reach the model: schema-only, masked-values (default) or values.")
  private Privacy privacy = Privacy.MASKED_VALUES;

  @Option(
      names = "--embedding-cache",
      paramLabel = "DIR",
      description = "Keep the schema's embeddings here between runs.")
  private @Nullable Path embeddingCache;

  @Option(
      names = "--show-prompts",
      description = "Write each prompt and model reply to standard error.")
  private boolean showPrompts;

  public SessionOptions() {
    this(Limits.defaults().maxRows());
  }

  public SessionOptions(int defaultMaxRows) {
    this.maxRows = defaultMaxRows;
  }

  public Privacy privacy() {
    return privacy;
  }

  public boolean namesDatabase() {
    return database.isGiven();
  }

  /** Whether the questions go to the sample database, with its own knowledge. */
  public boolean usesSample() {
    return !database.isGiven() && knowledge == null;
  }

  public Progress progress(Console console) {
    return new Progress(console, showPrompts);
  }

  /**
   * Checks the options and reads their files. No database is opened yet.
   *
   * @param settings what the command adds to each instance
   */
  public Sessions sessions(Console console, Progress progress, Consumer<Nl2SqlBuilder> settings) {
    return sessions(console, progress, asker.user(), settings);
  }

  public Sessions sessions(
      Console console, Progress progress, User user, Consumer<Nl2SqlBuilder> settings) {
    Consumer<Nl2SqlBuilder> shared = settings(console, progress);
    return new Sessions(
        () -> database.url(console),
        user,
        url -> {
          Nl2SqlBuilder builder = Nl2Sql.builder();
          shared.andThen(settings).accept(builder);
          connect(builder, url, console);
          return open(builder, console, progress);
        });
  }

  /** Checks the options and reads their files, for instances on any database. */
  public Consumer<Nl2SqlBuilder> settings(Console console, Progress progress) {
    Limits limits = limits();
    Optional<AccessPolicy> policy = asker.policy();
    Optional<Knowledge> known = Optional.ofNullable(knowledge).map(Knowledge::load);
    return builder -> {
      builder
          .environment(console.environment())
          .clock(console.clock())
          .limits(limits)
          .privacy(privacy)
          .listener(progress);
      policy.ifPresent(builder::policy);
      known.ifPresent(builder::knowledge);
      Optional.ofNullable(embeddingCache).ifPresent(builder::embeddingCache);
    };
  }

  /** Names the database. The sample brings its knowledge, unless other is given. */
  public void connect(Nl2SqlBuilder builder, String url, Console console) {
    builder.jdbcUrl(url);
    if (knowledge == null) {
      database.knowledgeOf(url, console).ifPresent(builder::knowledge);
    }
  }

  public String databaseUrl(Console console) {
    return database.url(console);
  }

  public User user() {
    return asker.user();
  }

  private static Nl2Sql open(Nl2SqlBuilder builder, Console console, Progress progress) {
    progress.show("Reading the schema");
    Nl2Sql nl2sql;
    try {
      nl2sql = builder.build();
    } finally {
      progress.erase();
    }
    List<String> withheld = nl2sql.withheldKnowledge();
    withheld.stream().limit(MAX_WARNINGS).forEach(why -> console.tell("Warning: " + why));
    if (withheld.size() > MAX_WARNINGS) {
      console.tell("Warning: In all, " + withheld.size() + " pieces of knowledge were left out.");
    }
    return nl2sql;
  }

  private Limits limits() {
    return Limits.defaults()
        .withMaxRows(Ranges.positive("--max-rows", maxRows))
        .withTimeout(Ranges.seconds("--timeout", timeout, MAX_TIMEOUT_SECONDS));
  }
}
