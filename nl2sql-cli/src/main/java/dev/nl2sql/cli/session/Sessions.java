package dev.nl2sql.cli.session;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.sql.PermissionsException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The asker's sessions, one for each database. The least recently used is closed to make room. */
public final class Sessions implements AutoCloseable {
  public static final int MAX_OPEN = 32;

  private final Supplier<String> findDefaultUrl;
  private final User user;
  private final Function<String, Nl2Sql> opener;
  private final Map<String, Nl2Sql> open = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable String defaultUrl;

  Sessions(Supplier<String> findDefaultUrl, User user, Function<String, Nl2Sql> opener) {
    this.findDefaultUrl = findDefaultUrl;
    this.user = user;
    this.opener = opener;
  }

  /** The session on the database of {@code --db}, or on the sample. */
  public Session byDefault() {
    return on(defaultUrl());
  }

  /** The instance behind {@link #byDefault()}. */
  public Nl2Sql defaultInstance() {
    return open.computeIfAbsent(defaultUrl(), opener);
  }

  private String defaultUrl() {
    if (defaultUrl == null) {
      defaultUrl = findDefaultUrl.get();
    }
    return defaultUrl;
  }

  /**
   * The session on a database.
   *
   * @throws ConfigurationException if it cannot be opened, or the policy does not admit the asker
   */
  public Session on(String url) {
    if (!open.containsKey(url) && open.size() == MAX_OPEN) {
      Iterator<Nl2Sql> oldestFirst = open.values().iterator();
      oldestFirst.next().close();
      oldestFirst.remove();
    }
    Session session = open.computeIfAbsent(url, opener).forUser(user);
    try {
      // An unknown role or a missing attribute is a fault of the options, not of a question.
      session.view();
    } catch (PermissionsException e) {
      throw new ConfigurationException(String.valueOf(e.getMessage()), e);
    }
    return session;
  }

  /** Does the work. After Ctrl-C, the database would otherwise work on until the timeout. */
  public <T> T closingOnExit(Supplier<T> work) {
    Thread cancel = new Thread(this::close);
    Runtime.getRuntime().addShutdownHook(cancel);
    try {
      return work.get();
    } finally {
      withdraw(cancel);
    }
  }

  private static void withdraw(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is already running, which is what ended the request.
    }
  }

  @Override
  public synchronized void close() {
    open.values().forEach(Nl2Sql::close);
    open.clear();
  }
}
