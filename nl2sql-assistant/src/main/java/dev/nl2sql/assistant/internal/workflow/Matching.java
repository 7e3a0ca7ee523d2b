package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.assistant.Algorithm;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.data.Queries;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.message.Cover;
import dev.nl2sql.assistant.internal.workflow.message.Earlier;
import dev.nl2sql.assistant.internal.workflow.message.Message;
import dev.nl2sql.assistant.internal.workflow.message.Vocabulary;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the first workflow that covers a message, given the conversation before it. */
final class Matching {
  /** A message that only changes what the last one was about. */
  private static final Pattern WHAT_ABOUT =
      Pattern.compile("(?is)\\s*(?:(?:and|what about|how about)\\b.*|.*呢\\s*[?？]?\\s*)");

  private static final int MAX_VALUE_WORDS = 8;
  private static final String IT = "(?:it|that|this)\\b(?! (?:week|month|quarter|year))";
  private static final Pattern POINTS_BACK = Pattern.compile("(?i)\\b" + IT + "|它");

  /** "Is that unusual?" is about the last reply, though "Is anything unusual?" is not. */
  private static final Pattern IS_IT =
      Pattern.compile("(?i)\\b(?:is|was|does|in|about) " + IT + "|它|^\\s*[这那](?![一个]?[周月季年])");

  /** A workflow, and the message that it covers. */
  record Match(
      Definition workflow, Vocabulary vocabulary, Message message, Cover.Fit fit, Focus focus) {}

  private final Collection<Definition> workflows;
  private final Request request;
  private final LocalDate today;

  Matching(Collection<Definition> workflows, Request request) {
    this.workflows = workflows;
    this.request = request;
    this.today = request.now().toLocalDate();
  }

  static Vocabulary vocabulary(Request request) {
    return new Vocabulary(request.session().view(), request.question().datasets());
  }

  Optional<Match> find() {
    String text = request.text();
    Optional<Turn> again =
        request
            .history()
            .last()
            .filter(turn -> turn.took(Route.ANALYSIS) && WHAT_ABOUT.matcher(text).matches());
    if (again.isEmpty()
        && workflows.stream()
            .flatMap(each -> each.covers().stream())
            .noneMatch(cover -> cover.mayFit(text))) {
      return Optional.empty();
    }
    Vocabulary vocabulary = vocabulary(request);
    Optional<Focus> earlier = Earlier.focus(request.history().turns(), vocabulary, today);
    Message message = new Message(text, vocabulary, today, earlier.flatMap(Focus::subject));
    return first(text, message, vocabulary, earlier)
        .or(() -> again.flatMap(turn -> repeated(turn, message, vocabulary, earlier)));
  }

  /** The last turn's workflow, about what the message puts in place of the earlier focus. */
  private Optional<Match> repeated(
      Turn turn, Message message, Vocabulary vocabulary, Optional<Focus> earlier) {
    Focus said =
        earlier
            .flatMap(Focus::subject)
            .flatMap(about -> understood(message, about))
            .orElse(Focus.NONE);
    if (earlier.isEmpty() || said.describe().isEmpty()) {
      return Optional.empty();
    }
    Message before = new Message(Earlier.words(turn), vocabulary, today, Optional.empty());
    return first(Earlier.words(turn), before, vocabulary, earlier)
        .map(
            last ->
                new Match(
                    last.workflow(),
                    vocabulary,
                    message,
                    new Cover.Fit(new BitSet(), true, last.fit().wording()),
                    Earlier.over(said, last.focus().in(earlier.get().segment()))));
  }

  /** What a short message is about, if each of its words is known or is a stored value. */
  private Optional<Focus> understood(Message message, Subject about) {
    Focus said = message.focus();
    BitSet unread = message.unread(new BitSet());
    if (!unread.isEmpty() && unread.cardinality() <= MAX_VALUE_WORDS) {
      try {
        Queries queries = new Queries(request.session());
        said =
            said.in(message.lookUp(queries, said.subject().orElse(about), said.segment(), unread));
      } catch (Halt cannotBeRead) {
        return Optional.empty();
      }
    }
    return unread.isEmpty() ? Optional.of(said) : Optional.empty();
  }

  private Optional<Match> first(
      String text, Message message, Vocabulary vocabulary, Optional<Focus> earlier) {
    boolean hasSeries = vocabulary.subjects().stream().anyMatch(each -> each.date().isPresent());
    boolean aboutEarlier =
        message.focus().subjects().isEmpty()
            && !request.history().turns().isEmpty()
            && IS_IT.matcher(text).find();
    for (Definition workflow : workflows) {
      if (!hasSeries && !workflow.algorithms().isEmpty()) {
        continue;
      }
      for (Cover cover : workflow.covers()) {
        Cover.Fit fit = cover.fit(message).orElse(null);
        if (fit == null) {
          continue;
        }
        if (!fit.needsMetric() && !(aboutEarlier && workflow.needsToBeToldAMetric())) {
          return Optional.of(new Match(workflow, vocabulary, message, fit, message.focus()));
        } else if (earlier.isPresent()
            && (POINTS_BACK.matcher(text).find() || fit.unread().isEmpty())) {
          Focus focus = Earlier.over(message.focus(), carried(earlier.get(), workflow));
          Cover.Fit completed = new Cover.Fit(fit.unread(), true, fit.wording());
          return Optional.of(new Match(workflow, vocabulary, message, completed, focus));
        }
      }
    }
    return Optional.empty();
  }

  /** A forecast is not about the past, nor anything else about the future. */
  private Focus carried(Focus before, Definition workflow) {
    boolean ahead = workflow.algorithms().contains(Algorithm.FORECAST);
    Optional<Span> period =
        before
            .period()
            .filter(span -> ahead ? !span.last().isBefore(today) : span.first().isBefore(today))
            .filter(span -> !workflow.algorithms().contains(Algorithm.CORRELATION));
    return new Focus(before.subjects(), period, Optional.empty(), before.segment(), 0);
  }
}
