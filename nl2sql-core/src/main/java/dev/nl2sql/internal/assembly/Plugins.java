package dev.nl2sql.internal.assembly;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The implementations of the SPIs: those given to the builder, then those found by ServiceLoader.
 */
public final class Plugins {
  private final Map<Class<?>, List<Object>> given = new HashMap<>();
  private boolean discovers = true;
  private @Nullable ClassLoader loader;

  /** Fills a slot that takes one implementation. */
  public <T> void set(Class<T> type, T plugin) {
    given.remove(type);
    add(type, plugin);
  }

  /** Adds to a slot that takes many. */
  public <T> void add(Class<T> type, T plugin) {
    Objects.requireNonNull(plugin, type.getSimpleName());
    given.computeIfAbsent(type, unused -> new ArrayList<>()).add(plugin);
  }

  /** Turns ServiceLoader on or off. */
  public void discover(boolean discovers) {
    this.discovers = discovers;
  }

  /** Sets where ServiceLoader looks. */
  public void discoverIn(ClassLoader loader) {
    this.loader = loader;
  }

  <T> Optional<T> given(Class<T> type) {
    return allGiven(type).stream().findFirst();
  }

  /** The given ones in their order, then those found that are of another class. */
  <T> List<T> all(Class<T> type) {
    List<T> all = new ArrayList<>(allGiven(type));
    found(type).stream()
        .filter(found -> all.stream().noneMatch(known -> known.getClass() == found.getClass()))
        .forEach(all::add);
    return List.copyOf(all);
  }

  /** The given one, or else the only one found. */
  <T> Optional<T> one(Class<T> type) {
    return given(type).or(() -> only(type, found(type), found -> found));
  }

  /** What the only provider that is configured makes, closed with the instance. */
  <P, T> Optional<T> provided(
      Class<P> providerType, Function<P, Optional<T>> make, Function<T, T> own) {
    List<Map.Entry<P, T>> made = new ArrayList<>();
    found(providerType)
        .forEach(
            provider ->
                make.apply(provider)
                    .ifPresent(product -> made.add(Map.entry(provider, own.apply(product)))));
    return only(providerType, made, Map.Entry::getKey).map(Map.Entry::getValue);
  }

  private <T> List<T> allGiven(Class<T> type) {
    return given.getOrDefault(type, List.of()).stream().map(type::cast).toList();
  }

  private static <T> Optional<T> only(
      Class<?> type, List<T> candidates, Function<T, Object> source) {
    if (candidates.size() > 1) {
      String names =
          candidates.stream()
              .map(candidate -> source.apply(candidate).getClass().getName())
              .collect(joining(" and "));
      throw new ConfigurationException(
          "More than one "
              + type.getSimpleName()
              + " applies ("
              + names
              + "); remove one, or give the builder the one to use.");
    }
    return candidates.stream().findFirst();
  }

  /** Sorted by class name, because the order of the class path is an accident. */
  private <T> List<T> found(Class<T> type) {
    if (!discovers) {
      return List.of();
    }
    ClassLoader in = loader == null ? defaultLoader() : loader;
    try {
      List<T> found =
          ServiceLoader.load(type, in).stream()
              .sorted(Comparator.comparing(provider -> provider.type().getName()))
              .map(ServiceLoader.Provider::get)
              .toList();
      ShippedProviders.requireFound(type, found, in);
      return found;
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new ConfigurationException(
          "A " + type.getSimpleName() + " on the class path cannot be loaded: " + e.getMessage(),
          e);
    }
  }

  /** A pool's thread may have a context loader that does not know this library at all. */
  private static ClassLoader defaultLoader() {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    try {
      if (context != null
          && Class.forName(Plugins.class.getName(), false, context) == Plugins.class) {
        return context;
      }
    } catch (ClassNotFoundException unknownThere) {
      // The library's own loader is then the only one that can help.
    }
    return Plugins.class.getClassLoader();
  }
}
