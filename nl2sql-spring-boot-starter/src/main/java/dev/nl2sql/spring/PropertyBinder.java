package dev.nl2sql.spring;

import static java.util.stream.Collectors.joining;

import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/**
 * Reads the properties, and refuses a misspelt one, which could leave a limit or a privacy level
 * unset. Boot's own binding of a bean would print the value that it refuses, and that may be a key.
 */
final class PropertyBinder {
  private static final String MAY_HOLD_KEYS = "nl2sql\\.(openai|anthropic|environment)\\b.*";

  private PropertyBinder() {}

  static Nl2SqlProperties bind(Environment environment) {
    BindHandler strict =
        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
    try {
      return Binder.get(environment)
          .bindOrCreate(Nl2SqlProperties.PREFIX, Bindable.of(Nl2SqlProperties.class), strict);
    } catch (BindException e) {
      // The causes are left out, since they hold the values.
      if (e.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
        throw new SetupException(
            "nl2sql has no such properties:"
                + unknown.getUnboundProperties().stream()
                    .map(PropertyBinder::line)
                    .collect(joining()),
            "Correct their spelling, or remove them.");
      }
      if (e.getName().toString().matches(MAY_HOLD_KEYS)) {
        throw new SetupException(
            e.getName() + " cannot take the value that it was given.",
            "Name one setting in full, as in nl2sql.openai.api-key, and give it one value.");
      }
      throw e;
    }
  }

  private static String line(ConfigurationProperty property) {
    Object origin = property.getOrigin();
    return "\n\t" + property.getName() + (origin == null ? "" : " (" + origin + ")");
  }
}
