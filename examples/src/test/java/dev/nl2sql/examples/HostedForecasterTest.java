package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import java.io.IOException;
import java.net.InetAddress;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HostedForecasterTest {
  private final MockWebServer service = new MockWebServer();
  private final ForecastRequest request =
      ForecastRequest.of(TimeSeries.of(1, 2, Double.NaN, 4, 5), 2);
  private Forecaster forecaster;

  @BeforeEach
  void start() throws IOException {
    service.start(InetAddress.getLoopbackAddress(), 0);
    forecaster = HostedForecaster.forRevenueOnly(service.url("/forecast").uri());
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void onlyRevenueGoesToTheService() throws InterruptedException {
    reply(200, "{\"mean\": [60, 70], \"lower\": [50, 55], \"upper\": [70, 85]}");

    assertThat(forecaster.forecast(request.withMetric("revenue")).expected())
        .containsExactly(60, 70);
    assertThat(forecaster.forecast(request.withMetric("orders")).expected()[0]).isBetween(4.0, 7.0);

    assertThat(service.getRequestCount()).isEqualTo(1);
    assertThat(service.takeRequest().getBody().utf8())
        .isEqualTo("{\"history\":[1.0,2.0,null,4.0,5.0],\"horizon\":2,\"level\":0.95}");
  }

  @Test
  void aBadReplyIsAnError() {
    reply(500, "");
    reply(200, "{\"mean\": [60], \"lower\": [50], \"upper\": [70]}");
    ForecastRequest revenue = request.withMetric("revenue");

    assertThatThrownBy(() -> forecaster.forecast(revenue)).hasMessageContaining("HTTP 500");
    assertThatThrownBy(() -> forecaster.forecast(revenue)).hasMessageContaining("horizon is 2");
  }

  private void reply(int status, String body) {
    service.enqueue(new MockResponse.Builder().code(status).body(body).build());
  }
}
