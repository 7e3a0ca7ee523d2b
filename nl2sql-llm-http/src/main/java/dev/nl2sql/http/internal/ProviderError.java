package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a provider said went wrong, in any of the shapes that providers say it. */
public final class ProviderError {
  private static final Pattern OVERFLOW =
      Pattern.compile(
          "context_length_exceeded|exceeds the context window|maximum context length"
              + "|prompt is too long|input token count.{0,40}exceeds|available context size"
              + "|exceed_context_size|range of input length|exceeds the context length"
              + "|exceed context limit|input is too long");
  private static final Pattern NO_CREDIT =
      Pattern.compile(
          "insufficient[_ ](quota|balance|credit)|arrearage|billing_hard_limit"
              + "|billing_error|credit[_ ]balance|specified (workspace )?api usage limits");
  private static final Pattern BAD_KEY =
      Pattern.compile("api key not valid|api_key_invalid|invalid_api_key|valid api key");
  private static final Pattern NO_MODEL =
      Pattern.compile(
          "model_?not_?found|deploymentnotfound|unknown model|invalid model|not a valid model"
              + "|\\bmodel\\b.{0,120}(not found|not exist)|models/\\S+ is not found"
              + "|not_found_error +model:|model identifier is invalid");
  private static final Pattern PASSING =
      Pattern.compile("rate_limit|server_error|api_error|overloaded|timeout|unavailable");

  private final int status;
  private final String message;
  private final String searchable;

  private ProviderError(int status, String message, String codes) {
    this.status = status;
    this.message = message;
    this.searchable =
        (codes + " " + message.substring(0, Math.min(message.length(), 4_000)))
            .toLowerCase(Locale.ROOT);
  }

  /** Finds the error in a response, which may well have status 200. */
  static Optional<ProviderError> in(int httpStatus, JsonNode json, String text) {
    JsonNode body = json.isArray() ? json.path(0) : json;
    JsonNode choice = body.path("choices").path(0);
    JsonNode error = isSet(body.path("error")) ? body.path("error") : choice.path("error");
    boolean accepted = httpStatus / 100 == 2;
    if (accepted && !isSet(error)) {
      String finish = Json.text(choice.path("finish_reason"));
      return finish.equals("error") || finish.equals("insufficient_system_resource")
          ? Optional.of(new ProviderError(503, "The reply was broken off (" + finish + ").", ""))
          : Optional.empty();
    }
    JsonNode details = error.isObject() ? error : body;
    String message = error.isTextual() ? error.textValue() : message(details);
    if (json.isMissingNode() && !text.stripLeading().startsWith("<")) {
      message = text;
    }
    String codes =
        String.join(
            " ",
            Json.text(details.path("code")),
            Json.text(details.path("type")),
            Json.text(details.path("param")));
    int status = accepted ? impliedStatus(details.path("code").asInt(), codes) : httpStatus;
    return Optional.of(new ProviderError(status, message, codes));
  }

  private static boolean isSet(JsonNode error) {
    return !error.isEmpty() || !Json.text(error).isEmpty();
  }

  private static int impliedStatus(int code, String codes) {
    if (code >= 400 && code < 600) {
      return code;
    }
    if (codes.contains("authentication_error")) {
      return 401;
    }
    if (codes.contains("permission_error")) {
      return 403;
    }
    return PASSING.matcher(codes).find() ? 503 : 400;
  }

  private static String message(JsonNode details) {
    List<String> parts = new ArrayList<>();
    parts.add(Json.text(details.path("message")));
    // OpenRouter keeps the words of the provider behind it here.
    parts.add(Json.text(details.path("metadata").path("raw")));
    parts.add(Json.text(details.path("detail")));
    for (JsonNode problem : details.path("detail")) {
      parts.add(problem.path("loc") + " " + Json.text(problem.path("msg")));
    }
    return String.join(" ", parts).strip();
  }

  /** Whether the request was refused as malformed, in words that {@code pattern} finds. */
  public boolean objectsTo(Pattern pattern) {
    return (status == 400 || status == 413 || status == 422) && !says(OVERFLOW) && says(pattern);
  }

  /** Whether the request is too long for the model, in words that {@code pattern} finds. */
  public boolean overflowsWith(Pattern pattern) {
    return kind() == Kind.CONTEXT_OVERFLOW && says(pattern);
  }

  /** What the first group of {@code pattern} finds in the provider's words, in lower case. */
  public Optional<String> find(Pattern pattern) {
    return pattern.matcher(searchable).results().findFirst().map(match -> match.group(1));
  }

  boolean mayPass() {
    return kind() == Kind.UNAVAILABLE;
  }

  private boolean says(Pattern pattern) {
    return pattern.matcher(searchable).find();
  }

  private Kind kind() {
    if (status == 402 || says(NO_CREDIT)) {
      return Kind.QUOTA;
    }
    if (status == 401 || status == 403 || (status == 400 && says(BAD_KEY))) {
      return Kind.CREDENTIALS;
    }
    if (status == 413 || (status != 429 && says(OVERFLOW))) {
      return Kind.CONTEXT_OVERFLOW;
    }
    boolean passing = status == 408 || status == 409 || status == 429 || status >= 500;
    return passing ? Kind.UNAVAILABLE : Kind.REJECTED;
  }

  public ModelException toException(Endpoint endpoint) {
    String quoted = endpoint.secrets().quote(message).replaceFirst("\\.$", "");
    String said = "(HTTP " + status + (quoted.isEmpty() ? "" : ": " + quoted) + ")";
    String model = "\"" + endpoint.model() + "\"";
    String sentence =
        switch (kind()) {
          case CREDENTIALS -> credentialsProblem(endpoint, said);
          case QUOTA ->
              "says that the account has no quota or credit left "
                  + said
                  + "; add some, or use another key.";
          case CONTEXT_OVERFLOW ->
              "says that the input is too long for "
                  + model
                  + " "
                  + said
                  + "; send less, or use a model with a larger context.";
          case REJECTED -> rejection(endpoint.protocol(), model, said);
          default ->
              (status == 429 ? "is limiting requests " : "failed ") + said + "; try again later.";
        };
    return new ModelException(kind(), "The model server at " + endpoint + " " + sentence);
  }

  private String credentialsProblem(Endpoint endpoint, String said) {
    if (status == 403) {
      return "denied access "
          + said
          + "; check that "
          + endpoint.keyVariable()
          + " holds a key that may use this model.";
    }
    // The provider's words are left out: they tend to quote both ends of the key.
    return endpoint.sendsCredentials()
        ? "rejected the API key (HTTP "
            + status
            + "); set "
            + endpoint.keyVariable()
            + " to a valid key for it."
        : "needs an API key (HTTP " + status + "); set " + endpoint.keyVariable() + ".";
  }

  private String rejection(Protocol protocol, String model, String said) {
    if (says(NO_MODEL)) {
      return "has no model " + model + " " + said + "; name one that it serves.";
    }
    if (status == 404 || status == 405) {
      return "does not offer this API "
          + said
          + "; check the model's name and the base URL (%s), which %s."
              .formatted(protocol.urlVariable(), protocol.urlHint());
    }
    return "refused the request " + said + ".";
  }
}
