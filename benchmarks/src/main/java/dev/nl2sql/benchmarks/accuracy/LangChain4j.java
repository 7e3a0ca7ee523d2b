package dev.nl2sql.benchmarks.accuracy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.experimental.rag.content.retriever.sql.SqlDatabaseContentRetriever;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.rag.query.Query;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelRequest;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;

/** LangChain4j's retriever with every default, watched only to learn which SQL it ran. */
final class LangChain4j extends SqlDatabaseContentRetriever implements Contender {
  private String executed = "";

  LangChain4j(Path database, LanguageModel model) {
    super(DirectSql.readOnly(database), null, null, null, adapt(model), null);
  }

  @Override
  public Reply ask(String question) {
    try {
      return retrieve(Query.from(question)).isEmpty()
          ? new Reply("", "nothing retrieved")
          : new Reply(executed, "");
    } catch (IndexOutOfBoundsException | IllegalArgumentException unreadableReply) {
      return new Reply("", unreadableReply.toString());
    }
  }

  @Override
  protected String execute(String sql, Statement statement) throws SQLException {
    executed = sql;
    DirectSql.bound(statement);
    return super.execute(sql, statement);
  }

  private static ChatModel adapt(LanguageModel model) {
    return new ChatModel() {
      @Override
      public ChatResponse doChat(ChatRequest request) {
        ModelRequest.Builder ours = ModelRequest.builder();
        request.messages().forEach(message -> ours.message(convert(message)));
        String text = model.complete(ours.build()).text();
        return ChatResponse.builder().aiMessage(AiMessage.from(text)).build();
      }
    };
  }

  private static Message convert(ChatMessage message) {
    if (message instanceof SystemMessage system) {
      return Message.system(system.text());
    }
    return message instanceof UserMessage user
        ? Message.user(user.singleText())
        : Message.assistant(((AiMessage) message).text());
  }
}
