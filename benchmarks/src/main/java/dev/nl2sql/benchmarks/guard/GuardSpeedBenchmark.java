package dev.nl2sql.benchmarks.guard;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Times the guard's check and SQLGlot's qualify on every fifth distinct Spider and BIRD query. */
public final class GuardSpeedBenchmark {
  private static final String SQLGLOT = "sqlglot==30.30.0";
  private static final int STRIDE = 5;

  private GuardSpeedBenchmark() {}

  /** Takes the data folder. Installs SQLGlot into a virtual environment under {@code target}. */
  public static void main(String[] arguments)
      throws IOException, SQLException, InterruptedException {
    Map<String, SqlGuard> guards = new HashMap<>();
    Map<String, Object> schemas = new HashMap<>();
    List<List<String>> queries = new ArrayList<>();
    for (String name : List.of("spider-dev", "bird-dev")) {
      QuestionSet set = QuestionSet.in(arguments, name);
      for (Map.Entry<String, Set<String>> database : Corpus.byDatabase(set).entrySet()) {
        String db = name + "/" + database.getKey();
        Catalog catalog = set.catalog(database.getKey());
        guards.put(db, SqlGuard.builder(Dialect.sqlite(), catalog).build());
        schemas.put(
            db,
            catalog.tables().stream()
                .collect(
                    Collectors.toMap(
                        table -> table.name().name(),
                        table ->
                            table.columns().stream()
                                .collect(Collectors.toMap(Column::name, column -> "TEXT")))));
        List<String> all = List.copyOf(database.getValue());
        for (int i = 0; i < all.size(); i += STRIDE) {
          queries.add(List.of(db, all.get(i)));
        }
      }
    }
    double firstPass = check(guards, queries);
    double warm = check(guards, queries);

    List<String> lines = sqlglot(Map.of("schemas", schemas, "queries", queries));
    List<String[]> times = lines.stream().skip(1).map(line -> line.split(" ", -1)).toList();
    double qualify = median(times.stream().mapToLong(pair -> Long.parseLong(pair[1])).toArray());
    double both =
        median(
            times.stream()
                .mapToLong(pair -> Long.parseLong(pair[0]) + Long.parseLong(pair[1]))
                .toArray());
    System.out.printf("Median of %,d queries, in microseconds%n", queries.size());
    System.out.printf(
        "guard, parsing included: first pass %.0f, second pass %.0f%n", firstPass, warm);
    System.out.printf(
        "SQLGlot %s: qualify alone %.0f, with parsing %.0f%n", lines.get(0), qualify, both);
    System.out.printf(
        "guard / qualify alone: first pass %.3f, second pass %.3f%n",
        firstPass / qualify, warm / qualify);
  }

  private static double check(Map<String, SqlGuard> guards, List<List<String>> queries) {
    long[] nanos = new long[queries.size()];
    int accepted = 0;
    for (int i = 0; i < nanos.length; i++) {
      SqlGuard guard = Objects.requireNonNull(guards.get(queries.get(i).get(0)));
      long start = System.nanoTime();
      accepted += guard.check(queries.get(i).get(1)).query().isPresent() ? 1 : 0;
      nanos[i] = System.nanoTime() - start;
    }
    System.err.printf("accepted %,d%n", accepted);
    return median(nanos);
  }

  private static List<String> sqlglot(Object work) throws IOException, InterruptedException {
    Path home = Path.of(System.getProperty("benchmarks.home", "benchmarks"));
    Path environment = home.resolve("target/sqlglot");
    String python = environment.resolve("bin/python").toString();
    if (!Files.exists(environment)) {
      run("python3", "-m", "venv", environment.toString());
    }
    run(python, "-m", "pip", "install", "--quiet", SQLGLOT);
    Path input = environment.resolve("work.json");
    new ObjectMapper().writeValue(input.toFile(), work);
    return run(python, home.resolve("sqlglot-qualify.py").toString(), input.toString());
  }

  private static List<String> run(String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("Failed: " + String.join(" ", command));
    }
    return output.lines().toList();
  }

  private static double median(long[] nanos) {
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1000.0;
  }
}
