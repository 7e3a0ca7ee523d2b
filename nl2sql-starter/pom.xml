<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nl2sql</groupId>
    <artifactId>nl2sql-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>nl2sql-starter</artifactId>
  <name>nl2sql-starter</name>
  <description>One dependency to begin with: JDBC, OpenAI-compatible models, retrieval and the semantic layer.</description>

  <dependencies>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-llm-openai</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-retrieval-lucene</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-semantic</artifactId>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <!-- It has no public type, so the module itself is what is documented. -->
            <additionalOptions>--module dev.nl2sql.starter</additionalOptions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
