package dev.nl2sql.openai;

import dev.nl2sql.http.internal.BaseUrl;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where an API is. Its query may hold a key, so only {@link #toString} is fit to show. */
record Address(HttpUrl base, boolean isAzure) {
  static Address of(String baseUrl) {
    HttpUrl base = parse(baseUrl, "(/chat/completions|/embeddings)?/*$");
    return new Address(
        base,
        base.host().matches(".+\\.(openai|cognitiveservices|services\\.ai)\\.azure\\.(com|us|cn)"));
  }

  static Address azure(String endpoint, @Nullable String apiVersion, String deployment) {
    HttpUrl resource = parse(endpoint, "(/openai(/v1|/deployments/.*)?)?/*$");
    // The portal shows a deployment's whole URL, version included.
    String version = apiVersion != null ? apiVersion : resource.queryParameter("api-version");
    HttpUrl.Builder base = resource.newBuilder().addPathSegment("openai");
    if (version == null || !version.matches("\\d.*")) {
      base.addPathSegment("v1");
    } else {
      base.addPathSegment("deployments").addPathSegment(deployment);
      base.setQueryParameter("api-version", version);
    }
    return new Address(base.build(), true);
  }

  private static HttpUrl parse(String text, String surplusPath) {
    return BaseUrl.parse(
        text,
        surplusPath,
        "OPENAI_BASE_URL, or AZURE_OPENAI_ENDPOINT",
        "http://localhost:11434/v1");
  }

  /** Whether OpenAI's own server answers here, directly or through Azure. */
  boolean isOpenAi() {
    return isAzure || base.host().endsWith("api.openai.com");
  }

  /** The name that traces know the provider by. */
  String provider() {
    return isAzure ? "azure.ai.openai" : "openai";
  }

  @Override
  public String toString() {
    return base.newBuilder().query(null).fragment(null).toString();
  }
}
