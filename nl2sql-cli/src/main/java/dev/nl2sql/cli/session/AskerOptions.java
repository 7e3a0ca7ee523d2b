package dev.nl2sql.cli.session;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The policy, and who asks under it. Half of the pair is an error, never full access. */
final class AskerOptions {
  @Option(names = "--policy", paramLabel = "FILE", description = "An access policy; needs --role.")
  private @Nullable Path policy;

  @Option(names = "--role", paramLabel = "NAME", description = "A role of the asker. Repeatable.")
  private List<String> roles = new ArrayList<>();

  @Option(
      names = "--attr",
      paramLabel = "KEY=VALUE",
      description =
          "Text for :KEY in the policy. Repeat a key for a list; write KEY:=VALUE for a number or"
              + " a boolean.")
  private List<String> attributes = new ArrayList<>();

  Optional<AccessPolicy> policy() {
    if (policy == null && !(roles.isEmpty() && attributes.isEmpty())) {
      throw new ConfigurationException(
          (roles.isEmpty() ? "--attr" : "--role")
              + " restricts nothing without a policy; add --policy FILE.");
    }
    if (policy != null && roles.isEmpty()) {
      throw new ConfigurationException("--policy needs to know who asks; add --role NAME.");
    }
    return Optional.ofNullable(policy).map(AccessPolicy::load);
  }

  User user() {
    User user = policy == null ? User.anonymous() : User.named("cli");
    for (String role : roles) {
      if (role.isBlank()) {
        throw new ConfigurationException("--role is blank; name one of the policy's roles.");
      }
      user = user.withRole(role);
    }
    for (Map.Entry<String, List<Object>> attribute : valuesByKey().entrySet()) {
      List<Object> values = attribute.getValue();
      user = user.withAttribute(attribute.getKey(), values.size() == 1 ? values.get(0) : values);
    }
    return user;
  }

  private Map<String, List<Object>> valuesByKey() {
    Map<String, List<Object>> values = new LinkedHashMap<>();
    for (String attribute : attributes) {
      int equals = attribute.indexOf('=');
      boolean typed = attribute.startsWith(":=", equals - 1);
      String key = equals < 0 ? "" : attribute.substring(0, typed ? equals - 1 : equals).strip();
      if (key.isEmpty()) {
        throw new ConfigurationException(
            "--attr '" + attribute + "' is not KEY=VALUE; write it like --attr region=east.");
      }
      String text = attribute.substring(equals + 1);
      values.computeIfAbsent(key, unused -> new ArrayList<>()).add(typed ? parse(key, text) : text);
    }
    return values;
  }

  // Types are never guessed: MySQL would match the number 7 with the tenants '7' and '7b' alike.
  private static Object parse(String key, String text) {
    String advice = "--attr " + key + ":= takes a number, true or false; for text, use = alone.";
    try {
      JsonNode value = Json.mapper().readTree(text);
      if (value.isNumber()) {
        return value.isIntegralNumber() && value.canConvertToLong()
            ? (Object) value.longValue()
            : value.decimalValue();
      }
      if (value.isBoolean()) {
        return value.booleanValue();
      }
      throw new ConfigurationException(advice);
    } catch (JsonProcessingException e) {
      throw new ConfigurationException(advice, e);
    }
  }
}
