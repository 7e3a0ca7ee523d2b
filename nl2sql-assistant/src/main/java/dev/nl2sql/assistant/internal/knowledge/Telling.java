package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An answer, and what it rests on. */
record Telling(String text, List<Source> sources) {
  private static final int MAX_FACTS = 5;

  /** Tells each of the facts in full. Empty if there are none. */
  static Optional<Telling> of(List<Fact> facts, Voice voice) {
    List<Fact> told = facts.stream().distinct().limit(MAX_FACTS).toList();
    long left = facts.stream().distinct().count() - told.size();
    String text =
        told.stream()
                .collect(groupingBy(Telling::subject, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> paragraph(same, voice))
                .collect(joining("\n\n"))
            + (left == 0 ? "" : voice.say("\n\n… and %s more.", "\n\n……另有 %s 个。", left));
    return told.isEmpty()
        ? Optional.empty()
        : Optional.of(new Telling(text, told.stream().map(Fact::source).toList()));
  }

  /** A term and the metric of its name are one thing to a reader. */
  private static String subject(Fact fact) {
    return (fact.kind().equals("term") ? "metric" : fact.kind()) + " " + Keywords.key(fact.title());
  }

  private static String paragraph(List<Fact> same, Voice voice) {
    String text = voice.sentences(same.stream().map(Fact::text).distinct().toList());
    List<String> aliases =
        same.stream().flatMap(fact -> fact.names().stream().skip(1)).distinct().toList();
    return Stream.concat(
            Stream.of(
                voice.labelled(same.get(0).title(), text),
                voice.aboutSome("Also called %s.", "也称：%s。", aliases)),
            same.stream().map(Fact::more))
        .filter(line -> !line.isEmpty())
        .distinct()
        .collect(joining("\n"));
  }

  Reply.Builder reply() {
    return Reply.builder(Route.KNOWLEDGE, Reply.Status.ANSWERED).text(text).sources(sources);
  }
}
