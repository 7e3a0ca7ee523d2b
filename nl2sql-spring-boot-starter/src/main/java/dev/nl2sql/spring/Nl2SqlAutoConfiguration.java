package dev.nl2sql.spring;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.Knowledge;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.StringUtils;

/**
 * Makes an {@link Nl2Sql} from the {@code nl2sql.*} properties and the application's beans, unless
 * the application has its own or sets {@code nl2sql.enabled=false}. It is built after the database
 * has been migrated, and closed with the context.
 *
 * <p>Start-up fails unless there is exactly one of {@code nl2sql.policy}, an {@link AccessPolicy}
 * bean and {@code nl2sql.unrestricted=true}.
 */
@AutoConfiguration
@ConditionalOnMissingBean(Nl2Sql.class)
@ConditionalOnBooleanProperty(name = "nl2sql.enabled", matchIfMissing = true)
public final class Nl2SqlAutoConfiguration {
  Nl2SqlAutoConfiguration() {}

  @Bean
  @DependsOnDatabaseInitialization
  Nl2Sql nl2sql(ApplicationContext context, ConfigurableEnvironment environment) {
    Nl2SqlProperties properties = PropertyBinder.bind(environment);
    ClassLoader loader =
        Objects.requireNonNullElse(context.getClassLoader(), getClass().getClassLoader());
    Locations locations = new Locations(loader);
    ApplicationBeans beans = new ApplicationBeans(context);
    try {
      Nl2SqlBuilder builder = Nl2Sql.builder().classLoader(loader);
      requireOneChoiceOfAccess(properties, beans.has(AccessPolicy.class));
      String policy = properties.policy();
      if (policy != null && !policy.isBlank()) {
        builder.policy(
            Locations.isOnClassPath(policy)
                ? AccessPolicy.load(locations.resource("nl2sql.policy", policy))
                : AccessPolicy.load(Locations.file("nl2sql.policy", policy)));
      }
      for (String location : properties.knowledge()) {
        if (Locations.isOnClassPath(location)) {
          builder.knowledge(Knowledge.load(locations.resource("nl2sql.knowledge", location)));
        } else {
          // Given by its path, it is read again at each refresh.
          builder.knowledge(Locations.file("nl2sql.knowledge", location));
        }
      }
      PropertySettings.apply(properties, ModelVariables.of(properties, environment), builder);
      beans.giveDatabase(properties.dataSource(), builder);
      beans.giveExtensions(builder);
      return builder.build();
    } catch (ConfigurationException e) {
      throw new SetupException(
          String.valueOf(e.getMessage()),
          "Correct that, or set nl2sql.enabled=false to start without nl2sql.",
          e);
    }
  }

  private static void requireOneChoiceOfAccess(Nl2SqlProperties properties, boolean hasBean) {
    List<String> choices = new ArrayList<>();
    if (StringUtils.hasText(properties.policy())) {
      choices.add("nl2sql.policy");
    }
    if (hasBean) {
      choices.add("an AccessPolicy bean");
    }
    if (properties.unrestricted()) {
      choices.add("nl2sql.unrestricted=true");
    }
    if (choices.isEmpty()) {
      throw new SetupException(
          "nl2sql has no access policy, so every user could read all that the database account can.",
          """
          Do one of these:
          \t- Name a policy file, as in nl2sql.policy=classpath:policy.yaml
          \t- Define an AccessPolicy bean
          \t- Set nl2sql.unrestricted=true, if every user may see everything""");
    }
    if (choices.size() > 1) {
      throw new SetupException(
          "Who may see what is decided more than once: by " + String.join(" and ", choices) + ".",
          "Keep one of them.");
    }
  }
}
