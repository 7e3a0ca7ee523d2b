package dev.nl2sql.docs;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.QueryResult;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import io.opentelemetry.api.OpenTelemetry;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** What the reader's own program would supply, and a snippet may therefore use undeclared. */
abstract class Surroundings {
  record Shop(String name, double returns, double orders) {}

  String jdbcUrl;
  String question;
  String sql;
  String markdown;
  String conclusion;
  Path folder;
  URI endpoint;
  DataSource dataSource;
  Map<Object, DataSource> pools;
  OpenTelemetry openTelemetry;

  Nl2SqlBuilder builder;
  Nl2Sql nl2sql;
  AccessPolicy policy;
  User user;
  User ana;
  User manager;
  Answer answer;
  QueryResult result;
  SqlGenerator yourGenerator;

  LanguageModel model;
  LanguageModel large;
  LanguageModel small;
  LanguageModel inHouse;
  LanguageModel anotherModel;

  Dialect dialect;
  Catalog catalog;
  SqlGuard guard;
  ResolvedQuery query;

  Assistant assistant;
  Reply reply;
  AgentTool refundTool;

  TimeSeries orders;
  TimeSeries revenue;
  TimeSeries adSpend;
  TimeSeries signUps;
  AnomalyReport report;
  Map<String, Double> revenueByShop;
  List<Shop> shops;

  abstract void show(Object... things);

  abstract void discard(Object step);

  abstract void run(String sql);
}
