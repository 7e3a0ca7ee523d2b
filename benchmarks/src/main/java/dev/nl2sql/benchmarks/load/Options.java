package dev.nl2sql.benchmarks.load;

import java.util.Optional;
import java.util.stream.Stream;

/** Reads arguments of the form {@code name=number}. */
final class Options {
  private Options() {}

  static Optional<Integer> number(String[] arguments, String name) {
    return Stream.of(arguments)
        .filter(argument -> argument.startsWith(name + "="))
        .map(argument -> Integer.valueOf(argument.substring(name.length() + 1)))
        .findFirst();
  }
}
