package dev.nl2sql.assistant.chart;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.assistant.internal.chart.Markup;
import dev.nl2sql.assistant.internal.chart.Phrases;
import dev.nl2sql.assistant.internal.chart.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A web page of text, charts and tables in one file. Immutable and thread-safe.
 *
 * <p>The page loads nothing, and its Content-Security-Policy allows only its own scripts and style.
 * All text is shown as text. A page with a chart embeds Vega, about 800 kB. A table shows its first
 * 5,000 rows, and says so if there are more.
 */
public final class HtmlPage {
  private final String html;

  private HtmlPage(String html) {
    this.html = html;
  }

  /** Returns the page of one question, with the chart that the rules choose. */
  public static HtmlPage of(String question, Answer answer) {
    Builder page = builder(question);
    return answer
        .result()
        .map(result -> page.answer(answer, Chart.of(result, question)))
        .orElseGet(() -> page.answer(answer))
        .build();
  }

  /** Starts a page under a title, such as the question. Its language is that of the title. */
  public static Builder builder(String title) {
    return new Builder(title);
  }

  /**
   * Returns the script with which a page of your own can draw {@link Chart#toVegaLite()} offline.
   * It defines the globals {@code vega} and {@code vegaLite}, and {@code
   * vega.expressionInterpreter} for pages that forbid {@code eval}. It is about 800 kB, and is read
   * anew at each call.
   */
  public static String chartScript() {
    return Markup.vega();
  }

  /** The whole document, to be sent or saved as UTF-8. */
  public String toHtml() {
    return html;
  }

  /**
   * Saves the page. An existing file is replaced in one step, and stays as it was on failure.
   *
   * @throws IOException also if the path names a folder, a device or a read-only file
   */
  public void writeTo(Path file) throws IOException {
    WholeFile.write(file, html);
  }

  /** Builds an {@link HtmlPage}, whose parts stand in the order of the calls. Not thread-safe. */
  public static final class Builder {
    private final String title;
    private final List<Consumer<Markup>> parts = new ArrayList<>();
    private Locale language;

    private Builder(String title) {
      this.title = requireNonNull(title, "title");
      this.language = Phrases.language(title);
    }

    /** Sets the language of the page's own words and its charts: Chinese, or otherwise English. */
    public Builder language(Locale language) {
      this.language = requireNonNull(language, "language");
      return this;
    }

    /** Adds a heading. */
    public Builder heading(String text) {
      requireNonNull(text, "text");
      return add(page -> page.heading(text));
    }

    /** Adds plain text, with its line breaks kept. Blank text adds nothing. */
    public Builder paragraph(String text) {
      return text.isBlank() ? this : add(page -> page.paragraph(text));
    }

    /** Adds a bulleted list. */
    public Builder list(List<String> items) {
      List<String> copy = List.copyOf(items);
      return add(page -> page.list(copy));
    }

    /** Adds a chart that the reader can switch to its alternatives, the table among them. */
    public Builder chart(Chart chart) {
      requireNonNull(chart, "chart");
      return add(page -> page.chart(chart, false));
    }

    /** Adds a table. */
    public Builder table(QueryResult result) {
      requireNonNull(result, "result");
      return add(page -> page.table(result));
    }

    /** Adds SQL under its own heading. */
    public Builder sql(String sql) {
      requireNonNull(sql, "sql");
      return add(page -> page.sql(sql));
    }

    /** Adds a box of what to know before relying on the page. An empty list adds nothing. */
    public Builder caveats(List<String> caveats) {
      List<String> copy = List.copyOf(caveats);
      return add(page -> page.caveats(copy));
    }

    /**
     * Adds an answer without a chart: the query in words, or why there is no result; the caveats
     * and warnings; the table; and the SQL before permissions.
     */
    public Builder answer(Answer answer) {
      introduce(answer);
      answer.result().ifPresent(this::table);
      answer.sql().ifPresent(this::sql);
      return this;
    }

    /** Adds an answer with a chart of its result above the table. */
    public Builder answer(Answer answer, Chart chart) {
      requireNonNull(chart, "chart");
      introduce(answer);
      add(page -> page.chart(chart, true));
      answer.sql().ifPresent(this::sql);
      return this;
    }

    private void introduce(Answer answer) {
      Reasons reasons = answer.reasons();
      paragraph(reasons.explanation().isBlank() ? reasons.description() : reasons.explanation());
      answer.problem().ifPresent(problem -> paragraph(problem.message()));
      answer.clarification().ifPresent(asked -> paragraph(asked.question()).list(asked.options()));
      caveats(
          Stream.concat(
                  reasons.caveats().stream(), answer.warnings().stream().map(Problem::message))
              .distinct()
              .toList());
    }

    private Builder add(Consumer<Markup> part) {
      parts.add(part);
      return this;
    }

    /** Returns the page. */
    public HtmlPage build() {
      Markup page = new Markup(language);
      parts.forEach(part -> part.accept(page));
      return new HtmlPage(page.document(title));
    }
  }
}
