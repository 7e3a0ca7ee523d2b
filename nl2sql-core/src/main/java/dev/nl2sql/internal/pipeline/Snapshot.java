package dev.nl2sql.internal.pipeline;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The schema and knowledge between two refreshes, and the narrowed forms that users have needed.
 */
public final class Snapshot {
  private static final int REMEMBERED_PERMISSIONS = 256;

  private final Object reading = new Object();
  private final Access unrestricted;
  private final Map<Permissions, Access> recent = new LinkedHashMap<>(16, 0.75f, true);

  /** Creates a snapshot of all that there is. */
  public Snapshot(SqlGuard guard, BoundKnowledge knowledge, SemanticModel semantics) {
    this.unrestricted =
        new Access(
            new Access.Scope(reading, Permissions.unrestricted()), guard, knowledge, semantics);
  }

  /** The guard that hides nothing. */
  public SqlGuard guard() {
    return unrestricted.guard();
  }

  /** All the knowledge. */
  public BoundKnowledge knowledge() {
    return unrestricted.knowledge();
  }

  /** All the datasets. */
  public SemanticModel semantics() {
    return unrestricted.semantics();
  }

  /** What does not fit the catalog. */
  public List<String> withheld() {
    return Trial.concat(knowledge().withheld(), semantics().withheld());
  }

  Access accessFor(Permissions permissions) {
    if (permissions.isUnrestricted()) {
      return unrestricted;
    }
    synchronized (recent) {
      Access known = recent.get(permissions);
      if (known != null) {
        return known;
      }
    }
    // Narrowing is done outside the lock, so that one user's first question holds up nobody.
    SqlGuard guard = guard().restrictedTo(permissions);
    BoundKnowledge visible = knowledge().visibleTo(guard);
    Access fresh =
        new Access(
            new Access.Scope(reading, permissions),
            guard,
            visible,
            semantics().visibleTo(guard, visible));
    synchronized (recent) {
      Access access = recent.computeIfAbsent(permissions, unused -> fresh);
      if (recent.size() > REMEMBERED_PERMISSIONS) {
        recent.remove(recent.keySet().iterator().next());
      }
      return access;
    }
  }
}
