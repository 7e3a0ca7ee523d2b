package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.json.ValueText;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.sql.internal.bundled.Bundled;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the parts of a page. Every text that a caller gives goes through {@link #escape}. */
public final class Markup {
  private static final int MAX_ROWS = 5_000;
  private static final int MAX_PADDED_DECIMALS = 4;

  private final Locale language;
  private final StringBuilder body = new StringBuilder();
  private boolean drawn;

  public Markup(Locale language) {
    this.language = language;
  }

  public void heading(String text) {
    element("h2", "", text);
  }

  public void paragraph(String text) {
    element("p", "", text.strip());
  }

  public void list(List<String> items) {
    if (!items.isEmpty()) {
      body.append("<ul>");
      items.forEach(item -> element("li", "", item));
      body.append("</ul>\n");
    }
  }

  public void sql(String sql) {
    body.append("<section class=\"card\">");
    element("h3", "", "SQL");
    element("pre", "", sql.strip());
    body.append("</section>\n");
  }

  public void caveats(List<String> caveats) {
    if (!caveats.isEmpty()) {
      body.append("<aside>");
      element("h3", "", Phrases.CAVEATS.in(language));
      list(caveats);
      body.append("</aside>\n");
    }
  }

  public void table(QueryResult result) {
    body.append("<section class=\"card\">");
    rows(result);
    body.append("</section>\n");
  }

  /** Without scripts the table shows, whatever the type. */
  public void chart(Chart given, boolean keepsTable) {
    Chart chart = given.withLanguage(language);
    List<ChartType> types =
        Stream.concat(Stream.of(chart.type()), chart.alternatives().stream()).sorted().toList();
    body.append("<section class=\"card chart").append(keepsTable ? " keeps-table" : "");
    body.append("\" data-failure=\"").append(Phrases.NOT_DRAWN.in(language)).append("\"><header>");
    element("h3", "", chart.title());
    if (types.size() > 1) {
      drawn = true;
      body.append("<div role=\"group\" hidden aria-label=\"");
      body.append(Phrases.CHART_TYPE.in(language)).append("\">");
      types.forEach(type -> button(chart.withTitle("").as(type), type == chart.type()));
      body.append("</div>");
    }
    body.append("</header><div class=\"plot\" hidden></div><p class=\"note\" hidden></p>");
    rows(chart.data());
    body.append("</section>\n");
  }

  private void button(Chart chart, boolean pressed) {
    // Single quotes around the JSON spare escaping its many double ones.
    String spec = escape(chart.toVegaLite().orElse("")).replace("&quot;", "\"");
    element(
        "button",
        " type=\"button\" value=\"%s\" aria-pressed=\"%s\" data-note=\"%s\" data-spec='%s'"
            .formatted(chart.type(), pressed, escape(String.join(" ", chart.notes())), spec),
        Phrases.name(chart.type()).in(language));
  }

  private void rows(QueryResult result) {
    List<List<@Nullable Object>> rows =
        result.rows().subList(0, Math.min(result.rows().size(), MAX_ROWS));
    int[] decimals =
        IntStream.range(0, result.columns().size()).map(i -> decimals(rows, i)).toArray();
    body.append("<div class=\"rows\"><div class=\"scroll\" tabindex=\"0\"><table><thead><tr>");
    for (int i = 0; i < decimals.length; i++) {
      element("th", decimals[i] < 0 ? "" : " class=\"number\"", result.columns().get(i).name());
    }
    body.append("</tr></thead><tbody>\n");
    for (List<@Nullable Object> row : rows) {
      body.append("<tr>");
      for (int i = 0; i < decimals.length; i++) {
        cell(row.get(i), decimals[i]);
      }
      body.append("</tr>\n");
    }
    body.append("</tbody></table></div>");
    element("p", " class=\"count\"", count(result, rows.size()).in(language));
    body.append("</div>");
  }

  private void cell(@Nullable Object value, int decimals) {
    String text = ValueText.of(value);
    if (value instanceof Number number
        && Double.isFinite(number.doubleValue())
        && decimals > 0
        && decimals <= MAX_PADDED_DECIMALS) {
      text = new BigDecimal(text).setScale(decimals).toPlainString();
    }
    String classes = ((decimals < 0 ? "" : "number") + (value == null ? " null" : "")).strip();
    element("td", classes.isEmpty() ? "" : " class=\"" + classes + "\"", text);
  }

  /** The most decimals in a column of numbers, or -1 for any other column. */
  private static int decimals(List<List<@Nullable Object>> rows, int column) {
    int most = -1;
    for (List<@Nullable Object> row : rows) {
      Object value = row.get(column);
      if (value instanceof Number) {
        String text = ValueText.of(value);
        most = Math.max(most, text.contains(".") ? text.length() - text.indexOf('.') - 1 : 0);
      } else if (value != null) {
        return -1;
      }
    }
    return most;
  }

  private static Wording count(QueryResult result, int shown) {
    if (result.isTruncated()) {
      return Phrases.MORE_ROWS.with(Numbers.text(shown));
    }
    if (shown < result.rows().size()) {
      return Phrases.FIRST_ROWS.with(Numbers.text(shown), Numbers.text(result.rows().size()));
    }
    return shown == 1 ? Phrases.ONE_ROW : Phrases.ROWS.with(Numbers.text(shown));
  }

  private void element(String tag, String attributes, String text) {
    body.append('<').append(tag).append(attributes).append('>').append(escape(text));
    body.append("</").append(tag).append('>');
  }

  /** The bundled libraries, after their licences. */
  public static String vega() {
    return String.join(
        "\n",
        "/*\n" + resource("vega/LICENSES.txt") + "*/",
        resource("vega/vega.min.js"),
        resource("vega/vega-lite.min.js"),
        resource("vega/vega-interpreter.js"));
  }

  public String document(String title) {
    String style = resource("page.css");
    String script = drawn ? vega() + "\n" + resource("page.js") : "";
    return """
        <!DOCTYPE html>
        <html lang="%s">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; \
        style-src %s; base-uri 'none'; form-action 'none'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s</title>
        <style>%s</style>
        </head>
        <body>
        <main>
        <h1>%4$s</h1>
        %s</main>
        %s</body>
        </html>
        """
        .formatted(
            Wording.isChinese(language) ? "zh-CN" : "en",
            drawn ? hash(script) : "'none'",
            hash(style),
            escape(title),
            style,
            body,
            drawn ? "<script>" + script + "</script>\n" : "");
  }

  private static String escape(String text) {
    StringBuilder safe = new StringBuilder(text.length() + 16);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> safe.append("&amp;");
        case '<' -> safe.append("&lt;");
        case '>' -> safe.append("&gt;");
        case '"' -> safe.append("&quot;");
        case '\'' -> safe.append("&#39;");
        case '\n', '\r', '\t' -> safe.append(c);
        // Unicode has a visible picture of each control character.
        default -> safe.append(c < ' ' ? (char) ('␀' + c) : c);
      }
    }
    return safe.toString();
  }

  private static String hash(String text) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  /** Browsers hash a script after they have made its line ends LF. */
  private static String resource(String name) {
    return Bundled.text(Markup.class.getResourceAsStream(name)).replace("\r\n", "\n");
  }
}
