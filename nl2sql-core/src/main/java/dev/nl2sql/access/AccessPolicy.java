package dev.nl2sql.access;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.User;
import dev.nl2sql.internal.files.Resources;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.SqlGuard;
import java.net.URL;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Says what each user may see. It is called for every question, from many threads. {@linkplain
 * #load Load} one or implement it.
 */
@FunctionalInterface
public interface AccessPolicy {
  /**
   * Returns what this user may see.
   *
   * @throws PermissionsException to refuse the user altogether
   */
  Permissions permissionsFor(User user);

  /**
   * Checks the rules against the database, at start-up and after a change of schema, so that a
   * mistake shows before a user meets it. Does nothing by default: a user's rules are always
   * checked when they are applied.
   *
   * @throws ConfigurationException if a rule does not fit
   */
  default void verify(SqlGuard unrestricted) {}

  /**
   * Reads a policy file of at most 16 MB, in YAML or, if its name ends in {@code .json}, JSON. The
   * policy refuses a user with no role, or with any role that the file does not define.
   *
   * @throws ConfigurationException with file, line and cause, if any of it is not understood
   */
  static AccessPolicy load(Path file) {
    return PolicyFile.read(file);
  }

  /**
   * Reads a policy file among the application's resources, in a jar or not, as {@link #load(Path)}
   * does: {@code AccessPolicy.load(App.class.getResource("/policy.yaml"))}. Nothing is fetched from
   * a network.
   *
   * @throws ConfigurationException also if {@code resource} is null, as when it was not found
   */
  static AccessPolicy load(@Nullable URL resource) {
    return Resources.read(resource, "policy", PolicyFile::read);
  }

  /** Returns the policy that lets everyone read everything. */
  static AccessPolicy unrestricted() {
    return user -> Permissions.unrestricted();
  }
}
