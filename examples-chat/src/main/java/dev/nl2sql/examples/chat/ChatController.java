package dev.nl2sql.examples.chat;

import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyProgress;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.feedback.Feedback;
import dev.nl2sql.feedback.FeedbackException;
import dev.nl2sql.feedback.FeedbackLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter;

/**
 * The page's calls. Those with a body take only JSON, which another site's page cannot send here.
 */
@RestController
class ChatController {
  /** A real application takes this from its sign-in, for each request. */
  static final User USER = User.named("ana").withRole("analyst");

  /** The browser keeps the dialogue, which grants nothing; the first message has none. */
  record Message(String text, @Nullable String dialogue) {
    Message {
      Assert.notNull(text, "A message needs its text.");
    }
  }

  /** The SQL is not trusted: it passes the guard and the policy before anything is learned. */
  record Thumb(String question, String sql, boolean up) {
    Thumb {
      Assert.notNull(question, "A thumb needs its question.");
      Assert.notNull(sql, "A thumb needs its SQL.");
    }
  }

  private final Nl2Sql nl2sql;
  private final Assistant assistant;
  private final FeedbackLoop feedback;

  ChatController(Nl2Sql nl2sql, Assistant assistant, FeedbackLoop feedback) {
    this.nl2sql = nl2sql;
    this.assistant = assistant;
    this.feedback = feedback;
  }

  /** The Vega that the assistant bundles, so that the page needs no internet. */
  @GetMapping(path = "/vega.js", produces = "text/javascript;charset=UTF-8")
  ResponseEntity<String> vega() {
    return ResponseEntity.ok()
        .cacheControl(CacheControl.maxAge(Duration.ofHours(1)))
        .body(HtmlPage.chartScript());
  }

  @GetMapping("/suggestions")
  List<String> suggestions(Locale language) {
    return assistant.forUser(USER).suggestions(language);
  }

  /** Streams lines of JSON: any number with a {@code stage} or a {@code step}, then the reply. */
  @PostMapping(path = "/messages", consumes = MediaType.APPLICATION_JSON_VALUE)
  ResponseEntity<ResponseBodyEmitter> reply(@RequestBody Message message) {
    String before = message.dialogue();
    Dialogue dialogue = before == null ? Dialogue.empty() : Dialogue.fromJson(before);
    ResponseBodyEmitter lines = new ResponseBodyEmitter();
    Question question =
        Question.of(message.text())
            .withListener(
                event -> {
                  if (event instanceof Event.StageStarted started) {
                    send(lines, Map.of("stage", started.stage()));
                  } else if (event instanceof ReplyProgress progress) {
                    send(lines, Map.of("step", progress.finished().summary()));
                  }
                });
    CompletableFuture<Reply> reply = assistant.forUser(USER).replyAsync(question, dialogue);

    // Once the browser is found to be gone, this stops the model call or query under way.
    lines.onCompletion(() -> reply.cancel(true));
    var unused =
        reply
            .thenAccept(done -> send(lines, Map.of("reply", ReplyView.of(done))))
            .whenComplete(
                (sent, failure) -> {
                  if (failure == null || reply.isCancelled()) {
                    lines.complete();
                  } else {
                    lines.completeWithError(failure);
                  }
                });
    return ResponseEntity.ok().contentType(MediaType.APPLICATION_NDJSON).body(lines);
  }

  @PostMapping(path = "/thumbs", consumes = MediaType.APPLICATION_JSON_VALUE)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void rate(@RequestBody Thumb thumb) {
    Feedback about = Feedback.on(thumb.question(), thumb.sql());
    feedback.give(nl2sql.forUser(USER), thumb.up() ? about.thumbsUp() : about.thumbsDown());
  }

  @ExceptionHandler
  ProblemDetail refuse(IllegalArgumentException mistake) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, mistake.getMessage());
  }

  @ExceptionHandler
  ProblemDetail refuse(FeedbackException failure) {
    return switch (failure.kind()) {
      case INVALID, TOO_MANY ->
          ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, failure.getMessage());
      default -> throw failure;
    };
  }

  private static void send(ResponseBodyEmitter lines, Map<String, ?> line) {
    // The candidates of a vote report from several threads.
    synchronized (lines) {
      try {
        lines.send(line, MediaType.APPLICATION_JSON);
        lines.send("\n", MediaType.TEXT_PLAIN);
      } catch (IOException | IllegalStateException browserIsGone) {
        // The container completes the response, which cancels the reply.
      }
    }
  }
}
