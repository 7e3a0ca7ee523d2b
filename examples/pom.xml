<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nl2sql</groupId>
    <artifactId>nl2sql-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples</artifactId>
  <name>examples</name>
  <description>Runnable, tested recipes.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-assistant</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-eval</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-feedback</artifactId>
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
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>mockwebserver3</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
