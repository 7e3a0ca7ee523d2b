package dev.nl2sql.cli.console;

import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Stage;
import dev.nl2sql.assistant.ReplyProgress;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelRequest;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Says on standard error what is going on. On a terminal, each step replaces the one before. */
public final class Progress implements Listener {
  private static final String ERASE_LINE = "\r\033[K";

  private final Console console;
  private final boolean showPrompts;
  private final Set<String> questions = new HashSet<>();
  private boolean showStages;
  private boolean lineShown;
  private String lastStage = "";

  public Progress(Console console, boolean showPrompts) {
    this.console = console;
    this.showPrompts = showPrompts;
  }

  /** Reports the stages of the work, and leaves the line free for its result. */
  public <T> T during(Supplier<T> work) {
    setShowStages(true);
    try {
      return work.get();
    } finally {
      setShowStages(false);
    }
  }

  /** Shows a passing state, on a terminal only. */
  public synchronized void show(String state) {
    if (console.isTerminal(Console.Stream.ERR)) {
      console.err().print(ERASE_LINE + state + "...");
      console.err().flush();
      lineShown = true;
    }
  }

  public synchronized void erase() {
    if (lineShown) {
      console.err().print(ERASE_LINE);
      console.err().flush();
      lineShown = false;
    }
  }

  /** Shows a state that a log should keep too. */
  public void report(String state) {
    if (console.isTerminal(Console.Stream.ERR)) {
      show(state);
    } else {
      console.tell(state + "...");
    }
  }

  @Override
  public synchronized void onEvent(Event event) {
    // An analysis runs dozens of queries of its own, whose stages would say nothing.
    if (event instanceof Event.Started call && call.question().isPresent()) {
      questions.add(call.answerId());
      lastStage = "";
    } else if (event instanceof Event.Finished) {
      questions.remove(event.answerId());
    } else if (event instanceof Event.StageStarted started
        && showStages
        && questions.contains(started.answerId())) {
      reportStage(started);
    } else if (event instanceof ReplyProgress analysis) {
      report(Printable.line(analysis.finished().name()));
    } else if (event instanceof Event.ModelReplied called && showPrompts) {
      showCall(called.request(), "reply", called.reply().text());
    } else if (event instanceof Event.ModelFailed failed && showPrompts) {
      showCall(failed.request(), "failure", String.valueOf(failed.failure().getMessage()));
    }
  }

  /**
   * The rules and then the model each start a stage of the same name, as do parallel candidates.
   */
  private void reportStage(Event.StageStarted started) {
    String stage =
        describe(started.stage())
            + (started.attempt() > 1 ? " (attempt " + started.attempt() + ")" : "");
    if (!stage.equals(lastStage)) {
      report(stage);
    }
    lastStage = stage;
  }

  private synchronized void setShowStages(boolean showStages) {
    this.showStages = showStages;
    erase();
  }

  private void showCall(ModelRequest request, String outcome, String text) {
    erase();
    for (Message message : request.messages()) {
      showPart(request, message.role().name().toLowerCase(Locale.ROOT), message.text());
    }
    showPart(request, outcome, text);
  }

  private void showPart(ModelRequest request, String part, String text) {
    console.tell("--- " + request.purpose() + ": " + part + " ---\n" + text);
  }

  private static String describe(Stage stage) {
    return switch (stage) {
      case INTENT -> "Reading the question";
      case RETRIEVAL -> "Choosing tables";
      case LINKING -> "Narrowing down tables and columns";
      case VOTE -> "Comparing the candidates";
      case GENERATION -> "Writing SQL";
      case VALIDATION -> "Checking the SQL";
      case EXECUTION -> "Running the query";
      case VERIFICATION -> "Checking the result";
    };
  }
}
