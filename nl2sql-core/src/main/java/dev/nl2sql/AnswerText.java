package dev.nl2sql;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Sets out all that an answer says about itself, one matter a line. */
final class AnswerText {
  private static final Wording TABLE = new Wording("Table %s: %s", "表 %s：%s");
  private static final Wording NOTE = new Wording("Note: %s", "注意：%s");
  private static final Wording AGREEMENT =
      new Wording("%s of %s candidates came to this answer.", "%2$s 个候选中有 %1$s 个得到此答案。");

  private AnswerText() {}

  static String of(Answer answer, Locale language) {
    Reasons reasons = answer.reasons();
    List<String> lines = new ArrayList<>();
    answer.problem().ifPresent(problem -> lines.add(problem.message()));
    answer.clarification().ifPresent(asked -> lines.add(asked.question()));
    lines.add(reasons.explanation());
    lines.add(reasons.description());
    reasons.tables().forEach((table, why) -> lines.add(TABLE.with(table.name(), why).in(language)));
    Stream.concat(answer.warnings().stream().map(Problem::message), reasons.caveats().stream())
        .distinct()
        .forEach(caveat -> lines.add(NOTE.with(caveat).in(language)));
    answer
        .vote()
        .filter(vote -> vote.count(Vote.Stance.AGREES) > 0)
        .map(vote -> AGREEMENT.with(vote.count(Vote.Stance.AGREES), vote.ballots().size()))
        .ifPresent(agreement -> lines.add(agreement.in(language)));
    lines.add(reasons.verdict());
    return lines.stream().filter(line -> !line.isBlank()).collect(joining("\n"));
  }
}
