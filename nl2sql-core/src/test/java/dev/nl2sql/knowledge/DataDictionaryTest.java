package dev.nl2sql.knowledge;

import static dev.nl2sql.knowledge.Shop.CUSTOMERS;
import static dev.nl2sql.knowledge.Shop.GUARD;
import static dev.nl2sql.knowledge.Shop.ORDERS;
import static dev.nl2sql.knowledge.Shop.bound;
import static dev.nl2sql.knowledge.Shop.column;
import static dev.nl2sql.knowledge.Shop.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DataDictionaryTest {
  @TempDir Path folder;

  static Stream<Arguments> sheets() {
    return Stream.of(
        arguments(
            "orders.csv",
            "original_column_name,column_name,column_description,data_format,value_description,\namount ,amount,\"Price, paid\",real,,"),
        arguments(
            "Orders.CSV",
            "sep=;\nData dictionary;;\n;;\nField Name;Type;Description\nAMOUNT;real;Price, paid\n;;\n"),
        arguments("orders.tsv", "Description\tColumn\nPrice, paid\tamount"),
        arguments("orders.txt", "Column\tComment\namount\tPrice, paid"),
        arguments(
            "all.csv",
            "Schema,Table,Column,Meaning\ndbo,customers,id,Key\n,orders,id,Key\n,,amount,\"Price, paid\""),
        arguments("字典.csv", "序号,表名,字段名,字段说明（必填）\n1,orders,amount,\"Price, paid\""),
        arguments(
            "字典.csv",
            "表名：customers（客户表）,\n字段名,说明\nid,主键\n\n表名：,orders\n字段名,说明\namount,\"Price, paid\""));
  }

  @ParameterizedTest
  @MethodSource("sheets")
  void sheetsLoadAlikeHoweverTheyAreLaidOut(String name, String sheet) {
    BoundKnowledge knowledge = bound(write(folder.resolve(name), sheet));
    assertThat(column(knowledge, ORDERS, "amount").text()).isEqualTo("Price, paid");
    assertThat(knowledge.withheld()).isEmpty();
  }

  @Test
  void readsLabelsCodesUnitsRolesAndSensitivity() {
    BoundKnowledge knowledge =
        bound(
            write(
                folder.resolve("all.csv"),
                """
        table,column,label,description,values,unit,role,sensitive,aliases
        orders,,,Every order,,,,,
        orders,status,State,,"'A' stands for open;
        B: closed",,维度,no,
        orders,amount,,,"note: never negative; see: finance",EUR,measure,,revenue; 金额
        customers,phone,,"Mobile" or landline,,,,是,
        """));
    assertThat(knowledge.table(ORDERS).orElseThrow().purpose()).isEqualTo("Every order");
    assertThat(column(knowledge, ORDERS, "status").text())
        .isEqualTo("Also called: State. Role: dimension. Values: 'A' = open, 'B' = closed");
    assertThat(column(knowledge, ORDERS, "amount").text())
        .isEqualTo(
            "Also called: revenue, 金额. Role: metric. note: never negative; see: finance. Unit: EUR");
    assertThat(column(knowledge, ORDERS, "status").isSensitive()).isFalse();
    assertThat(column(knowledge, CUSTOMERS, "phone").isSensitive()).isTrue();
    assertThat(column(knowledge, CUSTOMERS, "phone").meaning()).isEqualTo("\"Mobile\" or landline");
  }

  @Test
  void rowsThatMatchNothingAreReportedAndTheRestIsUsed() {
    write(
        folder.resolve("orders.csv"),
        "column,description\nid,\"two\nlines\"\namout,Gone\nstatus,State");
    write(folder.resolve("old.csv"), "column,description\nid,Key");
    BoundKnowledge knowledge = bound(folder);
    assertThat(knowledge.table(ORDERS).orElseThrow().columns())
        .extracting(ColumnNotes::name)
        .containsExactly("id", "status");
    assertThat(knowledge.withheld())
        .satisfiesExactly(
            message -> assertThat(message).contains("old.csv, line 2", "no table 'old'"),
            message ->
                assertThat(message).contains("orders.csv, line 4", "Did you mean 'amount'?"));
    assertThat(knowledge.visibleTo(GUARD).withheld()).isEmpty();
  }

  @Test
  void aFolderNamedForASchemaTellsNamesakesApart() {
    TableName archived = new TableName("archive", "orders");
    write(folder.resolve("archive/descriptions/orders.csv"), "column,description\nid,Key");
    SqlGuard guard =
        Shop.guard(Shop.table(new TableName("live", "orders"), "id"), Shop.table(archived, "id"));
    assertThat(BoundKnowledge.bind(Knowledge.load(folder), guard).tables())
        .extracting(TableNotes::table)
        .containsExactly(archived);
  }

  static Stream<Arguments> unusable() {
    return Stream.of(
        arguments(
            "orders.csv", "column,type,blurb\nid,int,Key", "line 1: none of [column, type, blurb]"),
        arguments(
            "all.csv",
            "table,item,description\norders,id,Key\norders,amount,Price",
            "line 3: this table is described again"),
        arguments("orders.csv", "1,2\n3,4", "line 1: no header of a data dictionary"),
        arguments(
            "orders.csv",
            "column,description\nid,\"Key\namount,Price",
            "line 2: a cell opens a quote"),
        arguments(
            "orders.csv",
            "column,description\nid,\"Key\namount,\"Price\"",
            "line 2: a cell opens a quote"),
        arguments(
            "orders.csv",
            "column,description\namount,Price, paid",
            "line 2: this row has more cells"),
        arguments(
            "Sheet1.csv",
            "column,description\nnothing,Key",
            "names its table in a 'table' column"));
  }

  @ParameterizedTest
  @MethodSource("unusable")
  void anUnusableSheetSaysWhy(String name, String sheet, String message) {
    assertThatThrownBy(() -> bound(write(folder.resolve(name), sheet)))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(name, message);
  }
}
