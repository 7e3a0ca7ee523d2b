package dev.nl2sql.cli.chat;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.UserFolders;
import dev.nl2sql.cli.sample.SampleKnowledge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which dashboards a chat can recommend. */
final class DashboardOptions {
  @Option(
      names = "--dashboards",
      paramLabel = "PATH",
      description = "A list of dashboards, or Grafana's exports. The sample has its own.")
  private @Nullable Path path;

  @Option(
      names = "--grafana-url",
      paramLabel = "URL",
      description = "Where Grafana is, if --dashboards is a file or folder of its exports.")
  private @Nullable String grafanaUrl;

  List<Dashboard> read(boolean onSample, Console console) {
    if (path == null) {
      if (grafanaUrl != null) {
        throw new ConfigurationException(
            "--grafana-url needs --dashboards, with a file or folder of Grafana's exports.");
      }
      return onSample
          ? SampleKnowledge.dashboards(UserFolders.cache(console.environment()))
          : List.of();
    }
    if (grafanaUrl == null && Files.isDirectory(path)) {
      throw new ConfigurationException(
          path + " is a folder. If it holds Grafana's exports, give --grafana-url too.");
    }
    return grafanaUrl == null ? Dashboard.load(path) : Dashboard.fromGrafana(path, grafanaUrl);
  }
}
