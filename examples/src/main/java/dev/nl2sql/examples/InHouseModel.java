package dev.nl2sql.examples;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.io.IOException;
import java.util.stream.Collectors;

/** Puts a service that takes text and returns text behind the {@link LanguageModel} SPI. */
public final class InHouseModel implements LanguageModel {
  /** Your own client. */
  @FunctionalInterface
  public interface Service {
    String complete(String prompt) throws IOException;
  }

  private final Service service;

  public InHouseModel(Service service) {
    this.service = service;
  }

  @Override
  public ModelReply complete(ModelRequest request) {
    String prompt =
        request.messages().stream()
            .map(message -> message.role() + ":\n" + message.text())
            .collect(Collectors.joining("\n\n"));
    try {
      return ModelReply.of(service.complete(prompt));
    } catch (IOException e) {
      // The kind becomes the answer's problem code.
      throw new ModelException(
          ModelException.Kind.UNAVAILABLE, "The in-house model did not answer.", e);
    }
  }
}
