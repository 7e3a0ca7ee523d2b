package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.internal.text.Words;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that one user's metrics, fields, terms and tables go by. */
public final class Synonyms {
  private final List<List<String>> groups = new ArrayList<>();

  /**
   * One thing that a question is about.
   *
   * @param names the ways of saying it; a text that has all the words of one is about it
   */
  public record Topic(List<List<Keywords.Word>> names, double weight) {
    /** Whether a text is about this. */
    public boolean isIn(Keywords text) {
      return names.stream().anyMatch(text::hasAll);
    }
  }

  /** Collects the names. */
  public Synonyms(UserView view) {
    for (DatasetOutline dataset : view.semantics().outline()) {
      dataset.metrics().forEach(metric -> add(metric.name(), metric.aliases()));
      dataset.fields().forEach(field -> add(field.name(), field.aliases()));
      dataset.funnels().forEach(funnel -> add(funnel.name(), funnel.aliases()));
      add(dataset.name(), dataset.aliases());
      dataset.fields().forEach(field -> field.values().forEach(this::add));
    }
    view.knowledge().terms().forEach(term -> add(term.name(), term.synonyms()));
    view.knowledge().concepts().forEach(concept -> add(concept.name(), concept.aliases()));
    view.knowledge().tables().forEach(table -> add(table.table().name(), table.aliases()));
  }

  private void add(String name, List<String> aliases) {
    if (!aliases.isEmpty()) {
      groups.add(Stream.concat(Stream.of(name), aliases.stream()).toList());
    }
  }

  /** Returns a name, and the other names of whatever goes by it. */
  public List<String> of(String name) {
    String key = Keywords.key(name);
    return Stream.concat(
            Stream.of(name),
            groups.stream()
                .filter(group -> group.stream().map(Keywords::key).anyMatch(key::equals))
                .flatMap(List::stream))
        .distinct()
        .toList();
  }

  /** Splits a question into the declared names that it uses, longest first, and its other words. */
  public List<Topic> topics(String question) {
    return topics(question, question);
  }

  /** Like {@link #topics(String)}, but {@code noise} counts only as a part of a declared name. */
  public List<Topic> topics(String question, Pattern noise) {
    return topics(question, noise.matcher(question).replaceAll(" "));
  }

  private List<Topic> topics(String question, String rest) {
    Words asked = Words.of(question);
    List<String> used =
        groups.stream()
            .flatMap(List::stream)
            .distinct()
            .filter(name -> asked.contains(Words.of(name)))
            .sorted(Comparator.comparingInt(name -> -name.length()))
            .toList();
    List<Keywords.Word> left = new ArrayList<>(Keywords.telling(rest));
    List<Topic> topics = new ArrayList<>();
    for (String name : used) {
      if (left.removeIf(Keywords.of(name)::has)) {
        topics.add(new Topic(of(name).stream().map(Keywords::telling).toList(), 1));
      }
    }
    // A lone Chinese character that is left over is mostly grammar.
    left.removeIf(word -> word.weight() < 0.5);
    left.forEach(word -> topics.add(new Topic(List.of(List.of(word)), word.weight())));
    return topics;
  }
}
