package dev.nl2sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.User;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Takes SQL through the guard to a database. */
record Queries(Database database, SqlGuard guard, User user, Limits limits) {
  static Queries on(Database database) {
    SqlGuard guard =
        SqlGuard.builder(database.dialect(), database.readCatalog())
            .allowFunctions("repeat", "zeroblob")
            .build();
    return new Queries(database, guard, User.anonymous(), Limits.defaults());
  }

  static DatabaseException failureOf(ThrowingCallable call) {
    DatabaseException failure = catchThrowableOfType(DatabaseException.class, call);
    assertThat(failure).as("a DatabaseException").isNotNull();
    return failure;
  }

  Queries as(User other) {
    return new Queries(database, guard, other, limits);
  }

  Queries within(Limits other) {
    return new Queries(database, guard, user, other);
  }

  Queries under(Permissions permissions) {
    return new Queries(database, guard.restrictedTo(permissions), user, limits);
  }

  /** Sends the same checked queries to another database that has the same tables. */
  Queries through(Database other) {
    return new Queries(other, guard, user, limits);
  }

  QueryRequest request(String sql) {
    return request(sql, new Cancellation());
  }

  QueryRequest request(String sql, Cancellation cancellation) {
    CheckResult checked = guard.check(sql);
    assertThat(checked.violations()).as(sql).isEmpty();
    return QueryRequest.of(
        guard.protect(checked.query().orElseThrow()), user, limits, cancellation);
  }

  QueryResult run(String sql) {
    return database.execute(request(sql));
  }

  DatabaseException fail(String sql) {
    QueryRequest request = request(sql);
    return failureOf(() -> database.execute(request));
  }
}
