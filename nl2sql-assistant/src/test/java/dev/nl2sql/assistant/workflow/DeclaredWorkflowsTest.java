package dev.nl2sql.assistant.workflow;

import static dev.nl2sql.assistant.workflow.Bikes.Fault.lastWeek;
import static dev.nl2sql.assistant.workflow.Bikes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.assistant.Algorithm;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Workflow;
import dev.nl2sql.assistant.WorkflowStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredWorkflowsTest {
  private static Bikes bikes;
  private static Assistant assistant;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    bikes = new Bikes(lastWeek(Bikes.Lever.CREDITS, 20, "Foz", "visitor"));
    // Later releases must go on reading this file as it is.
    assistant = bikes.builder().workflows(Bikes.resource("workflows-v1.yaml")).build();
  }

  @AfterAll
  static void close() {
    bikes.close();
  }

  @Test
  void passesPeriodAndSegmentOnAsFilters() {
    Reply reply = assistant.reply("Which was the worst station?");

    long credits =
        bikes.value(
            "SELECT credits FROM rentals WHERE station_name = 'Foz' AND tariff = 'visitor' AND ride_date = DATE '2025-06-14'");
    assertThat(reply.text())
        .startsWith("Foz gave")
        .endsWith("Most went to the visitor tariff: " + credits + ".");
    assertThat(step(reply, "tariffs").arguments())
        .containsEntry("period", "2025-06-14")
        .containsEntry("segment", "station_name=Foz");
    assertThat(reply.charts()).hasSize(1);
    assertThat(assistant.reply("上周最差的站点").text()).startsWith("6月14日，Foz补偿了");
  }

  @Test
  void isCalledByNameInCodeOrInAMessage() {
    Reply called = assistant.runWorkflow("worst_day", Map.of("limit", "5000", "segment", "Lyon"));

    assertThat(called.text()).endsWith("That is within the limit of 5,000.").doesNotContain("Foz");
    assertThat(assistant.reply("Run workflow worst_day limit=5000 in Lyon").text())
        .isEqualTo(called.text());
    assertThat(assistant.workflows())
        .containsExactly("worst_day", "why", "unusual", "forecast", "related");
    assertThat(bikes.builder().builtInWorkflows(false).build().workflows()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "worse_day, limit, 1, There is no workflow 'worse_day'",
    "worst_day, limit, many, must be a number",
    "worst_day, limt, 1, There is no parameter 'limt'",
    "worst_day, metric, joy, There is no metric 'joy'",
    "worst_day, period, soon, is not a period",
    "worst_day, segment, Atlantis, No dimension has the value"
  })
  void namesTheMistakeInACall(String name, String parameter, String value, String message) {
    Reply reply = assistant.runWorkflow(name, Map.of(parameter, value));

    assertThat(reply.problem().orElseThrow().code()).isEqualTo(ProblemCode.INVALID_QUESTION);
    assertThat(reply.text()).contains(message);
  }

  @Test
  void runsAlgorithmsOnWhatAQueryInCodeFound() {
    Workflow workflow =
        Workflow.named("why")
            .parameter("metric", "credits")
            .steps(
                WorkflowStep.query(
                        "SELECT city, ride_date, credits FROM rentals GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 1")
                    .passesSegment("city")
                    .passesPeriod("ride_date", ChronoUnit.WEEKS),
                WorkflowStep.algorithm(Algorithm.ENTITY),
                WorkflowStep.algorithm(Algorithm.BASELINE).resetSegment(),
                WorkflowStep.branch("baseline.found and baseline.actual > 1000").say("High."));

    Reply reply = bikes.builder().workflow(workflow).build().runWorkflow("why", Map.of());

    assertThat(step(reply, "baseline").arguments())
        .isEqualTo(Map.of("metric", "credits", "period", "2025-06-09 to 2025-06-15"));
    assertThat(step(reply, "entity").arguments()).containsEntry("segment", "city=Porto");
    assertThat(reply.text()).contains("station \"Foz\"").endsWith("High.");
  }

  @Test
  void keepsAParameterAsText() {
    Workflow workflow =
        Workflow.named("find")
            .parameter("name")
            .steps(
                WorkflowStep.query("SELECT id FROM stations WHERE name = {name}")
                    .named("found")
                    .say("{found.rows} for {name}"));
    Assistant finder = bikes.builder().workflow(workflow).build();

    assertThat(finder.runWorkflow("find", Map.of("name", "O'Hara Park")).text()).startsWith("1 ");
    assertThat(finder.runWorkflow("find", Map.of("name", "' OR ''='{period}")).text())
        .isEqualTo("0 for ' OR ''='{period}");
    assertThat(finder.runWorkflow("find", Map.of()).text()).contains("'name' is missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {algorithm: baselin}                                   | baseline
          {algorithm: baseline, metric: faers}                   | no metric 'faers'
          {algorithm: baseline, query: SELECT 1}                 | exactly one of
          {algorithm: baseline, say: "{baseline.size}"}          | has only: found
          {chart: later}                                         | must name an earlier query
          {branch: "(1 > 2)", say: x}                            | without brackets
          {query: SELECT nme FROM stations}                      | nme
          {query: DELETE FROM stations}                          | cannot be used
          {query: SELECT id FROM stations, segment: city}        | does not select
          {query: "SELECT id FROM stations WHERE id = {wanted}"} | names 'wanted'
          {query: "SELECT '{metric}'"}                           | within quotes
          """)
  void refusesAMistakeOnLoadWithItsLine(String step, String message) throws IOException {
    Path file = write("version: 1\nworkflows:\n  mine:\n    steps:\n      - " + step + "\n");

    assertThatThrownBy(() -> bikes.builder().workflows(file).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageMatching("(?s).*flows\\.yaml\\D+5\\b.*")
        .hasMessageContaining(message);
  }

  @Test
  void refusesANewerVersionAndASecondDeclaration() throws IOException {
    Path newer = write("version: 2\nloops: []\n");
    Path sample = Bikes.resource("workflows-v1.yaml");

    assertThatThrownBy(() -> bikes.builder().workflows(newer).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("version")
        .hasMessageContaining("2")
        .hasMessageNotContaining("loops");
    assertThatThrownBy(() -> bikes.builder().workflows(sample).workflows(sample).build())
        .hasMessageContaining("also declared");
    assertThatThrownBy(() -> bikes.builder().workflow(Workflow.named("empty")).build())
        .hasMessageContainingAll("'empty'", "steps");
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("flows.yaml"), text);
  }
}
