package dev.nl2sql.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a command line with a model and a small database. */
abstract class CommandTest {
  static final String CLARIFICATION =
      "{\"ask\": \"Best by what?\", \"options\": [\"By amount spent\", \"By number of orders\"]}";

  @TempDir Path home;
  MockModel model;
  Cli cli;
  String shop;

  @BeforeEach
  void start() throws IOException, SQLException {
    model = new MockModel();
    cli = new Cli(home).environment(model.environment());
    shop = cli.smallShop();
  }

  @AfterEach
  void stop() {
    model.close();
  }
}
