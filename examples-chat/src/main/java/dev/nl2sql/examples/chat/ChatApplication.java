package dev.nl2sql.examples.chat;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.feedback.FeedbackLoop;
import dev.nl2sql.feedback.FeedbackStore;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** A chat page about a sample shop. The starter makes the {@link Nl2Sql}. */
@SpringBootApplication(proxyBeanMethods = false)
public class ChatApplication {
  public static void main(String[] args) {
    SpringApplication.run(ChatApplication.class, args);
  }

  @Bean
  Assistant assistant(Nl2Sql nl2sql) {
    return Assistant.builder(nl2sql).build();
  }

  /** The starter gives this to the instance, whose model is then shown what users have liked. */
  @Bean
  FeedbackLoop feedback(@Value("${chat.feedback}") String file) {
    return FeedbackLoop.builder(FeedbackStore.inFile(Path.of(file))).build();
  }
}
