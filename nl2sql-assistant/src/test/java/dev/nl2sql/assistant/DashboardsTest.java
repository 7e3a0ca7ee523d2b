package dev.nl2sql.assistant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.dashboard.Dashboard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DashboardsTest extends TeaShopTest {
  private static final String GRAFANA = "https://example.com/grafana";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Is there a dashboard for turnover?        | https://bi.example.com/takings?var-region=west#top
          哪个看板可以看华东的销售额                  | https://bi.example.com/takings?var-region=east#top
          Which dashboard tracks logistics?         | https://example.com/grafana/d/ship-1
          Open the shipping dashboard for the west  | https://example.com/grafana/d/ship-1?var-zone=west
          A Grafana board on suppliers, please      | https://example.com/grafana/dashboards?query=Buying%20%26%20selling
          Find me a dashboard about hiring          | https://example.com/grafana/d/crew
          """)
  void recommendsByWordsAndAliases(String message, String url) {
    Reply reply = as(BOSS).reply(message);

    assertThat(reply.route()).isEqualTo(Route.DASHBOARD);
    assertThat(reply.text()).containsAnyOf("Try", "推荐");
    assertThat(reply.links().get(0).url()).isEqualTo(url);
  }

  @Test
  void linksToThePanelThatFits() {
    assertThat(as(BOSS).reply("Dashboard for late delivery").links())
        .extracting(Link::url)
        .contains(GRAFANA + "/d/ship-1?viewPanel=4");
  }

  @Test
  void thisMeansTheQuestionBefore() {
    Dialogue dialogue = as(BOSS).reply("Revenue by region").dialogue();
    dialogue = as(BOSS).reply("Summarize it", dialogue).dialogue();

    assertThat(as(BOSS).reply("Is there a dashboard for this?", dialogue).text())
        .startsWith("Try “Takings”");
  }

  @Test
  void aValueAloneSetsAFilterOfWhatWasJustRecommended() {
    Dialogue dialogue = as(BOSS).reply("A dashboard for revenue").dialogue();
    for (String region : List.of("east", "west")) {
      Reply reply = as(BOSS).reply("What about the " + region + "?", dialogue);
      assertThat(reply.links())
          .extracting(Link::url)
          .containsExactly("https://bi.example.com/takings?var-region=" + region + "#top");
      dialogue = reply.dialogue();
    }
    assertThat(as(BOSS).reply("What about the weather?", dialogue).text())
        .startsWith("I found no dashboard");
  }

  @Test
  void showsNoneThatNamesSomethingHiddenOrIsForAnotherRole() {
    assertThat(as(BOSS).reply("List the dashboards").links()).hasSize(8);
    assertThat(as(CLERK).reply("有哪些看板").links())
        .extracting(Link::title)
        .containsExactly("Takings", "Shipping");
    assertThat(as(PORTER).reply("List the dashboards").status()).isEqualTo(Reply.Status.REFUSED);

    Reply hidden = as(CLERK).reply("Open the strategy dashboard");
    Reply absent = as(CLERK).reply("Open the weather dashboard");
    assertThat(hidden.text()).startsWith("I found no dashboard").isEqualTo(absent.text());
    assertThat(hidden.links()).isEqualTo(absent.links());
  }

  @Test
  void importsNestedPanelsAndNoSelectedValue() {
    Dashboard shipping = Dashboard.fromGrafana(resource("grafana/api.json"), GRAFANA + "/").get(0);

    assertThat(shipping.panels().keySet())
        .containsExactly("Boxes for ‹Buyer›", "Late deliveries", "Breakage");
    assertThat(shipping.keywords()).contains("logistics", "Trouble");
    assertThat(shipping.filters()).isEqualTo(Map.of("var-zone", List.of("east", "west")));
    assertThat(shipping.details())
        .contains("SELECT id FROM orders")
        .noneMatch(text -> text.contains("Ann"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "javascript:alert(1)",
        "data:text/html,x",
        "file:///notes.txt",
        "//example.com/x",
        "example.com/x",
        "https:example.com",
        "https://ann:secret@example.com/",
        "https://example.com/\u001b[2J"
      })
  void linksOnlyToTheWeb(String url) {
    assertThatThrownBy(() -> Dashboard.builder("A", url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void takesAnAddressAsABrowserShowsIt() {
    assertThat(Dashboard.builder("A", " HTTP://bi_1:3000/a b?x={1|2}&y=5% ").build().url())
        .hasToString("HTTP://bi_1:3000/a%20b?x=%7B1%7C2%7D&y=5%25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version: 2                                                  | Upgrade nl2sql
          ''                                                          | is empty
          dashboards: [{title: A}]                                    | needs 'url'
          dashboards: [{title: A, url: "ftp://a"}]                    | http:// or https://
          dashboards: [{title: A, url: "http://a", role: x}]          | Did you mean 'roles'?
          dashboards: [{title: A, url: "http://a", roles: []}]        | is empty
          grafana: [{path: nowhere, url: "http://a"}]                 | no such file or folder
          {"title": "A", "panels": []}                                | looks like a Grafana export
          """)
  void namesAMistakeWithItsLine(String text, String cause, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("list.yaml"), text);

    assertThatThrownBy(() -> Dashboard.load(file))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("list.yaml, line 1", cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"title\": \"A folder\"}", "{\"title\": ", "[1]"})
  void refusesJsonThatIsNoDashboard(String text, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("odd.json"), text);

    assertThatThrownBy(() -> Dashboard.fromGrafana(folder, GRAFANA))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("odd.json", "Grafana");
  }

  @Test
  void aMisspeltMetricStopsTheStartOrWithholdsTheDashboard() {
    List<Dashboard> misspelt =
        List.of(Dashboard.builder("A", "http://a").metrics("revenu").build());
    AssistantBuilder open = Assistant.builder(open(builder -> {})).dashboards(misspelt);

    assertThatThrownBy(open::build).hasMessageContaining("'revenu'");
    assertThat(
            Assistant.builder(shop)
                .dashboards(misspelt)
                .build()
                .forUser(BOSS)
                .reply("Dashboards?")
                .links())
        .isEmpty();
  }
}
