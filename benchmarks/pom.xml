<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nl2sql</groupId>
    <artifactId>nl2sql-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <name>benchmarks</name>
  <description>Measurements on public data and against peers.</description>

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
      <artifactId>nl2sql-eval</artifactId>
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
      <!-- For the sample shop alone. -->
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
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
      <groupId>dev.nl2sql</groupId>
      <artifactId>nl2sql-embedding-onnx</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-experimental-sql</artifactId>
      <version>1.13.0-beta23</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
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
  </dependencies>
</project>
