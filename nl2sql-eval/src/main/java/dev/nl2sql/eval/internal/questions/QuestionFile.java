package dev.nl2sql.eval.internal.questions;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Question;
import dev.nl2sql.eval.ScoringRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a question file holds.
 *
 * @param size its records, the bad ones included
 * @param faults a sentence for each bad one, with its line
 */
public record QuestionFile(
    Layout layout, ScoringRule rule, List<Case> cases, int size, List<String> faults) {

  public static QuestionFile read(Path path) {
    Layout layout = Layout.of(path);
    List<Line> lines = Lines.read(layout.file(), Lines.text(layout.file()), Field.QUESTION);
    if (lines.isEmpty()) {
      throw new ConfigurationException(layout.file() + ": the file holds no questions.");
    }
    ScoringRule rule =
        layout.rule(
            lines.stream().filter(line -> line.fault().isEmpty()).findFirst().orElse(lines.get(0)));
    Spider2Files companions = new Spider2Files(layout.folder());
    Map<String, Integer> lineOfId = new HashMap<>();
    List<Case> cases = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (int position = 0; position < lines.size(); position++) {
      Line line = lines.get(position);
      try {
        Case next = toCase(line, position, rule, companions);
        Integer earlier = lineOfId.putIfAbsent(next.id(), line.location().line());
        if (earlier != null) {
          throw line.location().error("line " + earlier + " has the id " + next.id() + " too.");
        }
        cases.add(next);
      } catch (ConfigurationException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    if (cases.isEmpty()) {
      throw new ConfigurationException("No question can be read. " + faults.get(0));
    }
    return new QuestionFile(layout, rule, List.copyOf(cases), lines.size(), List.copyOf(faults));
  }

  private static Case toCase(Line line, int position, ScoringRule rule, Spider2Files companions) {
    line.requireSound();
    String question = line.text(Field.QUESTION);
    if (question.isEmpty()) {
      throw line.location().error("there is no question.");
    }
    if (question.length() > Question.MAX_LENGTH) {
      throw line.location()
          .error("the question is longer than " + Question.MAX_LENGTH + " characters.");
    }
    String database = line.text(Field.DB);
    if (database.regionMatches(true, 0, "jdbc:", 0, 5)) {
      // It is not repeated, or saved with the run, because it may hold a password.
      throw line.location().error("db must be a name or a SQLite file, and this is a JDBC URL.");
    }
    String id = line.text(Field.ID);
    if (id.isEmpty()) {
      id = String.valueOf(rule == ScoringRule.STANDARD ? position + 1 : position);
    }
    return new Case(
        id,
        position,
        database,
        question,
        (line.text(Field.EVIDENCE) + "\n" + companions.document(line)).strip(),
        line.text(Field.CATEGORY),
        line.text(Field.DIALOGUE),
        gold(line, id, companions));
  }

  private static Gold gold(Line line, String id, Spider2Files companions) {
    List<String> queries = new ArrayList<>(line.texts(Field.GOLD));
    queries.addAll(line.texts(Field.ALTERNATIVES));
    queries.addAll(companions.queries(id));
    boolean refusal = !line.flag(Field.ANSWERABLE, true);
    if (refusal && !queries.isEmpty()) {
      throw line.location().error("the question is marked as not answerable, yet has gold SQL.");
    }
    List<String> tables =
        line.texts(Field.TABLES).stream()
            .flatMap(names -> Stream.of(names.split("[,;]", -1)))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList();
    return new Gold(List.copyOf(queries), companions.results(id), tables, refusal);
  }
}
