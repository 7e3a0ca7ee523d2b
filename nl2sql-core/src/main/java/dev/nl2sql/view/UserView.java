package dev.nl2sql.view;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.User;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.Translation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The catalog, knowledge and data that one user may see, which is all that any stage sees.
 * Immutable and thread-safe.
 */
public final class UserView {
  private static final Logger LOG = LoggerFactory.getLogger(UserView.class);

  private final SqlGuard guard;
  private final User user;
  private final BoundKnowledge knowledge;
  private final SemanticModel semantics;
  private final @Nullable Database database;
  private final Cancellation cancellation;
  private final FutureTask<Lessons> lessons;
  private volatile @Nullable Clearance clearance;

  private UserView(Builder builder) {
    guard = builder.guard;
    user = builder.user;
    knowledge = builder.knowledge;
    semantics = builder.semantics;
    database = builder.database;
    cancellation = builder.cancellation;
    LiveKnowledge live = builder.live;
    User asker = builder.user;
    lessons = new FutureTask<>(() -> Objects.requireNonNull(live.lessonsFor(asker), "lessons"));
  }

  /** Starts a view of what {@code guard} admits, as for the test of a stage. */
  public static Builder builder(SqlGuard guard) {
    return new Builder(guard);
  }

  /** Whose view this is. */
  public User user() {
    return user;
  }

  /** The database's dialect. */
  public Dialect dialect() {
    return guard.dialect();
  }

  /** The visible tables and columns. Joins declared as knowledge appear as foreign keys. */
  public Catalog catalog() {
    return guard.catalog();
  }

  /** The knowledge that names nothing hidden. */
  public BoundKnowledge knowledge() {
    return knowledge;
  }

  /**
   * Returns the terms and examples that were learned at run time, bear on a question, and may be
   * shown to this user. They are read once for a view, when first needed.
   *
   * @throws IllegalStateException if the {@link LiveKnowledge} failed
   */
  public List<Item> lessonsFor(String question) {
    return lessons().find(question, this);
  }

  /**
   * A short text that changes when the lessons of this user do, their own included; empty if there
   * are none, or they cannot be read. With the {@link #clearance()} and the schema, it decides what
   * {@link #lessonsFor} returns.
   */
  public String lessonVersion() {
    try {
      return lessons().version();
    } catch (IllegalStateException unreadable) {
      return "";
    }
  }

  SqlGuard guard() {
    return guard;
  }

  private Lessons lessons() {
    lessons.run();
    try {
      return lessons.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("The live knowledge could not be read", e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while the live knowledge was read", e);
    }
  }

  /** A fingerprint of what this user may see, to keep with what they write. */
  public Clearance clearance() {
    Clearance known = clearance;
    if (known == null) {
      boolean personal =
          (database != null && database.variesByUser())
              || catalog().tables().stream().anyMatch(Table::hasRowSecurity);
      known = Clearance.of(guard.permissions(), personal ? Optional.of(user) : Optional.empty());
      clearance = known;
    }
    return known;
  }

  /** Whether no policy hides, masks or filters anything for this user. */
  public boolean isUnrestricted() {
    return guard.permissions().isUnrestricted();
  }

  /** The datasets and fields whose tables and columns are visible. */
  public SemanticModel semantics() {
    return semantics;
  }

  /** Checks and resolves SQL against this view, without touching the database. */
  public CheckResult check(String sql) {
    return guard.check(sql);
  }

  /** Translates portable SQL into the engine's dialect, with the names that this view has. */
  public Translation translate(String portableSql) {
    return guard.translate(portableSql);
  }

  /** Whether the user sees a mask in place of some of this column's values. */
  public boolean isMasked(ColumnName column) {
    return guard.isMasked(column);
  }

  /** Whether the policy keeps some of this table's rows from the user. */
  public boolean isFiltered(TableName table) {
    return guard.isFiltered(table);
  }

  /**
   * Runs a small query of a stage's own through the guard, as this user.
   *
   * @return empty if the query was refused, failed or ran out of time, or there is no database
   */
  public Optional<QueryResult> probe(String sql, Limits limits) {
    if (database == null || cancellation.isCancelled()) {
      return Optional.empty();
    }
    CheckResult checked = guard.check(sql);
    Optional<ResolvedQuery> query = checked.query();
    if (query.isEmpty()) {
      LOG.debug("A probe was refused: {}", checked.violations().get(0).kind());
      return Optional.empty();
    }
    try {
      return Optional.of(
          database.execute(
              QueryRequest.of(guard.protect(query.get()), user, limits, cancellation)));
    } catch (DatabaseException e) {
      LOG.debug("A probe failed: {}", e.kind());
      return Optional.empty();
    }
  }

  /** Whether the call was cancelled or is past its deadline, so that probes find nothing. */
  public boolean isCancelled() {
    return cancellation.isCancelled() || Thread.currentThread().isInterrupted();
  }

  /**
   * Returns the key under which to remember what was read from a table. Two keys are equal only if
   * their users see the same rows and cells of it, and the schema was not refreshed in between.
   */
  public Object dataScope(TableName table) {
    return new DataScope(guard, user.tenant(), variesByUser(table) ? user : User.anonymous());
  }

  /** Whether the database itself may show each user other rows of a table. */
  public boolean variesByUser(TableName table) {
    // A view may read a table that has the database's own row security.
    return (database != null && database.variesByUser())
        || catalog().table(table).map(UserView::mayHaveRowSecurity).orElse(true);
  }

  private static boolean mayHaveRowSecurity(Table table) {
    return table.hasRowSecurity() || table.isView();
  }

  /** Users with equal permissions share a guard, so its identity stands for the permissions. */
  private record DataScope(SqlGuard guard, Optional<String> tenant, User user) {
    @Override
    public String toString() {
      return "DataScope";
    }
  }

  /** Builds a {@link UserView}. Not thread-safe. */
  public static final class Builder {
    private final SqlGuard guard;
    private User user = User.anonymous();
    private BoundKnowledge knowledge = BoundKnowledge.empty();
    private LiveKnowledge live = unused -> Lessons.none();
    private SemanticModel semantics = SemanticModel.none();
    private @Nullable Database database;
    private Cancellation cancellation = new Cancellation();

    private Builder(SqlGuard guard) {
      this.guard = guard;
    }

    /** Sets the user, who is anonymous by default. */
    public Builder user(User user) {
      this.user = user;
      return this;
    }

    /** Sets knowledge that is already narrowed to the guard. There is none by default. */
    public Builder knowledge(BoundKnowledge knowledge) {
      this.knowledge = knowledge;
      return this;
    }

    /** Sets where lessons come from, which the view narrows itself. There are none by default. */
    public Builder liveKnowledge(LiveKnowledge live) {
      this.live = live;
      return this;
    }

    /** Sets a semantic model that is already narrowed to the guard. There is none by default. */
    public Builder semantics(SemanticModel semantics) {
      this.semantics = semantics;
      return this;
    }

    /** Sets where probes run. Without a database they find nothing. */
    public Builder database(Database database) {
      this.database = database;
      return this;
    }

    /** Sets the signal that stops probes. */
    public Builder cancellation(Cancellation cancellation) {
      this.cancellation = cancellation;
      return this;
    }

    /** Returns the view. */
    public UserView build() {
      return new UserView(this);
    }
  }
}
