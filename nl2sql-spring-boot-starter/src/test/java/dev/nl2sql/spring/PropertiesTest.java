package dev.nl2sql.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.testing.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.AbstractEnvironment;

class PropertiesTest {
  @Test
  void theDefaultLimitsAreTheLibrarys() {
    var limits = PropertyBinder.bind(new AbstractEnvironment() {}).limits();

    assertThat(limits.maxRows()).isEqualTo(Limits.defaults().maxRows());
    assertThat(limits.maxBytes().toBytes()).isEqualTo(Limits.defaults().maxBytes());
    assertThat(limits.timeout()).isEqualTo(Limits.defaults().timeout());
  }

  @Test
  void limitsAndBudgetHold() {
    Shop.unrestricted()
        .withBean(LanguageModel.class, ScriptedModel::replying)
        .withPropertyValues("nl2sql.limits.max-rows=2", "nl2sql.budget.max-tokens=1")
        .run(
            context -> {
              Nl2Sql nl2sql = context.getBean(Nl2Sql.class);
              QueryResult result = nl2sql.run("SELECT id FROM orders").result().orElseThrow();
              assertThat(result.rows()).hasSize(2);
              assertThat(result.isTruncated()).isTrue();
              assertThat(nl2sql.ask("How many orders?").problem().orElseThrow().code())
                  .isEqualTo(ProblemCode.BUDGET_EXCEEDED);
            });
  }

  @Test
  void theCacheSavesTheSecondCall() {
    Shop.unrestricted()
        .withBean(LanguageModel.class, () -> ScriptedModel.replying("SELECT count(*) FROM orders"))
        .withPropertyValues("nl2sql.effort=fast", "nl2sql.sql-cache.entries=10")
        .run(
            context -> {
              Nl2Sql nl2sql = context.getBean(Nl2Sql.class);
              assertThat(nl2sql.ask("How many orders?").isFromCache()).isFalse();
              assertThat(nl2sql.ask("How many orders?").isFromCache()).isTrue();
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nl2sql.unrestricted=false             | has no access policy
          nl2sql.policy=classpath:shop/policy.yaml | by nl2sql.policy and nl2sql.unrestricted=true
          nl2sql.limits.max-rows=0              | nl2sql.limits.max-rows cannot be used
          nl2sql.budget.deadline=8d              | nl2sql.budget.deadline cannot be used
          nl2sql.sql-cache.entries=-1           | nl2sql.sql-cache cannot be used
          nl2sql.max-attempts=0                 | nl2sql.max-attempts cannot be used
          nl2sql.effort=hard                    | nl2sql.effort
          nl2sql.privcy=schema-only             | nl2sql.privcy
          nl2sql.limits.maxrow=5                | nl2sql.limits.maxrow
          nl2sql.data-source=replica            | replica
          nl2sql.knowledge=classpath:nothing    | classpath:nothing, which is not on the class path
          nl2sql.knowledge=classpath:/          | classpath:/, which is not on the class path
          nl2sql.knowledge=no/such/folder       | there is no such file or folder
          nl2sql.knowledge=http://127.0.0.1/k   | neither a file nor on the class path
          nl2sql.openai.api-key=${NO_SUCH_KEY}  | ${NO_SUCH_KEY}, which is not set
          """)
  void aMistakeStopsStartUpAndIsNamed(String property, String message) {
    Shop.unrestricted()
        .withPropertyValues(property)
        .run(context -> assertThat(context).getFailure().hasMessageContaining(message));
  }

  @Test
  void anEmptyPolicyPropertyIsNoPolicy() {
    Shop.application()
        .withPropertyValues("nl2sql.policy=")
        .run(context -> assertThat(context).getFailure().hasMessageContaining("no access policy"));
  }

  @Test
  void aPolicyFileBesideAPolicyBeanIsRefused() {
    Shop.application()
        .withBean(AccessPolicy.class, AccessPolicy::unrestricted)
        .withPropertyValues("nl2sql.policy=classpath:shop/policy.yaml")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContaining("nl2sql.policy and an AccessPolicy bean"));
  }
}
