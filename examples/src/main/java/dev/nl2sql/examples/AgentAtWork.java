package dev.nl2sql.examples;

import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyProgress;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;

/** Lets the agent work on a question. The model and the budget come from the environment. */
public final class AgentAtWork {
  private AgentAtWork() {}

  /** Takes a JDBC URL and a question, and reads any answers from standard input. */
  public static void main(String[] args) throws IOException {
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()));
    try (Nl2Sql nl2sql =
        Nl2Sql.builder().jdbcUrl(args[0]).effort(Effort.FAST).listener(AgentAtWork::show).build()) {
      Assistant assistant = Assistant.builder(nl2sql).tool(new PostNote()).build();

      Reply reply = assistant.investigate(args[1]);
      while (reply.status() == Reply.Status.NEEDS_CLARIFICATION) {
        System.out.println(reply.text() + " " + reply.clarification().orElseThrow().options());
        String answer = input.readLine();
        if (answer == null) {
          return;
        }
        reply = assistant.reply(answer, reply.dialogue());
      }
      System.out.println(reply.text());
      reply.problem().ifPresent(System.out::println);
      reply.warnings().forEach(System.out::println);
      System.out.println(reply.usage());
    }
  }

  private static void show(Event event) {
    if (event instanceof ReplyProgress progress) {
      print(progress.finished());
    }
  }

  private static void print(ReplyStep step) {
    String outcome = step.problem().map(Problem::detail).orElse(step.summary());
    System.out.println("> " + step.name() + " " + step.arguments() + "\n" + outcome);
  }

  /** A tool with a side effect, which the user must approve. */
  private static final class PostNote implements AgentTool {
    @Override
    public String name() {
      return "post_note";
    }

    @Override
    public String description() {
      return "Posts a note to the team, if the user asks for that.";
    }

    @Override
    public String parameters() {
      return """
          {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}""";
    }

    @Override
    public boolean needsApproval() {
      return true;
    }

    @Override
    public ToolResult call(ToolContext context) {
      System.out.println("To the team: " + context.text("text"));
      return ToolResult.of("Posted.");
    }
  }
}
