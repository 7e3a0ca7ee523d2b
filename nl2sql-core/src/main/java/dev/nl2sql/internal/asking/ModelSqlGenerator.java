package dev.nl2sql.internal.asking;

import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.internal.reply.GenerationReply;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;

/** Asks the model for SQL. */
public final class ModelSqlGenerator implements SqlGenerator {
  private final Prompts prompts;
  private final Strategy strategy;
  private final String name;

  /** Creates a generator that sends these prompts, and that answers know by {@code name}. */
  public ModelSqlGenerator(Prompts prompts, Strategy strategy, String name) {
    this.prompts = prompts;
    this.strategy = strategy;
    this.name = name;
  }

  @Override
  public Candidate generate(GenerationRequest request) {
    ModelRequest call =
        ModelRequest.builder()
            .purpose("generation")
            .messages(prompts.generation(request, strategy))
            .build();
    ModelReply reply = request.inquiry().model().orElseThrow().complete(call);
    Candidate candidate = GenerationReply.read(reply, request.inquiry().question().text());
    return prompts.askForPortableSql() ? candidate.asPortable() : candidate;
  }

  @Override
  public boolean usesModel() {
    return true;
  }

  @Override
  public String name() {
    return name;
  }
}
