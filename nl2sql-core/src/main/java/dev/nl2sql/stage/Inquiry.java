package dev.nl2sql.stage;

import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.view.UserView;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A question as every stage gets it: with its asker's view, its time and its model. Immutable. */
public final class Inquiry {
  private final Question question;
  private final UserView view;
  private final ZonedDateTime now;
  private final @Nullable LanguageModel model;
  private final boolean mayClarify;

  private Inquiry(
      Question question,
      UserView view,
      ZonedDateTime now,
      @Nullable LanguageModel model,
      boolean mayClarify) {
    this.question = question;
    this.view = view;
    this.now = now;
    this.model = model;
    this.mayClarify = mayClarify;
  }

  /** Returns an inquiry that has no model and may be met with a clarifying question. */
  public static Inquiry of(Question question, UserView view, ZonedDateTime now) {
    return new Inquiry(question, view, now, null, true);
  }

  /** Returns this inquiry with another {@link #question()}. */
  public Inquiry withQuestion(Question question) {
    return new Inquiry(question, view, now, model, mayClarify);
  }

  /** Returns this inquiry with a {@link #model()}. */
  public Inquiry withModel(LanguageModel model) {
    return new Inquiry(question, view, now, model, mayClarify);
  }

  /** Returns this inquiry with another {@link #mayClarify()}. */
  public Inquiry withMayClarify(boolean mayClarify) {
    return new Inquiry(question, view, now, model, mayClarify);
  }

  /** The message and the conversation before it. Both are untrusted text. */
  public Question question() {
    return question;
  }

  /** What the asker may see. */
  public UserView view() {
    return view;
  }

  /** When the question was asked, in its zone. */
  public ZonedDateTime now() {
    return now;
  }

  /** The language to reply in: the question's own setting, or else the one it is written in. */
  public Locale language() {
    return Languages.of(question);
  }

  /**
   * The model of the stage that calls it, with this question's budget, standbys and events applied.
   * It is absent when none is set up, and while generators that use no model have their turn.
   */
  public Optional<LanguageModel> model() {
    return Optional.ofNullable(model);
  }

  /** False once the rounds of clarification are used up: then take the likeliest reading. */
  public boolean mayClarify() {
    return mayClarify;
  }
}
