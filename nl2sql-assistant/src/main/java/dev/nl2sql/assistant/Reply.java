package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import dev.nl2sql.Usage;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.HtmlPage;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Assistant} says to one message, with its work shown. Immutable and thread-safe.
 */
public final class Reply {
  /** How a message ended. The set is closed, so a switch needs no default. */
  public enum Status {
    /** The text answers it. */
    ANSWERED,
    /** The assistant waits for an answer or an approval: see {@link Reply#clarification()}. */
    NEEDS_CLARIFICATION,
    /** It is not allowed, or cannot be answered from what is known: the problem says which. */
    REFUSED,
    /** Something went wrong: the problem says what. */
    FAILED
  }

  private final Route route;
  private final Status status;
  private final String text;
  private final Locale language;
  private final @Nullable Answer answer;
  private final List<Chart> charts;
  private final List<ReplyStep> steps;
  private final List<Source> sources;
  private final List<Link> links;
  private final List<String> suggestions;
  private final @Nullable Clarification clarification;
  private final @Nullable Approval approval;
  private final @Nullable Problem problem;
  private final List<Problem> warnings;
  private final Usage usage;
  private final Dialogue dialogue;

  private Reply(Builder builder) {
    route = builder.route;
    status = builder.status;
    text = builder.text;
    language = builder.language;
    answer = builder.answer;
    charts = builder.charts;
    steps = builder.steps;
    sources = builder.sources;
    links = builder.links;
    suggestions = builder.suggestions;
    clarification = builder.clarification;
    approval = builder.approval;
    problem = builder.problem;
    warnings = builder.warnings;
    usage = builder.usage;
    dialogue = builder.dialogue;
  }

  /** Starts a reply of your own making, as for a test. */
  public static Builder builder(Route route, Status status) {
    return new Builder(route, status);
  }

  /** Starts a copy. */
  public Builder toBuilder() {
    Builder copy = new Builder(route, status);
    copy.text = text;
    copy.language = language;
    copy.answer = answer;
    copy.charts = charts;
    copy.steps = steps;
    copy.sources = sources;
    copy.links = links;
    copy.suggestions = suggestions;
    copy.clarification = clarification;
    copy.approval = approval;
    copy.problem = problem;
    copy.warnings = warnings;
    copy.usage = usage;
    copy.dialogue = dialogue;
    return copy;
  }

  /** The route that the message took; while the router asks back, the likeliest. */
  public Route route() {
    return route;
  }

  /** How the message ended. */
  public Status status() {
    return status;
  }

  /** Plain text for the asker. Its wording may change between releases. */
  public String text() {
    return text;
  }

  /** The language of the text. */
  public Locale language() {
    return language;
  }

  /** The answer to a query, with its SQL and rows. */
  public Optional<Answer> answer() {
    return Optional.ofNullable(answer);
  }

  /** The charts to show with the text, the most telling first. */
  public List<Chart> charts() {
    return charts;
  }

  /** The steps of an analysis, in order. */
  public List<ReplyStep> steps() {
    return steps;
  }

  /** What the text rests on. */
  public List<Source> sources() {
    return sources;
  }

  /** The places that are recommended, best first. */
  public List<Link> links() {
    return links;
  }

  /** Messages that the asker might send next. */
  public List<String> suggestions() {
    return suggestions;
  }

  /** The question that the next message should answer. */
  public Optional<Clarification> clarification() {
    return Optional.ofNullable(clarification);
  }

  /** The call that the {@link #clarification()} asks the user to approve, if it does. */
  public Optional<Approval> approval() {
    return Optional.ofNullable(approval);
  }

  /** Why the message was refused or failed. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  /** What to know before relying on the reply. */
  public List<Problem> warnings() {
    return warnings;
  }

  /** What all model calls for the message cost, the router's too. */
  public Usage usage() {
    return usage;
  }

  /** The conversation up to and with this reply, to send with the next message. */
  public Dialogue dialogue() {
    return dialogue;
  }

  /**
   * Returns one line of JSON, without the dialogue. It has {@code route}, {@code text} and the
   * other parts of this reply, beside the fields of {@link Answer#toJson()} if there is an answer.
   * Like that, it has the SQL and each problem's detail for developers, so choose among the parts
   * for a public page.
   */
  public String toJson() {
    return ReplyJson.write(this);
  }

  /** Returns a page with the text, charts, sources and steps, under a title such as the message. */
  public HtmlPage toPage(String title) {
    return ReplyPage.of(title, this);
  }

  /** Leaves out the text, so that logging a reply shows no data. */
  @Override
  public String toString() {
    return "Reply[" + route + ", " + status + (problem == null ? "" : ", " + problem) + "]";
  }

  /** Builds a {@link Reply}. Not thread-safe. */
  public static final class Builder {
    private final Route route;
    private final Status status;
    private String text = "";
    private Locale language = Locale.ENGLISH;
    private @Nullable Answer answer;
    private List<Chart> charts = List.of();
    private List<ReplyStep> steps = List.of();
    private List<Source> sources = List.of();
    private List<Link> links = List.of();
    private List<String> suggestions = List.of();
    private @Nullable Clarification clarification;
    private @Nullable Approval approval;
    private @Nullable Problem problem;
    private List<Problem> warnings = List.of();
    private Usage usage = Usage.none();
    private Dialogue dialogue = Dialogue.empty();

    private Builder(Route route, Status status) {
      this.route = requireNonNull(route, "route");
      this.status = requireNonNull(status, "status");
    }

    /** Sets {@link Reply#text()}. */
    public Builder text(String text) {
      this.text = requireNonNull(text, "text");
      return this;
    }

    /** Sets {@link Reply#language()}. */
    public Builder language(Locale language) {
      this.language = requireNonNull(language, "language");
      return this;
    }

    /** Sets {@link Reply#answer()}. */
    public Builder answer(Answer answer) {
      this.answer = requireNonNull(answer, "answer");
      return this;
    }

    /** Sets {@link Reply#charts()}. */
    public Builder charts(List<Chart> charts) {
      this.charts = List.copyOf(charts);
      return this;
    }

    /** Sets {@link Reply#steps()}. */
    public Builder steps(List<ReplyStep> steps) {
      this.steps = List.copyOf(steps);
      return this;
    }

    /** Sets {@link Reply#sources()}. */
    public Builder sources(List<Source> sources) {
      this.sources = List.copyOf(sources);
      return this;
    }

    /** Sets {@link Reply#links()}. */
    public Builder links(List<Link> links) {
      this.links = List.copyOf(links);
      return this;
    }

    /** Sets {@link Reply#suggestions()}. */
    public Builder suggestions(List<String> suggestions) {
      this.suggestions = List.copyOf(suggestions);
      return this;
    }

    /** Sets {@link Reply#approval()}. */
    public Builder approval(Approval approval) {
      this.approval = requireNonNull(approval, "approval");
      return this;
    }

    /** Sets {@link Reply#clarification()}. */
    public Builder clarification(Clarification clarification) {
      this.clarification = requireNonNull(clarification, "clarification");
      return this;
    }

    /** Sets {@link Reply#problem()}. */
    public Builder problem(Problem problem) {
      this.problem = requireNonNull(problem, "problem");
      return this;
    }

    /** Sets {@link Reply#warnings()}. */
    public Builder warnings(List<Problem> warnings) {
      this.warnings = List.copyOf(warnings);
      return this;
    }

    /** Sets {@link Reply#usage()}. */
    public Builder usage(Usage usage) {
      this.usage = requireNonNull(usage, "usage");
      return this;
    }

    /** Sets {@link Reply#dialogue()}. */
    public Builder dialogue(Dialogue dialogue) {
      this.dialogue = requireNonNull(dialogue, "dialogue");
      return this;
    }

    /** Returns the reply. */
    public Reply build() {
      return new Reply(this);
    }
  }
}
