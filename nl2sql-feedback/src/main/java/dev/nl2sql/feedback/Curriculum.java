package dev.nl2sql.feedback;

import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.User;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.view.Lesson;
import dev.nl2sql.view.Lessons;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What one tenant's entries teach, and whom. Immutable. */
final class Curriculum {
  private static final Pattern YEAR = Pattern.compile("(?<!\\d)(19|20)\\d\\d(?!\\d)");
  private static final Comparator<FeedbackEntry> LATEST_FIRST =
      Comparator.comparing((FeedbackEntry entry) -> entry.decidedAt().orElse(entry.givenAt()))
          .thenComparing(FeedbackEntry::id)
          .reversed();

  private final List<FeedbackEntry> entries;
  private final Lessons approved;
  private final Map<String, Lessons> byAuthor = new HashMap<>();

  Curriculum(List<FeedbackEntry> entries) {
    this.entries = entries.stream().sorted(LATEST_FIRST).toList();
    this.approved =
        Lessons.of(this.entries.stream().flatMap(entry -> approved(entry).stream()).toList());
    // Anonymous users cannot be told apart, so what one of them says would serve them all.
    this.entries.stream()
        .filter(entry -> !entry.author().isEmpty())
        .sorted(Comparator.comparing(FeedbackEntry::givenAt).reversed())
        .collect(groupingBy(FeedbackEntry::author))
        .forEach(
            (author, own) -> {
              if (own.stream().anyMatch(Curriculum::isPending)) {
                byAuthor.put(author, pending(own).plus(approved));
              }
            });
  }

  List<FeedbackEntry> entries() {
    return entries;
  }

  Lessons approved() {
    return approved;
  }

  Lessons lessonsOf(String author) {
    return byAuthor.getOrDefault(author, approved);
  }

  private static Optional<Lesson> approved(FeedbackEntry entry) {
    return entry
        .audience()
        .flatMap(
            audience ->
                dated(entry)
                    .map(
                        item ->
                            audience == Audience.EVERYONE
                                ? Lesson.shared(item)
                                : Lesson.writtenUnder(entry.origin().clearance(), item)));
  }

  /**
   * A thumb down takes back the author's earlier proposal of the same SQL for the same question,
   * whatever is then decided about the thumb.
   */
  private static Lessons pending(List<FeedbackEntry> latestFirst) {
    List<Lesson> lessons = new ArrayList<>();
    Set<List<String>> disowned = new HashSet<>();
    for (FeedbackEntry entry : latestFirst) {
      User named = User.named(entry.author());
      User author = entry.tenant().map(named::withTenant).orElse(named);
      if (isPending(entry)
          && !(entry.lesson().orElse(null) instanceof Example example
              && disowned.contains(key(example)))) {
        dated(entry)
            .ifPresent(
                item -> lessons.add(Lesson.ownedBy(author, entry.origin().clearance(), item)));
      }
      Feedback said = entry.feedback();
      if (said.rating().equals(Optional.of(Feedback.Rating.DOWN))) {
        said.question()
            .flatMap(question -> said.sql().map(sql -> Example.of(question, sql)))
            .ifPresent(example -> disowned.add(key(example)));
      }
    }
    return Lessons.of(lessons);
  }

  /** The dates in the SQL for "last month" are right only for the day on which it was written. */
  private static Optional<Item> dated(FeedbackEntry entry) {
    if (entry.lesson().orElse(null) instanceof Example example
        && YEAR.matcher(example.sql()).find()
        && !YEAR.matcher(example.question()).find()) {
      LocalDate day = LocalDate.ofInstant(entry.givenAt(), ZoneOffset.UTC);
      return Optional.of(Example.of(example.question(), "-- as of " + day + "\n" + example.sql()));
    }
    return entry.lesson();
  }

  private static boolean isPending(FeedbackEntry entry) {
    return entry.status() == FeedbackEntry.Status.PENDING;
  }

  private static List<String> key(Example example) {
    return List.of(example.id(), Texts.oneLine(example.sql()));
  }
}
