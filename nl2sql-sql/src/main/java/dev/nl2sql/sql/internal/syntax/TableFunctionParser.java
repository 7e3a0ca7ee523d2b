package dev.nl2sql.sql.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses one function in FROM. The names of columns that it declares join its alias, and their
 * types join its arguments as casts, so that both are checked like any others.
 */
final class TableFunctionParser {
  private final Parser parser;
  private final List<Expr> arguments = new ArrayList<>();
  private final List<Name> columns = new ArrayList<>();

  TableFunctionParser(Parser parser) {
    this.parser = parser;
  }

  Source parse() {
    Cursor in = parser.in;
    int start = in.index();
    Expr.Call call = in.at("JSON_TABLE") && in.peek(1).is("(") ? jsonTable() : call();
    boolean ordinality = in.accept("WITH", "ORDINALITY");
    Source.Alias alias = alias();
    arguments.addAll(0, call.arguments());
    return new Source.TableFunction(
        in.since(start),
        new Expr.Call(
            call.span(),
            call.name(),
            call.distinct(),
            List.copyOf(arguments),
            call.orderBy(),
            call.filter(),
            call.window()),
        ordinality,
        alias);
  }

  private Expr.Call call() {
    if (parser.calls.call() instanceof Expr.Call call) {
      return call;
    }
    throw parser.in.expected("a table");
  }

  private Source.@Nullable Alias alias() {
    Cursor in = parser.in;
    Name name = in.alias();
    if (name == null && !columns.isEmpty()) {
      throw in.expected("an alias");
    } else if (name == null) {
      return null;
    }
    if (columns.isEmpty() && in.accept("(")) {
      do {
        columns.add(in.name("a column's name"));
        if (!in.at(",") && !in.at(")")) {
          arguments.add(TypeParser.declared(in));
        }
      } while (in.accept(","));
      in.expect(")");
    }
    return new Source.Alias(name, List.copyOf(columns));
  }

  private Expr.Call jsonTable() {
    Cursor in = parser.in;
    int start = in.index();
    in.expect("JSON_TABLE", "(");
    Expr document = parser.expression();
    in.expect(",");
    pathAndColumns();
    in.expect(")");
    return new Expr.Call(
        in.since(start), "json_table", false, List.of(document), List.of(), null, null);
  }

  private void pathAndColumns() {
    Cursor in = parser.in;
    in.expect(Token.Kind.STRING, "a path");
    in.expect("COLUMNS", "(");
    do {
      jsonColumn();
    } while (in.accept(","));
    in.expect(")");
  }

  private void jsonColumn() {
    Cursor in = parser.in;
    if (in.accept("NESTED", "PATH")) {
      pathAndColumns();
      return;
    }
    columns.add(in.name("a column's name"));
    if (!in.accept("FOR", "ORDINALITY")) {
      arguments.add(TypeParser.declared(in));
      in.accept("EXISTS");
      in.expect("PATH");
      in.expect(Token.Kind.STRING, "a path");
      JsonOptions.fallbacks(parser, arguments);
    }
  }
}
