package dev.nl2sql.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.validation.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.IsolationLevelDataSourceRouter;
import org.springframework.transaction.support.TransactionTemplate;

class BeansTest {
  private static final String COUNT = "SELECT count(*) FROM orders";

  /** Declared against their order. */
  static class Extensions {
    final List<String> calls = new ArrayList<>();

    @Bean
    @Order(2)
    Validator a() {
      return validator("second validator");
    }

    @Bean
    @Order(1)
    Validator b() {
      return validator("first validator");
    }

    @Bean
    @Order(2)
    Listener c() {
      return listener("second listener");
    }

    @Bean
    @Order(1)
    Listener d() {
      return listener("first listener");
    }

    private Validator validator(String name) {
      return request -> {
        calls.add(name);
        return Verdict.accept();
      };
    }

    private Listener listener(String name) {
      return event -> {
        if (event instanceof Event.Finished) {
          calls.add(name);
        }
      };
    }
  }

  @Test
  void validatorsAndListenersRunInTheirOrder() {
    Shop.unrestricted()
        .withUserConfiguration(Extensions.class)
        .run(
            context -> {
              assertThat(Shop.scalar(context.getBean(Nl2Sql.class).run(COUNT))).isEqualTo(3L);
              assertThat(context.getBean(Extensions.class).calls)
                  .containsExactly(
                      "first validator", "second validator", "first listener", "second listener");
            });
  }

  @Test
  void aModelAndAPolicyAreBeansAndACustomizerHasTheLastWord() {
    ScriptedModel model = ScriptedModel.replying(COUNT);
    AccessPolicy west =
        user ->
            Permissions.builder()
                .role("west", List.of(TableRule.allow("orders").withFilter("region = 'west'")))
                .build();
    Shop.application()
        .withPropertyValues("nl2sql.effort=thorough", "nl2sql.sql-rules=Never guess.")
        .withBean(LanguageModel.class, () -> model)
        .withBean(AccessPolicy.class, () -> west)
        .withBean(Nl2SqlCustomizer.class, () -> builder -> builder.effort(Effort.FAST))
        .run(
            context -> {
              var ana = context.getBean(Nl2Sql.class).forUser(Shop.EAST);
              assertThat(Shop.scalar(ana.ask("How many orders?"))).isEqualTo(1L);
              assertThat(model.requests()).hasSize(1);
              assertThat(model.requests().get(0).messages().get(0).text()).contains("Never guess.");
            });
  }

  @Test
  void twoModelsAreAnErrorThatNamesBoth() {
    Shop.unrestricted()
        .withBean("small", LanguageModel.class, ScriptedModel::replying)
        .withBean("large", LanguageModel.class, ScriptedModel::replying)
        .run(context -> assertThat(context).getFailure().hasMessageContainingAll("small", "large"));
  }

  @Test
  void theApplicationsOwnInstanceNeedsNoProperties() {
    Shop.withoutDatabase()
        .withBean(
            "own",
            Nl2Sql.class,
            () -> Nl2Sql.builder().environment(Map.of()).dataSource(Shop.database()).build())
        .run(context -> assertThat(context).getBeanNames(Nl2Sql.class).containsExactly("own"));
  }

  @Test
  void itCanBeTurnedOff() {
    Shop.withoutDatabase()
        .withPropertyValues("nl2sql.enabled=false")
        .run(context -> assertThat(context).doesNotHaveBean(Nl2Sql.class));
  }

  @Test
  void itIsClosedWithTheContext() {
    AtomicReference<Nl2Sql> bean = new AtomicReference<>();
    Shop.unrestricted().run(context -> bean.set(context.getBean(Nl2Sql.class)));

    assertThatIllegalStateException().isThrownBy(() -> bean.get().run(COUNT));
  }

  @Test
  void aDataSourceIsChosenByName() {
    DataSource replica = Shop.database();
    new JdbcTemplate(replica).update("DELETE FROM orders WHERE id = 1");
    Shop.unrestricted()
        .withBean(
            "replica", DataSource.class, () -> replica, bean -> bean.setAutowireCandidate(false))
        .withPropertyValues("nl2sql.data-source=replica")
        .run(
            context ->
                assertThat(Shop.scalar(context.getBean(Nl2Sql.class).run(COUNT))).isEqualTo(2L));
  }

  @Test
  void aQueryStaysOutOfTheCallersTransaction() {
    DataSource source = new TransactionAwareDataSourceProxy(Shop.database());
    JdbcTemplate jdbc = new JdbcTemplate(source);
    Shop.withoutDatabase()
        .withBean(DataSource.class, () -> source)
        .withPropertyValues("nl2sql.unrestricted=true")
        .run(
            context -> {
              new TransactionTemplate(new DataSourceTransactionManager(source))
                  .executeWithoutResult(
                      transaction -> {
                        jdbc.update("INSERT INTO orders VALUES (4, 'west', 1)");
                        assertThat(Shop.scalar(context.getBean(Nl2Sql.class).run(COUNT)))
                            .isEqualTo(3L);
                      });
              assertThat(jdbc.queryForObject(COUNT, Long.class)).isEqualTo(4);
            });
  }

  @Test
  void aTransactionAwareProxyBehindAnotherWrapperIsRefused() {
    DataSource source =
        new DelegatingDataSource(new TransactionAwareDataSourceProxy(Shop.database()));
    Shop.withoutDatabase()
        .withBean(DataSource.class, () -> source)
        .withPropertyValues("nl2sql.unrestricted=true")
        .run(context -> assertThat(context).getFailure().hasMessageContaining("would run in its"));
  }

  @Test
  void aRoutingDataSourceIsTakenOnlyByName() {
    IsolationLevelDataSourceRouter router = new IsolationLevelDataSourceRouter();
    router.setTargetDataSources(Map.of());
    router.setDefaultTargetDataSource(Shop.database());
    var application =
        Shop.withoutDatabase()
            .withBean("router", DataSource.class, () -> router)
            .withPropertyValues("nl2sql.unrestricted=true");

    application.run(
        context -> assertThat(context).getFailure().hasMessageContaining("another's data"));
    application
        .withPropertyValues("nl2sql.data-source=router")
        .run(
            context ->
                assertThat(Shop.scalar(context.getBean(Nl2Sql.class).run(COUNT))).isEqualTo(3L));
  }

  @Test
  void ofTwoDataSourcesThePrimaryIsTakenOrOneMustBeNamed() {
    Shop.unrestricted()
        .withBean("replica", DataSource.class, Shop::database)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll("dataSource, replica", "nl2sql.data-source"));
    Shop.unrestricted()
        .withBean("replica", DataSource.class, Shop::database, bean -> bean.setPrimary(true))
        .run(context -> assertThat(context).hasSingleBean(Nl2Sql.class));
  }

  @Test
  void noDatabaseIsExplained() {
    Shop.withoutDatabase()
        .withPropertyValues("nl2sql.unrestricted=true")
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining("spring.datasource.url"));
  }
}
