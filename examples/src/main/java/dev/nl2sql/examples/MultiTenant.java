package dev.nl2sql.examples;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.TableRule;
import java.util.List;

/** One instance for all tenants, whose rows share tables and are told apart by a column. */
public final class MultiTenant implements AutoCloseable {
  /** What your sign-in has established. Never take any of it from a request's body. */
  public record Account(String name, long tenantId, String role) {}

  private final Nl2Sql nl2sql;

  public MultiTenant(Nl2SqlBuilder builder) {
    // The cache is kept for each tenant, and no tenant can take all the connections.
    nl2sql =
        builder
            .policy(MultiTenant::permissions)
            .sqlCache(10_000)
            .maxConcurrentQueriesPerTenant(2)
            .build();
  }

  /** Cheap enough to call for each request. */
  public Session sessionOf(Account account) {
    return nl2sql.forUser(
        User.named(account.name())
            .withRole(account.role())
            .withTenant(account.tenantId())
            .withAttribute("login", account.name()));
  }

  private static Permissions permissions(User user) {
    // No role can widen this. A new table without the column is an error, not a leak.
    Permissions.Builder permissions =
        Permissions.builder()
            .require(
                RequiredFilter.on(List.of("*"), "tenant_id = :tenant")
                    .except(List.of("currencies")))
            .attributes(user.attributes());
    user.roles().forEach(role -> permissions.role(role, rules(role)));
    return permissions.build();
  }

  private static List<TableRule> rules(String role) {
    return switch (role) {
      case "admin" -> List.of(TableRule.allow("*"));
      case "seller" ->
          List.of(
              TableRule.allow("invoices").withFilter("seller = :login").hiding("cost"),
              TableRule.allow("currencies"));
      default -> throw new PermissionsException("There is no role " + role);
    };
  }

  @Override
  public void close() {
    nl2sql.close();
  }
}
