package dev.nl2sql.assistant.chart;

import static dev.nl2sql.assistant.chart.Samples.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.browser.testing.Browser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Vega-Lite draws every specification, in a browser west of Greenwich. */
class ChartPageTest {
  @Test
  void drawsEveryTypeWithTextAsTextAndNoRequest(@TempDir Path folder, @TempDir Path profile)
      throws IOException {
    List<Chart> charts = Samples.gallery();
    HtmlPage.Builder page =
        HtmlPage.builder(HOSTILE).paragraph(HOSTILE).caveats(List.of(HOSTILE)).sql(HOSTILE);
    charts.forEach(chart -> page.chart(chart.withTitle(HOSTILE)));
    Path file = folder.resolve("page.html");
    page.build().writeTo(file);

    try (Browser browser = Browser.start(profile)) {
      browser.zone(ZoneId.of("America/Los_Angeles"));
      browser.open(file.toUri());
      Set<ChartType> drawn = EnumSet.noneOf(ChartType.class);
      for (int i = 0; i < charts.size(); i++) {
        List<ChartType> types = new ArrayList<>(charts.get(i).alternatives());
        types.add(charts.get(i).type());
        for (ChartType type : types) {
          switchAndCheck(browser, chart(i), charts.get(i).as(type));
          drawn.add(type);
        }
      }

      assertThat(drawn).containsExactly(ChartType.values());
      assertThat(texts(browser, chart(0), "svg text")).contains("华东", "1,284,300.50");
      assertThat(texts(browser, chart(1), ".role-axis-label text"))
          .contains("2025-03-01", "2025-03-05")
          .doesNotContain("2025-02-28");
      assertThat(count(browser, chart(7), ".mark-area path")).isOne();
      assertThat(count(browser, chart(8), ".role-mark path[fill=\"#dc2626\"]")).isEqualTo(2);
      assertThat(texts(browser, chart(2), "td")).contains(HOSTILE);
      assertThat(texts(browser, "document", "h1, main > p, li, pre")).containsOnly(HOSTILE);
      browser.evaluate(
          chart(2)
              + ".querySelector('.mark-rect.role-mark path').dispatchEvent(new PointerEvent('pointermove', {bubbles: true}))");
      assertThat(texts(browser, "document", ".tip")).containsExactly(HOSTILE, "a.b[0]: 1");
      assertThat(count(browser, "document", "img")).isZero();
      assertThat(browser.evaluate("window.hit")).isEqualTo("undefined");
      assertThat(browser.complaints()).isEmpty();
      assertThat(browser.requests()).containsExactly(file.toUri().toString());

      browser.evaluate(
          "document.body.insertAdjacentHTML('beforeend', '<img src=x onerror=window.hit=1>')");
      browser.waitFor("document.images[0].complete");
      assertThat(browser.complaints().toString()).contains("Content Security Policy");
      assertThat(browser.evaluate("window.hit")).isEqualTo("undefined");
    }
  }

  private static void switchAndCheck(Browser browser, String element, Chart chart) {
    browser.evaluate(element + ".querySelector('[value=" + chart.type() + "]').click()");
    browser.waitFor(element + ".dataset.shown === '" + chart.type() + "'");
    assertThat(browser.complaints()).as("%s", chart).isEmpty();
    assertThat(count(browser, element, ".rows:not([hidden])"))
        .isEqualTo(chart.type() == ChartType.TABLE ? 1 : 0);
    long values =
        chart.series().stream()
            .flatMap(one -> one.values().stream())
            .filter(Objects::nonNull)
            .count();
    switch (chart.type()) {
      case BAR ->
          assertThat(count(browser, element, ".mark-rect.role-mark path"))
              .isEqualTo((long) chart.labels().size() * chart.series().size());
      case HEAT_MAP ->
          assertThat(count(browser, element, ".mark-rect.role-mark path")).isEqualTo(values);
      case PIE -> assertThat(count(browser, element, ".mark-arc path")).isEqualTo(values);
      case SCATTER ->
          assertThat(count(browser, element, ".mark-symbol.role-mark path")).isEqualTo(values / 2);
      case LINE -> assertThat(count(browser, element, ".mark-line path")).isPositive();
      case FIGURE -> assertThat(texts(browser, element, "svg text")).contains("283,019.50");
      case TABLE -> assertThat(count(browser, element, "svg")).isZero();
    }
  }

  private static String chart(int index) {
    return "document.querySelectorAll('.chart')[" + index + "]";
  }

  private static long count(Browser browser, String element, String selector) {
    return Long.parseLong(
        browser.evaluate(element + ".querySelectorAll('" + selector + "').length"));
  }

  private static List<String> texts(Browser browser, String element, String selector) {
    return browser
        .evaluate(
            "[..."
                + element
                + ".querySelectorAll('"
                + selector
                + "')].map(e => e.textContent).join('\\n')")
        .lines()
        .toList();
  }
}
