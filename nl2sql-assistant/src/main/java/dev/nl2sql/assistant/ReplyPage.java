package dev.nl2sql.assistant;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.internal.text.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The page of a reply. */
final class ReplyPage {
  private static final Wording SOURCES = new Wording("Sources", "来源");
  private static final Wording NEXT = new Wording("Ask next", "可以接着问");

  private ReplyPage() {}

  static HtmlPage of(String title, Reply reply) {
    HtmlPage.Builder page = HtmlPage.builder(title).language(reply.language());
    // An analysis may show one chart both in its conclusion and in the step that drew it.
    Set<Chart> shown = new HashSet<>(reply.charts());
    if (reply.route() == Route.QUERY && reply.answer().isPresent()) {
      Answer answer = reply.answer().get();
      reply.charts().stream()
          .findFirst()
          .ifPresentOrElse(chart -> page.answer(answer, chart), () -> page.answer(answer));
    } else {
      page.paragraph(reply.text());
      reply.clarification().ifPresent(asked -> page.list(asked.options()));
      page.caveats(reply.warnings().stream().map(Problem::message).distinct().toList());
      reply.charts().forEach(page::chart);
      reply.answer().flatMap(Answer::result).ifPresent(page::table);
    }
    if (!reply.links().isEmpty()) {
      page.list(reply.links().stream().map(link -> link.title() + ": " + link.url()).toList());
    }
    section(
        page, SOURCES.in(reply.language()), reply.sources().stream().map(Source::name).toList());
    steps(page, "", reply.steps(), shown);
    section(page, NEXT.in(reply.language()), reply.suggestions());
    return page.build();
  }

  private static void section(HtmlPage.Builder page, String heading, List<String> items) {
    if (!items.isEmpty()) {
      page.heading(heading).list(items);
    }
  }

  private static void steps(
      HtmlPage.Builder page, String within, List<ReplyStep> steps, Set<Chart> shown) {
    for (int i = 0; i < steps.size(); i++) {
      ReplyStep step = steps.get(i);
      String number = within + (i + 1) + ".";
      page.heading(number + " " + step.name()).paragraph(step.summary());
      step.problem().ifPresent(problem -> page.caveats(List.of(problem.message())));
      // A chart can be switched to its table.
      step.chart()
          .filter(shown::add)
          .ifPresentOrElse(page::chart, () -> step.table().ifPresent(page::table));
      step.sql().ifPresent(page::sql);
      steps(page, number, step.children(), shown);
    }
  }
}
