package dev.nl2sql.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.User;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyFileTest {
  private static final String POLICY =
      """
      version: 1
      require:
        - {tables: "*", except: [products], filter: "tenant_id = :tenant"}
      roles:
        sales:
          tables:
            orders:    {filter: "region = :region"}
            customers: {hide: [notes], mask: {phone: "'***'"}}
            products:  {}
      """;
  private static final User ANA =
      User.named("ana").withRole("sales").withTenant(7).withAttribute("region", "east");

  @TempDir Path folder;

  private AccessPolicy load(String name, String text) throws IOException {
    return AccessPolicy.load(Files.writeString(folder.resolve(name), text));
  }

  private static SqlGuard guard() {
    Table orders =
        Table.builder(TableName.of("orders"))
            .column("tenant_id", "INT")
            .column("region", "TEXT")
            .build();
    Table customers =
        Table.builder(TableName.of("customers"))
            .column("tenant_id", "INT")
            .column("notes", "TEXT")
            .column("phone", "TEXT")
            .build();
    Table products = Table.builder(TableName.of("products")).column("id", "INT").build();
    return SqlGuard.builder(Dialect.sqlite(), Catalog.of(List.of(orders, customers, products)))
        .build();
  }

  @Test
  void yamlAndJsonGiveTheUsersPermissions() throws IOException {
    Permissions expected =
        Permissions.builder()
            .require(
                RequiredFilter.on(List.of("*"), "tenant_id = :tenant").except(List.of("products")))
            .role(
                "sales",
                List.of(
                    TableRule.allow("orders").withFilter("region = :region"),
                    TableRule.allow("customers").hiding("notes").masking("phone", "'***'"),
                    TableRule.allow("products")))
            .attributes(ANA.attributes())
            .build();
    AccessPolicy json =
        load(
            "policy.json",
            """
        {"version": 1, "require": [{"tables": ["*"], "except": "products", "filter": "tenant_id = :tenant"}],
         "roles": {"sales": {"tables": {"orders": {"filter": "region = :region"},
           "customers": {"hide": "notes", "mask": {"phone": "'***'"}}, "products": {}}}}}""");
    json.verify(guard());
    assertThat(json.permissionsFor(ANA)).isEqualTo(expected);
    assertThat(load("policy.yaml", POLICY).permissionsFor(ANA)).isEqualTo(expected);
  }

  @Test
  void namesStayAsWrittenAndAnchorsAreFollowed() throws IOException {
    AccessPolicy policy =
        load(
            "policy.yaml",
            """
        roles:
          no: {tables: &shared {007: {hide: [on, 2024-01-01], mask: {1.50: NULL}}}}
          010: {tables: {<<: *shared, extra: {}}}
        """);
    assertThat(policy.permissionsFor(User.named("a").withRole("010")).roles().get("010"))
        .containsExactly(
            TableRule.allow("extra"),
            TableRule.allow("007").hiding("on", "2024-01-01").masking("1.50", "NULL"));
  }

  @Test
  void refusesAUserWithNoRoleOrAnUnknownOne() throws IOException {
    AccessPolicy policy = load("policy.yaml", POLICY);
    assertThatThrownBy(() -> policy.permissionsFor(User.anonymous()))
        .isInstanceOf(PermissionsException.class)
        .hasMessageContaining("no role");
    assertThatThrownBy(() -> policy.permissionsFor(ANA.withRole("sale")))
        .isInstanceOf(PermissionsException.class)
        .hasMessageContaining("no role 'sale'. Did you mean 'sales'?");
  }

  static Stream<Arguments> mistakes() {
    String filter = "\"region = :region\"";
    return Stream.of(
        arguments("version: 1", "version: 2", "line 1: 'version' is 2"),
        arguments(
            "require:", "required:", "line 2: unknown key 'required'. Did you mean 'require'?"),
        arguments(
            "{filter: \"r", "{fitler: \"r", "line 7: unknown key 'fitler'. Did you mean 'filter'?"),
        arguments(
            "products:  {}", "orders: {}", "line 9: duplicate key 'orders'; it is also on line 7"),
        arguments(filter, filter + ", Filter: a = a", "line 7: duplicate key 'Filter'"),
        arguments(filter, "\" \"", "line 7: 'filter' must be a SQL condition"),
        arguments(filter, "null", "line 7: 'filter' must be a SQL condition"),
        arguments(filter, "", "line 7: 'filter' must be a SQL condition"),
        arguments(filter, "true", "line 7: 'filter' must be a SQL condition"),
        arguments(filter, "[a, b]", "line 7: 'filter' must be text, not a list"),
        arguments(filter, "!deleted AND x", "line 7: YAML tags are not read"),
        arguments("products:  {}", "products:", "line 9: 'products' has nothing after it"),
        arguments(
            "products:  {}", "products: false", "line 9: 'products' must be keys with values"),
        arguments("[notes]", "~", "line 8: 'hide' must not be empty"),
        arguments("\"'***'\"", "\"\"", "line 8: 'phone' must be a SQL expression"),
        arguments("\"*\"", "[]", "line 3: 'tables' must name at least one"),
        arguments(", filter: \"tenant_id = :tenant\"", "", "line 3: this entry needs 'filter'"),
        arguments("  - {tables", "#", "line 2: 'require' must be a list, not nothing"),
        arguments(POLICY, "", "line 1: the file needs 'roles'"),
        arguments(POLICY, "roles: {}", "line 1: 'roles' must define at least one role"),
        arguments("orders: ", "ordres: ", "line 7: "),
        arguments("[notes]", "[note]", "line 8: "),
        arguments("except: [products], ", "", "line 3: "));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeFailsClosedWithFileLineAndCause(String right, String wrong, String message) {
    assertThatThrownBy(() -> load("policy.yaml", POLICY.replace(right, wrong)).verify(guard()))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("policy.yaml, " + message);
  }

  @Test
  void rulesThatClashAreBlamedOnTheirRoleAndNotOnARequiredFilter() throws IOException {
    Table cities = Table.builder(TableName.of("cities")).column("land", "text").build();
    Table capitals =
        Table.builder(TableName.of("capitals"))
            .columns(cities.columns())
            .ancestors(List.of(cities.name()))
            .build();
    SqlGuard guard =
        SqlGuard.builder(Dialect.postgresql(), Catalog.of(List.of(cities, capitals))).build();
    AccessPolicy policy =
        load(
            "policy.yaml",
            """
            require: [{tables: "*", filter: "land <> ''"}]
            roles:
              clerk: {tables: {cities: {}, capitals: {filter: "land = 'x'"}}}
            """);
    assertThatThrownBy(() -> policy.verify(guard))
        .hasMessageContaining("policy.yaml, line 3: Role clerk restricts capitals");
  }

  @Test
  void jsonIsAsStrict() {
    assertThatThrownBy(() -> load("p.json", "{\"roles\": {\"a\": {\"tables\": {}},\n\"a\": {}}}"))
        .hasMessageContaining("line 2: duplicate key 'a'");
    assertThatThrownBy(() -> load("p.json", "{\n\"roles\": {"))
        .hasMessageContaining("line 2: this is not valid JSON");
  }
}
