package dev.nl2sql.examples;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a model that you host, such as N-BEATS, behind the {@link Forecaster} SPI. */
public final class HostedForecaster implements Forecaster {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** What the service takes; an unknown value is null. */
  record Query(List<@Nullable Double> history, int horizon, double level) {}

  /** What the service returns. */
  record Prediction(List<Double> mean, List<Double> lower, List<Double> upper) {}

  private final HttpClient client = HttpClient.newHttpClient();
  private final URI endpoint;

  public HostedForecaster(URI endpoint) {
    this.endpoint = endpoint;
  }

  /** Revenue goes to the hosted model; no other metric leaves the process. */
  public static Forecaster forRevenueOnly(URI endpoint) {
    return Forecaster.standard().withForecasterFor("revenue", new HostedForecaster(endpoint));
  }

  @Override
  public Forecast forecast(ForecastRequest request) {
    List<@Nullable Double> history = new ArrayList<>();
    for (double value : request.series().values()) {
      history.add(Double.isNaN(value) ? null : value);
    }
    try {
      Prediction prediction = call(new Query(history, request.horizon(), request.level()));
      // The builder refuses a reply of the wrong length, or with bounds that cross.
      return Forecast.builder(request)
          .expected(numbers(prediction.mean()))
          .interval(numbers(prediction.lower()), numbers(prediction.upper()))
          .methods(List.of("N-BEATS"))
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException("The forecasting service failed: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for a forecast.", e);
    }
  }

  private Prediction call(Query query) throws IOException, InterruptedException {
    HttpRequest post =
        HttpRequest.newBuilder(endpoint)
            .timeout(Duration.ofSeconds(10))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(query)))
            .build();
    HttpResponse<String> response = client.send(post, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("HTTP " + response.statusCode());
    }
    return JSON.readValue(response.body(), Prediction.class);
  }

  private static double[] numbers(List<Double> values) {
    return values.stream().mapToDouble(value -> value == null ? Double.NaN : value).toArray();
  }
}
