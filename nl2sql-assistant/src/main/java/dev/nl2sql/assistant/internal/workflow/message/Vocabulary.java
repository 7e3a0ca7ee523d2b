package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one user's metrics are called. */
public final class Vocabulary {
  /** People say "orders" for an order count. */
  private static final Pattern AFFIX =
      Pattern.compile(
          "(?i)^(?:total|num|number[ _]of)[ _]|[ _](?:count|amount|total)$|(?<=\\p{IsHan}{2})(?:金额|数量|次数|[数量额])$");

  private final List<Subject> subjects;
  private final Map<Phrase, List<Subject>> names = new LinkedHashMap<>();
  private final Map<Phrase, List<Subject>> stems = new LinkedHashMap<>();

  /** Reads the datasets with the given names, or all if there are none. */
  public Vocabulary(UserView view, List<String> datasets) {
    List<Phrase> wanted = datasets.stream().map(Phrase::of).toList();
    subjects =
        Subject.allOf(
            view.semantics().outline().stream()
                .filter(
                    dataset ->
                        wanted.isEmpty()
                            || !Collections.disjoint(
                                wanted, phrases(dataset.name(), dataset.aliases())))
                .toList());
    for (Subject subject : subjects) {
      phrases(subject.name(), subject.metric().aliases())
          .forEach(name -> add(names, name, subject));
      Stream.concat(Stream.of(subject.name()), subject.metric().aliases().stream())
          .forEach(name -> add(stems, Phrase.of(AFFIX.matcher(name).replaceAll("")), subject));
    }
    for (Term term : view.knowledge().terms()) {
      List<Subject> named = names.getOrDefault(Phrase.of(term.name()), List.of());
      if (!named.isEmpty()) {
        term.synonyms().forEach(synonym -> names.putIfAbsent(Phrase.of(synonym), named));
      }
    }
  }

  private static void add(Map<Phrase, List<Subject>> index, Phrase name, Subject subject) {
    index.computeIfAbsent(name, unused -> new ArrayList<>()).add(subject);
  }

  static List<Phrase> phrases(String name, List<String> aliases) {
    return Stream.concat(Stream.of(name), aliases.stream()).map(Phrase::of).distinct().toList();
  }

  public List<Subject> subjects() {
    return subjects;
  }

  /** The metric with a name or alias, which may follow its dataset's name and a dot. */
  public Optional<Subject> metric(String written) {
    Phrase name = Phrase.of(written);
    return subjects.stream()
        .filter(
            subject ->
                written.contains(".")
                    && name.equals(Phrase.of(subject.dataset().name() + " " + subject.name())))
        .findFirst()
        .or(
            () ->
                names.getOrDefault(name, stems.getOrDefault(name, List.of())).stream().findFirst());
  }

  Map<Phrase, List<Subject>> names() {
    return names;
  }

  Map<Phrase, List<Subject>> stems() {
    return stems;
  }
}
