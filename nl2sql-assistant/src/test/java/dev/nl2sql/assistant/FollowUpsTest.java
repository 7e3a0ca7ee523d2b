package dev.nl2sql.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages that mean nothing without the one before. There is no model. */
class FollowUpsTest extends TeaShopTest {
  @ParameterizedTest
  @CsvSource({"As a pie chart,PIE", "换成饼图,PIE", "Plot it,BAR"})
  void drawsTheLastResultAgain(String message, ChartType type) {
    Dialogue before = as(BOSS).reply("Revenue by region").dialogue();

    Reply reply = as(BOSS).reply(message, before);

    assertThat(reply.charts()).extracting(Chart::type).containsExactly(type);
    assertThat(reply.dialogue()).isEqualTo(before);
  }

  @Test
  void redrawsOnlyWhatFitsAndWhatTheAskerMaySee() {
    Dialogue before = as(BOSS).reply("Revenue by region").dialogue();

    assertThat(as(BOSS).reply("as a heat map", before).text())
        .startsWith("That chart does not fit")
        .contains("Bar", "Pie");
    assertThat(labels(as(CLERK).reply("as a table", before))).containsExactly("east");
    assertThat(as(PORTER).reply("as a table", before).answer().orElseThrow().result()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "What does AOV mean?,And in the east?,15",
    "什么是客单价,那华东呢？,15",
    "What does AOV mean?,And revenue in the east?,30"
  })
  void aFigureAfterADefinitionIsOfTheDefinedMetric(String definition, String message, int figure) {
    Dialogue before = as(BOSS).reply("Profit").dialogue();
    before = as(BOSS).reply(definition, before).dialogue();

    Reply reply = as(BOSS).reply(message, before);
    assertThat(reply.status()).as(reply.text()).isEqualTo(Reply.Status.ANSWERED);
    List<?> row = reply.answer().orElseThrow().result().orElseThrow().rows().get(0);

    assertThat(((Number) row.get(row.size() - 1)).intValue()).isEqualTo(figure);
  }

  @Test
  void aQuestionOfMeaningIsNoAnswerToAQuestionBack() {
    Dialogue asked =
        StoreTest.dialogue(
            """
            {"message": "Best region", "route": "query",
             "clarification": {"question": "By what?", "options": ["Revenue", "Profit"]}}""");

    assertThat(as(BOSS).route("销售额包含退款吗", asked)).contains(Route.KNOWLEDGE);
    assertThat(as(BOSS).route("Does revenue include refunds?", asked)).contains(Route.KNOWLEDGE);
    assertThat(as(BOSS).route("Revenue", asked)).contains(Route.QUERY);
  }

  @Test
  void anAnalysisOfNoKnownMetricListsThoseThatTheAskerSees() {
    assertThat(as(CLERK).reply("Why did unicorns drop last week?").text())
        .contains("I can analyse revenue, order count")
        .doesNotContain("profit");
  }

  private static List<Object> labels(Reply reply) {
    return reply.answer().orElseThrow().result().orElseThrow().rows().stream()
        .map(row -> row.get(0))
        .toList();
  }
}
