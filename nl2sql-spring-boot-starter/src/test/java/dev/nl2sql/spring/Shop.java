package dev.nl2sql.spring;

import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.nl2sql.Answer;
import dev.nl2sql.User;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;

/** Applications with three orders, to which the machine's own variables mean nothing. */
final class Shop {
  static final User EAST = User.named("ana").withRole("sales").withAttribute("region", "east");

  private Shop() {}

  static ApplicationContextRunner withoutDatabase() {
    return new ApplicationContextRunner()
        .withInitializer(context -> setVariables(context.getEnvironment(), Map.of()))
        .withConfiguration(AutoConfigurations.of(Nl2SqlAutoConfiguration.class));
  }

  static ApplicationContextRunner application() {
    return withoutDatabase().withBean("dataSource", DataSource.class, Shop::database);
  }

  static ApplicationContextRunner unrestricted() {
    return application().withPropertyValues("nl2sql.unrestricted=true");
  }

  static DataSource database() {
    return new EmbeddedDatabaseBuilder()
        .setType(EmbeddedDatabaseType.H2)
        .generateUniqueName(true)
        .addScript("schema.sql")
        .build();
  }

  static void setVariables(ConfigurableEnvironment environment, Map<String, Object> variables) {
    String name = SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
  }

  static Object scalar(Answer answer) {
    return answer.result().orElseThrow(() -> new AssertionError(answer.toJson())).scalar();
  }
}
