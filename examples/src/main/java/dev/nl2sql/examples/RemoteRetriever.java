package dev.nl2sql.examples;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets a RAG service that has indexed your tables choose them: {@code builder.retriever(new
 * RemoteRetriever(uri))}. It is asked only when the schema exceeds its token budget. If it fails,
 * the question goes on with tables from the catalog, and a warning.
 *
 * <p>The service gets the question as it was typed: masking covers only calls of models.
 */
public final class RemoteRetriever implements SchemaRetriever {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** What the service takes. */
  record Search(String query, List<String> hints, int topK) {}

  /** What the service returns, best first. */
  record Results(List<Hit> hits) {}

  /** A passage about a table, which is named as {@code orders} or {@code sales.orders}. */
  record Hit(String table, double score) {}

  private final HttpClient client = HttpClient.newHttpClient();
  private final URI endpoint;

  public RemoteRetriever(URI endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public List<RankedTable> retrieve(RetrievalRequest request) {
    // More than are needed, since the service repeats tables and knows nothing of permissions.
    Search search = new Search(request.question(), request.hints(), 3 * request.maxTables());
    Map<TableName, RankedTable> best = new LinkedHashMap<>();
    for (Hit hit : call(search).hits()) {
      // This is the asker's own catalog, so it has no table that is hidden or was dropped.
      for (Table table : request.view().catalog().find(hit.table())) {
        best.putIfAbsent(table.name(), RankedTable.of(table.name(), hit.score()));
      }
    }
    return best.values().stream().limit(request.maxTables()).toList();
  }

  private Results call(Search search) {
    try {
      HttpRequest post =
          HttpRequest.newBuilder(endpoint)
              .timeout(Duration.ofSeconds(5))
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(search)))
              .build();
      HttpResponse<String> response = client.send(post, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IOException("HTTP " + response.statusCode());
      }
      return JSON.readValue(response.body(), Results.class);
    } catch (IOException e) {
      throw new UncheckedIOException("The search service failed: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for the search service.", e);
    }
  }
}
